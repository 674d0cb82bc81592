// Works out what one call hit: its window, and its element or the text under its point.
import type { Element, Point, WindowInfo } from "../../backends/types.ts";
import type { Action, Desk } from "../../safety/types.ts";
import { isControl, TOGGLE_ROLES } from "../shared/elements/names.ts";
import type { ElementSummary } from "../shared/elements/describe.ts";
import { isRef } from "../shared/elements/ref_form.ts";
import { type Referent, referentOf } from "../shared/elements/refs.ts";
import { matchWindows } from "../shared/windows/find.ts";
import { type Snapshot, type Snapshots, treeHolderOf } from "./snapshots.ts";
import type { Hit } from "./format.ts";
import { clickedElement, elementsAt, isPassing, isPlaced, nameElement, textAt, windowSelector } from "./naming.ts";

export class Target {
  window: WindowInfo | undefined;
  /** As the first action was about to go out. */
  before: Snapshot | undefined;
  /** The windows that `window` must be told from. */
  #windows: WindowInfo[] = [];
  #element: Hit["element"];
  #elementId: string | undefined;
  #others: Hit["others"];
  #points: Point[] | undefined;
  /** The point of a click that only the pixels can give a name to. */
  #unnamed: Point | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly snapshots: Snapshots,
    private readonly args: Record<string, unknown>,
    private readonly signal: AbortSignal,
  ) {}

  async #referent(ref = this.args.ref ?? this.args.element): Promise<Referent | undefined> {
    if (typeof ref !== "string" || !isRef(ref)) return undefined;
    return await this.snapshots.ifReadable(() => Promise.resolve(referentOf(this.desk, ref)));
  }

  async #nameOther(key: string): Promise<void> {
    const referent = this.args[key] === undefined ? undefined : await this.#referent(this.args[key]);
    if (!referent) return;
    const { snapshots } = this;
    const windows = await snapshots.ifReadable(this.desk.windows) ?? [];
    const window = windows.find(({ id }) => id === referent.window?.[0]);
    const tree = "id" in referent ? await snapshots.treeOf(window, true) : [];
    const element = tree.find(({ id }) => "id" in referent && id === referent.id);
    const { selector, nth } = element && !snapshots.isWithheld(window!)
      ? nameElement(element, tree)
      : { selector: undefined, nth: undefined };
    const inWindow = window
      ? await windowSelector(snapshots.seen(window), windows.map((each) => snapshots.seen(each)))
      : null;
    this.#others = { ...this.#others, [key]: { selector, nth, window: inWindow } };
  }

  /** Refs and window ids are given their names while they still hold. */
  async beforeCall(): Promise<void> {
    for (const key of ["from", "to", "within"]) await this.#nameOther(key);
    const referent = await this.#referent();
    const named = referent ? referent.window?.[0] : this.args.window;
    if (typeof named !== "string" || !referent && !isPassing(named)) return;
    this.#windows = await this.snapshots.ifReadable(this.desk.windows) ?? [];
    [this.window] = await this.snapshots.ifReadable(() => matchWindows(named, this.#windows)) ?? [];
    if (!referent || !("id" in referent)) return;
    this.#elementId = referent.id;
    for (const offscreen of [false, true]) {
      const tree = await this.snapshots.treeOf(this.window, offscreen);
      const element = tree.find(({ id }) => id === referent.id);
      if (element) return void (this.#element = nameElement(element, tree));
    }
    // A tree lists only some of a sheet's cells, and each is found by its address.
    const { role, name } = referent;
    this.#element = { role, name, box: null, selector: name === "" ? undefined : `${role}:${name}` };
  }

  async beforeAction(action: Action, receiver: WindowInfo | null): Promise<void> {
    const isPointed = !("ref" in this.args || "text" in this.args || "items" in this.args);
    const aimedAt = "window" in action && !isPointed ? action.window : undefined;
    const before = this.before = await this.snapshots.take(aimedAt ?? receiver);
    this.#windows = before.windows;
    this.window = before.window ?? treeHolderOf(this.window, before.windows);
    if (action.kind === "element") this.#elementId ??= action.element.id;
    const referent = await this.#referent();
    if (!isPointed && (!referent || "id" in referent)) return;
    this.#points = action.kind === "drag"
      ? [action.from, ...action.via ?? [], action.to]
      : "point" in action
      ? [action.point]
      : undefined;
    if (action.kind !== "click" || !receiver) return;
    const listed = elementsAt(action.point, before.tree, receiver.kind === "popup");
    const element = clickedElement(listed);
    this.#elementId = element?.id;
    const [inner] = listed;
    this.#element = element
      ? nameElement(element, before.tree)
      : inner && { role: inner.role, name: inner.name, box: inner.box };
    if (!this.#element?.selector && !listed.some(isPlaced)) this.#unnamed = action.point;
  }

  /** The element as the call's own result has it, and a toggle's new state. */
  #elementWith(found: ElementSummary | undefined, after: Snapshot | undefined): Hit["element"] {
    const reported = found?.role === "pixels" ? undefined : found;
    const known = this.#element ?? reported;
    if (!known) return undefined;
    const { role, name, selector, nth } = known as NonNullable<Hit["element"]>;
    const isIt = (element: Element): boolean => {
      return this.#elementId ? element.id === this.#elementId : element.role === role && element.name === name;
    };
    const [now, ...others] = TOGGLE_ROLES.includes(role) ? after?.tree.filter(isIt) ?? [] : [];
    const checked = now && others.length === 0 ? now.states.includes("checked") : undefined;
    return { role, name, box: reported?.box ?? known.box, selector, nth, checked };
  }

  /** `data` is the call's result. */
  async hit(data: Record<string, unknown>, after?: Snapshot): Promise<Hit> {
    const { snapshots, before } = this;
    const found = data.element as ElementSummary | undefined;
    if (!this.window && found && after) {
      // It had nothing to send, such as for a box that was ticked already.
      this.#windows = after.windows;
      this.window = after.windows.find(({ id }) => id === (data.window as WindowInfo | null)?.id);
    }
    const clicked = data.clicked as Point | undefined;
    const hit: Hit = {
      element: this.#elementWith(found, after),
      points: this.#points ?? (clicked && [clicked]),
      others: this.#others,
    };
    if (!this.window) return hit;
    const seen = snapshots.seen(this.window);
    const selector = await windowSelector(seen, this.#windows.map((each) => snapshots.seen(each)));
    hit.window = { ...seen, selector, geometry: this.window.geometry };
    const point = this.#unnamed;
    if (snapshots.isWithheld(this.window)) {
      // A label or a row may have the secret for its name.
      if (hit.element && !isControl(hit.element as Element)) hit.element = undefined;
    } else if (point && before) hit.text = await snapshots.ifReadable(() => textAt(point, before, this.signal));
    return hit;
  }
}
