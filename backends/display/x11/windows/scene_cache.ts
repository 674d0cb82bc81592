// One action asks for the windows a dozen times, and reading them takes about 30 requests for each. So a scene is kept
// until the server reports a change. Events come before a later reply, so after one round trip a kept scene is as true
// as a new one.
import { contains } from "../../../geometry.ts";
import { after } from "../../../os/wait.ts";
import type { Point, WindowInfo } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { ATOM, EVENT, EVENT_MASK, isGrabbed, translate } from "../requests.ts";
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

/** What it gives is shared, and must not be changed. */
export class Scenes {
  #kept: { vigil: Vigil; focus: number; scene: XWindow[] } | undefined;
  #reading: Promise<unknown> | undefined;

  constructor(private readonly x11: Connection) {}

  async read(signal: AbortSignal): Promise<XWindow[]> {
    let known = await this.#recall(signal);
    if (!known && this.#reading) known = await this.#reading.then(() => this.#recall(signal));
    if (known) return known.scene;
    const scene = this.#readAnew(signal);
    this.#reading = scene.catch(() => {}).finally(() => this.#reading = undefined);
    return await scene;
  }

  async #readAnew(signal: AbortSignal): Promise<XWindow[]> {
    const { x11 } = this;
    const vigil = new Vigil(x11, new Set([...Object.values(await windowAtoms(x11, signal)), ...Object.values(ATOM)]));
    const survey = await takeSurvey(x11, signal, vigil.follow);
    const scene = await readScene(survey);
    this.#kept?.vigil[Symbol.dispose]();
    this.#kept = { vigil, focus: survey.focus, scene };
    return scene;
  }

  /** The window that has the keyboard, where the kept scene settles that. */
  async focused(signal: AbortSignal): Promise<WindowInfo | undefined> {
    if (!this.#isPlain()) return undefined;
    const { x11 } = this;
    const [grabbed, known] = await Promise.all([
      x11.ask(isGrabbed("keyboard", x11.hiddenWindow()), signal),
      this.#recall(signal),
    ]);
    const found = known?.scene.find(({ info, isOpen }) => isOpen && info.active);
    return found && !grabbed ? { ...found.info } : undefined;
  }

  /** The window under a point, where the kept scene settles that. */
  async at(point: Point, signal: AbortSignal): Promise<WindowInfo | undefined> {
    if (!this.#isPlain()) return undefined;
    const { x11 } = this;
    const [grabbed, { child }, known] = await Promise.all([
      x11.ask(isGrabbed("pointer", x11.hiddenWindow()), signal),
      x11.ask(translate(x11.root, x11.root, point), signal),
      this.#recall(signal),
    ]);
    const [found, another] = known?.scene.filter(({ top }) => top === child) ?? [];
    const isSettled = found?.isOpen && !another && contains(found.info.frame, point) &&
      (!grabbed || known?.isButtonDown);
    return isSettled ? { ...found.info } : undefined;
  }

  /** A scene is kept, and has no popup that could take input in another window's place. */
  #isPlain(): boolean {
    return !!this.#kept && !this.#kept.vigil.isOver && this.#kept.scene.every(({ info }) => info.kind !== "popup");
  }

  /** The kept scene, if it is still true once all that has been asked so far is answered. */
  async #recall(signal: AbortSignal): Promise<{ scene: XWindow[]; isButtonDown: boolean } | undefined> {
    const kept = this.#kept;
    if (!kept || kept.vigil.isOver) return undefined;
    const { focus, isButtonDown } = await readFocus(this.x11, signal);
    return !kept.vigil.isOver && focus === kept.focus ? { scene: kept.scene, isButtonDown } : undefined;
  }
}
