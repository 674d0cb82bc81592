// An element that has been found, and the small guarded steps that can be taken with it.
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains, isInside, sameBox } from "../../../backends/geometry.ts";
import { parseCombo } from "../../../backends/keys.ts";
import { cleanUpSignal } from "../../../backends/os/clean_up.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep, until } from "../../../backends/os/wait.ts";
import { encloses } from "../../../backends/subtree.ts";
import type { Box, Element, ElementRequest, Handling, Point, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Desk, InputAction } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { notingRestless } from "../input/restless.ts";
import { typeOver } from "../input/replace.ts";
import { isAtRest } from "../input/element_change.ts";
import { covered, Missed } from "../input/missed.ts";
import { catchUp, FRAME_MS } from "../input/app_frames.ts";
import type { ClickTarget } from "../input/lookout.ts";
import { type Clicked, clickWatched, type How } from "../input/watched_click.ts";
import { FIELD_ROLES, isControl, isExpander, ITEM_ROLES } from "./names.ts";
import { describeElement, type ElementSummary, elementSummary } from "./describe.ts";
import type { Located } from "./look.ts";
import { withRefs } from "./refs.ts";

/** How long an app gets to show the effect of a request; more with a timeout. Only a failure takes this long. */
const [REACTION_MS, SLOW_REACTION_MS] = [2000, 4000];
const MOST_WHEEL_TURNS = 50;
const [GLIDE_LOOK_MS, MOST_GLIDE_LOOKS] = [50, 40];
/** A text that wraps has a box that takes in what stands in its lines. */
const MOST_INLINE_CONTROLS = 3;

/** Chromium gives a text that it has lost track of the box of all that is around it. */
function isMisplaced(label: Element, tree: Element[]): boolean {
  const { role, box } = label;
  const isEnclosed = (other: Element): boolean =>
    !!other.box && isControl(other) && other.role !== "link" && isInside(other.box, box!) &&
    !encloses(tree, label, other);
  return role === "label" && !!box && tree.filter(isEnclosed).length > MOST_INLINE_CONTROLS;
}

export class Handle {
  window: WindowInfo;
  element: Element;
  tree: Element[];
  /** It has been pressed, typed into or written to, which must not be done twice. */
  hasActed = false;
  /** It is pressed for what it opens. */
  isOpener = false;
  /** What it was when it was chosen. Bringing it forward, scrolling to it or pointing at it must not change that. */
  #meant: Element | undefined;
  /** A page keeps some fields out of sight, such as the one that takes a code editor's keys. */
  #staysHidden = false;

  private constructor(readonly located: Located, readonly desk: Desk, readonly context: Context) {
    ({ window: this.window, element: this.element, tree: this.tree } = located);
    this.#meant = located.element;
  }

  static async of(located: Located, context: Context): Promise<Handle> {
    return new Handle(located, await context.desk(), context);
  }

  /** Another element of the same window. */
  beside(element: Element): Handle {
    return new Handle({ ...this.located, window: this.window, tree: this.tree, element }, this.desk, this.context);
  }

  /** The same with a few seconds of its own, to put something back after the call's time is up. */
  forCleanUp(): Handle {
    const signal = cleanUpSignal();
    const desk = this.desk.forCleanUp(signal);
    const context = { ...this.context, signal, desk: () => Promise.resolve(desk) };
    return new Handle({ ...this.located, window: this.window, tree: this.tree }, desk, context);
  }

  get described(): string {
    return describeElement(this.element);
  }

  /** Other cells have their text as their name. */
  get isSheetCell(): boolean {
    return this.element.role === "cell" && this.element.value !== null;
  }

  get reactionMs(): number {
    return this.context.waitMs(0) > SLOW_REACTION_MS ? SLOW_REACTION_MS : REACTION_MS;
  }

  /** The states that a press changes. */
  get marks(): string {
    const marks = ["checked", "mixed", "selected", ...isExpander(this.element) ? ["expanded"] : []];
    return this.element.states.filter((state) => marks.includes(state)).join();
  }

  is(state: string): boolean {
    return this.element.states.includes(state);
  }

  async summary(): Promise<ElementSummary> {
    return elementSummary((await withRefs(this.desk, this.window, [this.element]))[0]);
  }

  gone(): Missed {
    return new Missed(`${this.described} has gone`, { hint: "Look again with `ccdesk tree`." });
  }

  async handling(): Promise<Handling> {
    const handling = await this.located.elements.handling(this.element.id, this.context.signal);
    if (!handling) throw this.gone();
    return handling;
  }

  text(): Promise<string | null> {
    return this.located.elements.text(this.element.id, this.context.signal);
  }

  /** False when it has gone. */
  async refresh(): Promise<boolean> {
    const now = await this.located.elements.refresh(this.element.id, this.context.signal);
    this.element = now ?? this.element;
    return now !== null;
  }

  /** Reads the window and its whole tree again, after something that may have moved them. */
  async lookAgain(): Promise<void> {
    await this.#findWindowAgain();
    await this.#take((await this.located.elements.tree({ patient: true }, this.context.signal)).elements);
  }

  /** Reads the tree alone. A page may hide all else while a list is open, and makes it anew afterwards. */
  async lookAround(): Promise<void> {
    this.tree = (await this.located.elements.tree({ patient: true }, this.context.signal)).elements;
    const [{ id, box }, { role, name }] = [this.element, this.located.element];
    const alike = this.tree.filter((each) => each.role === role && (each.name === name || role === "cell"));
    const inItsPlace = alike.find((each) => each.box && box && contains(each.box, centre(box)));
    this.element = this.tree.find((each) => each.id === id) ?? inItsPlace ?? this.element;
  }

  /** Whether the condition came to hold in time. */
  async comesTo(holds: () => boolean | Promise<boolean>, limitMs = this.reactionMs): Promise<boolean> {
    const options = { limitMs: stretched(limitMs), signal: this.context.signal, everyMs: 50 };
    return await until(async () => await holds() || undefined, options) ?? false;
  }

  async request(request: ElementRequest): Promise<boolean> {
    const hasEffect = request.type === "invoke" || request.type === "write";
    const confirm = hasEffect ? this.#unchanged(() => true) : undefined;
    const { window, element, context } = this;
    const { name, box } = this.#meant ?? element;
    const acting = this.desk.act({ kind: "element", window, element, request, confirm });
    const { accepted } = await (hasEffect ? notingRestless([name, box], context, acting) : acting);
    if (accepted && hasEffect) this.#hasActed();
    return accepted;
  }

  /** `isClear` throws unless a click at the point would still reach it. */
  async click(
    point: Point,
    isClear: () => Promise<void>,
    how: How & { label?: string },
  ): Promise<Clicked> {
    const { element, window, described, context, isOpener } = this;
    if (isMisplaced(element, this.tree)) {
      throw new DeskError("unavailable", `Cannot click ${described}: its app gives it a place that cannot be true`, {
        hint: "Find it by its pixels, with `ccdesk click-text --ocr`.",
      });
    }
    const confirm: ClickTarget["confirm"] = async (treeOf, now = window) => {
      this.window = now;
      this.located.elements = await this.desk.elements(now);
      // Before the tree is read, which in a browser catches up meanwhile.
      const isOverlaid = await this.located.elements.isOverlaid(element.id, point, context.signal);
      await this.#take(await treeOf(now) ?? []);
      this.#requireUnchanged(isAtRest(element.box, this.element.box));
      if (isOverlaid) throw covered(described, "another part of the page");
      await isClear();
    };
    const label = how.label ?? element.name;
    const target = { point, window, element, tree: this.tree, label, described, isOpener, confirm };
    const clicked = await clickWatched(target, how, context);
    this.#hasActed();
    return clicked;
  }

  /** A last look before the pointer goes to it. */
  stillAt(box: Box | null): () => Promise<void> {
    return this.#unchanged(() => isAtRest(box, this.element.box));
  }

  /** With `presses`, the keys count as pressing the element. With that or `isForIt`, it must still have the focus. */
  keys(names: string[], { presses = false, isForIt = false, repeat = 1 } = {}): Promise<void> {
    const label = presses ? this.element.name : undefined;
    const confirm = presses || isForIt
      ? this.#unchanged(() => this.is("focused") || !!this.element.floating && this.is("selected"))
      : undefined;
    return this.#send({ kind: "keys", combos: names.map(parseCombo), repeat, holdMs: 0, label, confirm });
  }

  /** With `replaces`, in place of all that it holds. */
  async type(text: string, { replaces = false } = {}): Promise<void> {
    const [confirm, secret] = [this.#unchanged(() => this.is("focused")), this.element.role === "password field"];
    const action = { kind: "text", text, secret, confirm, window: this.window } as const;
    if (!replaces) return await this.#send(action);
    this.hasActed = true;
    await typeOver(action, this.desk);
    this.#hasActed();
  }

  /** Into whatever has the focus in its window, such as the editor that it has opened. */
  async typeOverFocus(text: string, confirm: () => Promise<void>, selecting?: string[]): Promise<void> {
    this.#hasActed();
    await typeOver({ kind: "text", text, confirm, window: this.window }, this.desk, selecting);
    await catchUp(this.desk, this.window);
  }

  async activate(): Promise<void> {
    if (sameWindow(await this.desk.focused(), this.window)) return;
    await this.desk.act({ kind: "window", window: this.window, request: { type: "activate" } });
    await catchUp(this.desk, this.window);
    // What the app shows in answer has a place only from its next frame on.
    await sleep(FRAME_MS, this.context.signal);
    await this.lookAgain();
  }

  /** Scrolls to it if it is out of view, and waits for the scrolling to end. */
  async reveal(): Promise<void> {
    if (!this.is("offscreen") || this.isSheetCell || this.#staysHidden) return;
    const hasStopped = async (): Promise<boolean> => {
      const before = this.element.box;
      await this.lookAgain();
      return before !== null && this.element.box !== null && sameBox(before, this.element.box);
    };
    if (await this.request({ type: "reveal" }) || await this.#wheelTo()) {
      this.#staysHidden = !await this.comesTo(hasStopped) && this.element.role === "text field";
    }
  }

  /** Qt's lists and tables tell of no scroll bar. The wheel is safe only over those: a slider would take it. */
  async #wheelTo(): Promise<boolean> {
    let beyond = (await this.handling()).beyond;
    if (!ITEM_ROLES.includes(this.element.role) && !beyond?.isCell) return false;
    for (let steps = 1, turns = 0; beyond && turns < MOST_WHEEL_TURNS; turns++) {
      const { view, dy } = beyond;
      await this.#send({ kind: "scroll", point: centre(view), dx: 0, dy: Math.sign(dy) * steps, hold: [] });
      // Swing takes its input from the display well before it acts on it.
      await this.comesTo(async () => (beyond = (await this.handling()).beyond)?.dy !== dy);
      beyond = await this.#beyondAtRest();
      if (!beyond) return true;
      const stepPixels = Math.abs(dy - beyond.dy) / steps;
      if (stepPixels === 0) return false;
      steps = Math.min(1000, Math.max(1, Math.round(Math.abs(beyond.dy) / stepPixels)));
    }
    return false;
  }

  /** A view may glide on after the wheel, and take the element through it. */
  async #beyondAtRest(): Promise<Handling["beyond"]> {
    for (let before = "", looks = 0;; looks++) {
      const [{ beyond }] = await Promise.all([this.handling(), this.refresh()]);
      const now = JSON.stringify([beyond?.dy, this.element.box]);
      if (now === before || looks === MOST_GLIDE_LOOKS) return beyond;
      before = now;
      await sleep(GLIDE_LOOK_MS, this.context.signal);
    }
  }

  /** The last look before input, which may have been held up by a person's work or their approval. */
  #unchanged(isReady: () => boolean): () => Promise<void> {
    return async () => {
      await this.#findWindowAgain();
      if (!await this.refresh()) throw this.gone();
      this.#requireUnchanged(isReady());
    };
  }

  #requireUnchanged(isReady: boolean): void {
    const meant = this.#meant ??= this.element;
    const { role, name } = this.element;
    // A field takes its name from what stands around it, which changes as it is scrolled into view.
    const isSame = role === meant.role && (name === meant.name || meant.box === null && FIELD_ROLES.includes(role));
    if (isSame && isReady && !this.is("disabled")) return;
    throw new Missed(`${describeElement(meant)} moved or changed while the input was waiting`);
  }

  /** From now on a new name may be the answer to that. */
  #hasActed(): void {
    this.hasActed = true;
    this.#meant = undefined;
  }

  async #take(tree: Element[]): Promise<void> {
    this.tree = tree;
    const now = tree.find(({ id }) => id === this.element.id);
    if (now) this.element = now;
    else if (!await this.refresh()) throw this.gone();
  }

  async #findWindowAgain(): Promise<void> {
    this.window = (await this.desk.windows()).find((each) => sameWindow(each, this.window)) ?? this.window;
    this.located.elements = await this.desk.elements(this.window);
  }

  async #send(action: InputAction): Promise<void> {
    await this.desk.act({ ...action, window: this.window });
    if (action.kind !== "scroll") this.#hasActed();
    await catchUp(this.desk, this.window);
  }
}
