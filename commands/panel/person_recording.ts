// Takes down what a person does on a screen that they have taken over, as steps by name.
import { formatCombo } from "../../backends/keys.ts";
import { removeIfThere } from "../../backends/os/files.ts";
import { takeLock } from "../../backends/os/locks.ts";
import { sameBox } from "../../backends/geometry.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import type { Action, Desk } from "../../safety/types.ts";
import { beginRecording } from "../record/control.ts";
import type { Argument, RecordedStep } from "../record/format.ts";
import { recordingMarker } from "../record/marker.ts";
import { nameElement } from "../record/naming.ts";
import { type Snapshot, Snapshots } from "../record/snapshots.ts";
import { Writer } from "../record/store.ts";
import { Target } from "../record/target.ts";

const DOUBLE_CLICK_MS = 400;
const CATCH_UP_MS = 1000;
/** In a field, these come to no more than its text in the end. */
const EDITS = /^(ctrl\+)?(shift\+)?(BackSpace|Delete|Left|Right|Home|End)$|^ctrl\+[axz]$/;
const TYPED_INTO = ["text field", "password field", "spin button", "combo box"];

/** The last step, which what follows may yet join. */
interface Open {
  command: string;
  args: Record<string, Argument>;
  target: Target;
  startedAt: number;
  /** What it has been typed into. Null where that is no field that can be set by its name. */
  field?: Element | null;
}

function callOf(action: Action): Pick<Open, "command" | "args"> | undefined {
  const hold = "hold" in action && action.hold.length > 0 && { hold: action.hold };
  const button = "button" in action && action.button !== "left" && { button: action.button };
  switch (action.kind) {
    case "click":
    case "drag":
      return { command: action.kind, args: { ...button, ...hold } };
    case "scroll":
      return { command: "scroll", args: { dx: action.dx, dy: action.dy, ...hold } };
    case "keys":
      return { command: "key", args: { key: action.combos.map(formatCombo) } };
  }
}

export class PersonRecording {
  readonly #writer: Writer;
  readonly #snapshots: Snapshots;
  #open: (Open & { action: Action }) | undefined;

  private constructor(
    readonly name: string,
    private readonly lock: Disposable,
    private readonly desk: Desk,
    private readonly signal: AbortSignal,
  ) {
    this.#writer = new Writer(name);
    this.#snapshots = new Snapshots(desk, this.#writer, signal);
  }

  static async start(desk: Desk, signal: AbortSignal): Promise<PersonRecording> {
    const path = `${desk.address.stateDir}/person-recording.lock`;
    using held = new DisposableStack();
    held.use(await takeLock(path, 0, signal));
    return new PersonRecording(beginRecording(desk.address, {}, () => path), held.move(), desk, signal);
  }

  /** Before it is sent. */
  async add(action: Action): Promise<void> {
    if (action.kind === "move" || this.#joinsLast(action)) return;
    const receiver =
      await ("point" in action
        ? this.desk.windowAt(action.point)
        : action.kind === "drag"
        ? this.desk.windowAt(action.from)
        : this.desk.focused());
    const isEdit = action.kind === "keys" && action.combos.every((combo) => EDITS.test(formatCombo(combo)));
    const field = action.kind === "text" || isEdit ? await this.#fieldIn(receiver) : undefined;
    const last = this.#open;
    // Nothing of a secret is kept, not even where it was corrected.
    if (
      field !== undefined && last?.field !== undefined && last.field?.id === field?.id &&
      last.target.window?.id === receiver?.id
    ) return;
    const isTyping = action.kind === "text" || !!field;
    if (isTyping && !field && receiver) this.#snapshots.withhold(receiver);
    const call = isTyping
      ? { command: field ? "set-value" : "type", args: { text: { secret: true } as const } }
      : callOf(action)!;
    const target = new Target(this.desk, this.#snapshots, call.args, this.signal);
    if (last?.target.window) await this.desk.caughtUp(last.target.window, CATCH_UP_MS);
    await target.beforeAction(action, receiver);
    await this.#close(target.before, field);
    this.#open = { ...call, action, target, startedAt: Date.now(), field: isTyping ? field : undefined };
  }

  #joinsLast(action: Action): boolean {
    const { action: last, args = {}, startedAt = 0 } = this.#open ?? {};
    if (
      action.kind === "scroll" && last?.kind === "scroll" &&
      String([action.point.x, action.point.y, action.hold]) === String([last.point.x, last.point.y, last.hold])
    ) {
      [args.dx, args.dy] = [Number(args.dx) + action.dx, Number(args.dy) + action.dy];
      return true;
    }
    const isRepeat = action.kind === "click" && last?.kind === "click" && action.button === last.button &&
      Date.now() - startedAt < DOUBLE_CLICK_MS &&
      Math.hypot(action.point.x - last.point.x, action.point.y - last.point.y) < 4;
    if (isRepeat) args.count = Number(args.count ?? 1) + 1;
    return isRepeat;
  }

  async #fieldIn(window: WindowInfo | null): Promise<Element | null> {
    if (!window) return null;
    await this.desk.caughtUp(window, CATCH_UP_MS);
    const field = (await this.#snapshots.treeOf(window)).findLast(({ states }) => states.includes("focused"));
    const isTypedInto = field && TYPED_INTO.includes(field.role) &&
      (field.role !== "combo box" || field.states.includes("editable"));
    return isTypedInto ? field : null;
  }

  /** `next` is the field that is typed into next: a click that only put the caret there is no step. */
  async #close(after: Snapshot | undefined, next?: Element | null): Promise<void> {
    if (!this.#open) return;
    const [{ command, args, target, startedAt, field }, snapshots] = [this.#open, this.#snapshots];
    this.#open = undefined;
    const hit = await target.hit({}, after);
    if (command === "click" && !args.button && next?.box && hit.element?.box && sameBox(next.box, hit.element.box)) {
      return;
    }
    if (command === "scroll" && args.dx === 0 && args.dy === 0) return;
    if (field && target.window) {
      const { selector = "", nth } = hit.element = nameElement(field, target.before?.tree ?? []);
      // A password field gives none.
      const text = await snapshots.ifReadable(async () =>
        (await this.desk.elements(target.window!)).text(field.id, this.signal)
      );
      Object.assign(args, { ref: selector }, nth && { nth }, typeof text === "string" && { text });
    }
    const step: RecordedStep = {
      id: crypto.randomUUID().slice(0, 13),
      time: new Date(startedAt).toISOString(),
      duration_ms: Date.now() - startedAt,
      agent: null,
      command,
      kind: "action",
      arguments: args,
      result: null,
      error: null,
      hit,
      changes: null,
      before: target.before ? await snapshots.store(target.before) : null,
      after: after ? await snapshots.store(after) : null,
    };
    this.#writer.add(step);
  }

  /** Forgets the last input, which was refused. */
  takeBack(action: Action): void {
    if (this.#open?.action === action) this.#open = undefined;
  }

  async stop(): Promise<void> {
    using _lock = this.lock;
    removeIfThere(recordingMarker(this.desk.address));
    const window = this.#open?.target.window;
    if (window) await this.#snapshots.ifReadable(() => this.desk.caughtUp(window, CATCH_UP_MS));
    const end = await this.#snapshots.ifReadable(() => this.#snapshots.take(window));
    await this.#close(end);
    if (end) this.#writer.add({ end: await this.#snapshots.store({ ...end, pixels: undefined }) });
  }
}
