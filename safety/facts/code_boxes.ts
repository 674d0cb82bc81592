// A code or a card number that runs on through a row of small boxes, as its app moves the focus.
import { stretched } from "../../backends/os/crowding.ts";
import { until } from "../../backends/os/wait.ts";
import type { Element } from "../../backends/types.ts";
import type { Asking } from "./look.ts";
import { ECHO_MS, type Stay } from "./stay.ts";

const LONGEST_BOX = 8;

function boxesHolding(typed: string, first: Element, tree: Element[]): Element[] | undefined {
  const boxes: Element[] = [];
  let joined = "";
  for (const box of tree.slice(Math.max(0, tree.findIndex(({ id }) => id === first.id)))) {
    if (box.role !== first.role) continue;
    if (box.value === null || box.value.length > LONGEST_BOX) return undefined;
    boxes.push(box);
    if ((joined += box.value) === typed) return boxes;
  }
}

/** Whether what was typed is in the stay's field and those after it. A page gets time to show that, and its last move of the focus. */
export async function hasRunOn(typed: string, stay: Stay, { ask, signal }: Asking): Promise<boolean> {
  if (/\s/.test(typed) || (await stay.read(typed, { waits: false })).verified !== false) return false;
  let boxes: Element[] | undefined;
  await until(async () => {
    boxes = boxesHolding(typed, stay.element, (await ask((elements) => elements.tree({}, signal)))?.elements ?? []);
    return boxes?.slice(0, -1).every(({ states }) => !states.includes("focused")) || undefined;
  }, { limitMs: stay.probe.lags ? stretched(ECHO_MS) : 0, signal });
  return boxes !== undefined;
}
