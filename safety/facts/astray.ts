// A text's time outside any field: on a button, or in a window whose tree names no focus.
import type { Element, WindowElements } from "../../backends/types.ts";

/** A link and a menu item are left out, since letters may search among those. */
const PRESSED_BY_SPACE = /^((toggle |radio )?button|check box|switch)$/;

export function isPressedBySpace({ role }: Element): boolean {
  return PRESSED_BY_SPACE.test(role);
}

export class Astray {
  private constructor(readonly button: Element | undefined, private readonly tree: Element[]) {}

  /** Qt may name no holder for good, and still pass the keys to a field. */
  static of(focused: Element | undefined, tree: Element[] = []): Astray | undefined {
    const isAstray = focused ? isPressedBySpace(focused) : tree.some(({ role }) => role === "text field");
    return isAstray ? new Astray(focused, tree) : undefined;
  }

  /** Of the one field that has changed since. */
  async changedValue(elements: WindowElements, signal: AbortSignal): Promise<string | null> {
    const before = new Map(this.tree.map(({ id, value }) => [id, value]));
    const [changed, another] = (await elements.tree({}, signal)).elements
      .filter(({ id, role, value }) => role === "text field" && before.has(id) && before.get(id) !== value);
    return changed && !another && !changed.clipped ? changed.value : null;
  }
}
