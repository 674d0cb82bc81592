// Reads back text that went out while no field had the focus.
import { stretched } from "../../backends/os/crowding.ts";
import { until } from "../../backends/os/wait.ts";
import type { Element } from "../../backends/types.ts";
import type { Astray } from "./astray.ts";
import type { Look } from "./look.ts";
import { ECHO_MS, type Reading, UNREAD } from "./stay.ts";

/** The first key may have opened an editor, as in a slide's title. What that held before is not known. */
export async function readOpened(typed: string, astray: Astray | undefined, look: Look): Promise<Reading> {
  const { signal } = look;
  const element = await look.focusedElement();
  const probe = element?.role !== "terminal" && element &&
    await look.ask((elements) => elements.probe(element, signal));
  const unnamed = astray?.button ? undefined : astray;
  let holds: string | null = null;
  await until(async () => {
    holds = probe && probe.takes
      ? await probe.text()
      : unnamed && await look.ask((elements) => unnamed.changedValue(elements, signal)) || null;
    return holds === null || holds.includes(typed) || undefined;
  }, { limitMs: stretched(ECHO_MS), signal, everyMs: 50 });
  return holds === null || (holds as string).includes(typed) ? UNREAD : { verified: false, holds };
}

/** A spreadsheet's cell is typed into through an editor, and holds the text only once that has closed. */
export async function readCell(typed: string, cell: Element, isEntered: boolean, look: Look): Promise<Reading> {
  // A formula is shown as its result.
  if (isEntered && typed.startsWith("=")) return UNREAD;
  const { signal } = look;
  const holder = isEntered ? cell : await look.focusedElement();
  let holds: string | null = null;
  await until(async () => {
    holds = holder && await look.ask((elements) => elements.text(holder.id, signal)) || null;
    return holds === typed || undefined;
  }, { limitMs: stretched(ECHO_MS), signal, everyMs: 50 });
  const isText = isEntered && typed.startsWith("'") && holds === typed.slice(1);
  return { verified: holds === null ? null : holds === typed || isText, holds };
}
