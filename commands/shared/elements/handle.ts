// An element that has been found, and the small guarded steps that can be taken with it.
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains, sameBox } from "../../../backends/geometry.ts";
import { parseCombo } from "../../../backends/keys.ts";
import { until } from "../../../backends/os/wait.ts";
import type { Button, Element, ElementRequest, Handling, Point, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Desk, InputAction } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { ITEM_ROLES } from "./names.ts";
import { describeElement, type ElementSummary, elementSummary } from "./describe.ts";
import type { Located } from "./locate.ts";
import { withRefs } from "./refs.ts";

/** How long an app gets to show the effect of a request; more with a timeout. Only a failure takes this long. */
const [REACTION_MS, SLOW_REACTION_MS] = [2000, 4000];
const CATCH_UP_MS = 500;
/** Less than a person needs to react. */
const STILL_FRESH_MS = 100;
const MOST_WHEEL_TURNS = 50;

export class Handle {
  window: WindowInfo;
  element: Element;
  tree: Element[];

  private constructor(readonly located: Located, readonly desk: Desk, readonly context: Context) {
    ({ window: this.window, element: this.element, tree: this.tree } = located);
  }

  static async of(located: Located, context: Context): Promise<Handle> {
    return new Handle(located, await context.desk(), context);
  }

  /** Another element of the same window. */
  beside(element: Element): Handle {
    return new Handle({ ...this.located, window: this.window, tree: this.tree, element }, this.desk, this.context);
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
    return this.element.states.filter((state) => ["checked", "mixed", "selected"].includes(state)).join();
  }

  is(state: string): boolean {
    return this.element.states.includes(state);
  }

  async summary(): Promise<ElementSummary> {
    return elementSummary((await withRefs(this.desk, this.window, [this.element]))[0]);
  }

  gone(): DeskError {
    return new DeskError("stale", `${this.described} has gone`, { hint: "Look again with `ccdesk tree`." });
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
    this.tree = (await this.located.elements.tree({ patient: true }, this.context.signal)).elements;
    const now = this.tree.find(({ id }) => id === this.element.id);
    if (now) this.element = now;
    else if (!await this.refresh()) throw this.gone();
  }

  /** Whether the condition came to hold in time. */
  async comesTo(holds: () => boolean | Promise<boolean>, limitMs = this.reactionMs): Promise<boolean> {
    const options = { limitMs, signal: this.context.signal, everyMs: 50 };
    return await until(async () => await holds() || undefined, options) ?? false;
  }

  async request(request: ElementRequest): Promise<boolean> {
    return (await this.desk.act({ kind: "element", window: this.window, element: this.element, request })).accepted;
  }

  click(point: Point, button: Button = "left", count = 1): Promise<void> {
    const confirm = this.#unchanged(({ box }) => box !== null && contains(box, point));
    return this.#send({ kind: "click", point, button, count, hold: [], label: this.element.name, confirm });
  }

  /** With `presses`, the keys count as pressing the element. */
  keys(names: string[], { presses = false } = {}): Promise<void> {
    const label = presses ? this.element.name : undefined;
    const confirm = presses ? this.#unchanged(({ states }) => states.includes("focused")) : undefined;
    return this.#send({ kind: "keys", combos: names.map(parseCombo), repeat: 1, holdMs: 0, label, confirm });
  }

  type(text: string): Promise<void> {
    const confirm = this.#unchanged(({ states }) => states.includes("focused"));
    return this.#send({ kind: "text", text, secret: this.element.role === "password field", confirm });
  }

  async activate(): Promise<void> {
    if (sameWindow(await this.desk.focused(), this.window)) return;
    await this.desk.act({ kind: "window", window: this.window, request: { type: "activate" } });
    await this.desk.caughtUp(this.window, CATCH_UP_MS);
    await this.lookAgain();
  }

  /** Scrolls to it if it is out of view, and waits for the scrolling to end. */
  async reveal(): Promise<void> {
    if (!this.is("offscreen") || this.isSheetCell) return;
    const isAtRest = async (): Promise<boolean> => {
      const before = this.element.box;
      await this.lookAgain();
      return before !== null && this.element.box !== null && sameBox(before, this.element.box);
    };
    if (await this.request({ type: "reveal" }) || await this.#wheelTo()) await this.comesTo(isAtRest);
  }

  /** Qt's lists and tables tell of no scroll bar. The wheel is safe only over those: a slider would take it. */
  async #wheelTo(): Promise<boolean> {
    if (!ITEM_ROLES.includes(this.element.role)) return false;
    let beyond = (await this.handling()).beyond;
    for (let steps = 1, turns = 0; beyond && turns < MOST_WHEEL_TURNS; turns++) {
      const { view, dy } = beyond;
      await this.#send({ kind: "scroll", point: centre(view), dx: 0, dy: Math.sign(dy) * steps, hold: [] });
      beyond = (await this.handling()).beyond;
      if (!beyond) return true;
      const stepPixels = Math.abs(dy - beyond.dy) / steps;
      if (stepPixels === 0) return false;
      steps = Math.min(1000, Math.max(1, Math.round(Math.abs(beyond.dy) / stepPixels)));
    }
    return false;
  }

  /** The last look before input, which may have been held up by a person's work or their approval. */
  #unchanged(isReady: (element: Element) => boolean): () => Promise<void> {
    const { role, name } = this.element;
    const askedAt = performance.now();
    return async () => {
      if (performance.now() - askedAt < STILL_FRESH_MS) return;
      await this.#findWindowAgain();
      if (!await this.refresh()) throw this.gone();
      if (this.element.role === role && this.element.name === name && isReady(this.element)) return;
      throw new DeskError("stale", `${describeElement({ role, name })} moved or changed while the input was waiting`, {
        hint: "Nothing was sent. Look again with `ccdesk tree`.",
      });
    };
  }

  async #findWindowAgain(): Promise<void> {
    this.window = (await this.desk.windows()).find((each) => sameWindow(each, this.window)) ?? this.window;
    this.located.elements = await this.desk.elements(this.window);
  }

  async #send(action: InputAction): Promise<void> {
    await this.desk.act({ ...action, window: this.window });
    // Input and questions reach an app by different sockets, so a question could overtake it.
    await this.desk.caughtUp(this.window, CATCH_UP_MS);
  }
}
