// Waits for words in what a window has shown since a command was typed into it.
import { usageError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import { readLastAction } from "../../../safety/desktop/last_action.ts";
import type { Context } from "../../kit/define.ts";
import type { Obstacle } from "../look_until.ts";
import { describeWindow } from "../windows/find.ts";
import { type Expectation, type Met, unmet } from "./element_condition.ts";
import { gather } from "./gather.ts";
import { splitLines } from "./passages.ts";
import { echoIn, inRows } from "./terminal.ts";

/** After this long, a command that is not to be seen has been scrolled away by its output. */
const ECHO_MS = 1000;

/** `find` gives the part of a text that is waited for. */
export async function newOutputCondition(
  expectation: Expectation,
  given: WindowInfo | undefined,
  { wanted, find }: { wanted: string; find(text: string): string | undefined },
  context: Context,
): Promise<Met | Obstacle> {
  const desk = await context.desk();
  const typed = readLastAction(desk.address.stateDir)?.typed?.findLast(({ window }) =>
    window === (given?.id ?? window)
  );
  const window = given ?? (await desk.windows()).find(({ id }) => id === typed?.window);
  if (!typed || !window) {
    const hint = "Type the command first, with `ccdesk type`, or leave out --new.";
    throw usageError(
      `--new counts from the last line that was typed, and none was${given ? " in that window" : ""}`,
      hint,
    );
  }
  const [{ passages, source }] = await gather({ ...expectation, window: window.id }, context);
  const own = passages.filter(({ element }) => element?.role === "terminal");
  const rows = inRows(splitLines(own.length > 0 ? own : passages)).map(({ text }) => text);
  const echo = echoIn(rows, typed.line, source === "tree");
  if (echo < 0 && Date.now() - typed.at < ECHO_MS) {
    return unmet(`${describeWindow(window)} does not show the command yet`);
  }
  const output = rows.slice(echo + 1);
  const found = find(output.join("\n"));
  if (found !== undefined) {
    return { met: `Found ${quote(found, 100)} in the new output`, source: source === "tree" ? source : "ocr" };
  }
  const end = output.length > 0 ? `It ends ${quote(output.slice(-3).join("\n").slice(-200))}` : "There is none yet";
  return unmet(`${wanted} is not in the output after ${quote(typed.line, 60)}. ${end}`);
}
