// One action asks for the windows a dozen times, and reading them takes about 30 requests for each. So a scene is kept
// until the server reports a change. Events come before a later reply, so after one round trip a kept scene is as true
// as a new one.
import { after } from "../../../os/wait.ts";
import type { Connection } from "../connection.ts";
import { ATOM, EVENT, EVENT_MASK } from "../requests.ts";
import { eventCode, type Packet } from "../wire.ts";
import { windowAtoms } from "./atoms.ts";
import type { XWindow } from "./describe.ts";
import { readScene } from "./scene.ts";
import { readFocus, takeSurvey } from "./survey.ts";

/** Then the listening ends, so that an idle server is not woken by what a person does. */
const KEPT_MS = 1000;
/** Each of these names at byte 8 the window that it is about. */
const TREE_EVENTS: number[] = [
  ...[EVENT.create, EVENT.destroy, EVENT.unmap, EVENT.map],
  ...[EVENT.reparent, EVENT.configure, EVENT.gravity, EVENT.circulate],
];

/** Listens to each window from before it is read. It is disposed of at the first change. */
class Vigil implements Disposable {
  readonly #held = new DisposableStack();
  readonly #followed = new Set<number>();

  constructor(private readonly x11: Connection, properties: ReadonlySet<number>) {
    const own = x11.hiddenWindow();
    const end = (): void => this.#held.dispose();
    const isChange = (event: Packet): boolean =>
      eventCode(event) === EVENT.property
        ? properties.has(event.u32(8))
        : TREE_EVENTS.includes(eventCode(event)) && event.u32(8) !== own;
    this.#held.use(x11.listen((event) => isChange(event) && end(), end));
    this.#held.use(x11.selectEvents(x11.root, EVENT_MASK.substructure | EVENT_MASK.structure | EVENT_MASK.property));
    this.#held.defer(after(KEPT_MS, end));
  }

  get isOver(): boolean {
    return this.#held.disposed;
  }

  readonly follow = (window: number): void => {
    if (this.isOver || this.#followed.has(window)) return;
    this.#followed.add(window);
    this.#held.use(this.x11.selectEvents(window, EVENT_MASK.structure | EVENT_MASK.property));
  };

  [Symbol.dispose](): void {
    this.#held.dispose();
  }
}

/** The scene that it gives is shared, and must not be changed. */
export function cachedScenes(x11: Connection): (signal: AbortSignal) => Promise<XWindow[]> {
  let kept: { vigil: Vigil; focus: number; scene: XWindow[] } | undefined;
  return async (signal) => {
    const known = kept;
    if (known && !known.vigil.isOver) {
      const { focus } = await readFocus(x11, signal);
      if (!known.vigil.isOver && focus === known.focus) return known.scene;
    }
    const vigil = new Vigil(x11, new Set([...Object.values(await windowAtoms(x11, signal)), ...Object.values(ATOM)]));
    const survey = await takeSurvey(x11, signal, vigil.follow);
    const scene = await readScene(survey);
    kept?.vigil[Symbol.dispose]();
    kept = { vigil, focus: survey.focus, scene };
    return scene;
  };
}
