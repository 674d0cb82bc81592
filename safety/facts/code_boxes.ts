// A code or a card number that runs on through a row of small boxes, as its app moves the focus.
import { stretched } from "../../backends/os/crowding.ts";
import { until } from "../../backends/os/wait.ts";
import type { Element } from "../../backends/types.ts";
import type { Asking } from "./look.ts";
import { ECHO_MS, type Reading, type Stay } from "./stay.ts";

const LONGEST_BOX = 8;

function joined(boxes: Element[]): string {
  return boxes.map(({ value }) => value).join("");
}

/** From the first on, for as long as they spell the start of what was typed. */
function boxesHolding(typed: string, first: Element, tree: Element[]): Element[] {
  const boxes: Element[] = [];
  for (const box of tree.slice(Math.max(0, tree.findIndex(({ id }) => id === first.id)))) {
    if (box.role !== first.role) continue;
    const isNext = box.value !== null && box.value.length <= LONGEST_BOX && typed.startsWith(joined([...boxes, box]));
    if (!isNext || joined(boxes) === typed) break;
    boxes.push(box);
  }
  return boxes;
}

/**
 * What the stay's field and those after it hold together. Undefined unless the text has run on into those.
 * A page gets time to show all of it, and its last move of the focus.
 */
export async function readRunOn(typed: string, stay: Stay, { ask, signal }: Asking): Promise<Reading | undefined> {
  if (/\s/.test(typed) || (await stay.read(typed, { waits: false })).verified !== false) return undefined;
  let boxes: Element[] = [];
  await until(async () => {
    boxes = boxesHolding(typed, stay.element, (await ask((elements) => elements.tree({}, signal)))?.elements ?? []);
    const hasFocusMovedOn = boxes.slice(0, -1).every(({ states }) => !states.includes("focused"));
    return joined(boxes) === typed && hasFocusMovedOn || undefined;
  }, { limitMs: stay.probe.lags ? stretched(ECHO_MS) : 0, signal });
  const holds = joined(boxes);
  return holds === typed || boxes.filter(({ value }) => value).length > 1
    ? { verified: holds === typed, holds }
    : undefined;
}
