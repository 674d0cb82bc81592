import { DeskError } from "../../backends/errors.ts";
import { withDeadline } from "../../backends/os/wait.ts";
import { placeHold } from "./holds.ts";
import type { PanelQuestion } from "./panel_link.ts";
import { stoppedError } from "./stop.ts";
import type { Call } from "../call.ts";

const QUESTION_MS = 45_000;
/** A call whose timeout is nearly used up still leaves a person this long. */
const SHORTEST_MS = 1000;

/** What a question is about, where that is something on a screen. */
export interface Subject {
  screen?: string | null;
  /** Run only when there is a panel to show it. */
  describe?(): Promise<Pick<PanelQuestion, "press" | "window" | "picture">>;
}

function limitFor({ caller: { via }, endsAt }: Call, leftMs: number): number {
  if (endsAt === undefined) return Math.min(QUESTION_MS, leftMs);
  // An MCP client gives up on a call after a minute, whatever its timeout.
  return Math.max(SHORTEST_MS, Math.min(endsAt - performance.now(), via === "mcp" ? leftMs : Infinity));
}

/**
 * Returns when a person has said yes. The MCP client and the panel are asked together, and the first answer counts. No
 * channel, no answer and a late answer are all denials.
 */
export async function requireApproval(
  call: Call,
  what: string,
  leftMs: number,
  signal: AbortSignal,
  { screen = null, describe }: Subject = {},
): Promise<void> {
  const { caller } = call;
  const refuse = (why: string): DeskError => {
    const hint = caller.kind === "script"
      ? "Pass --approved if a person has approved this, or answer in ccdesk panel."
      : "Do not look for another way. Tell the person, and let them do this step.";
    return new DeskError("denied", `To ${what} needs a person's approval, and ${why}`, { hint });
  };
  const { connectToPanel, exchange } = await import("./panel_link.ts");
  using panel = await connectToPanel();
  if (!panel && !caller.approver) throw refuse("there is no way to ask for it: the panel is not running");

  using _hold = placeHold({ kind: "question", screen });
  const limitMs = limitFor(call, leftMs);
  const over = new AbortController();
  const askPanel = async (socket: Deno.Conn): Promise<boolean> => {
    const agent = caller.name ?? (caller.kind === "agent" ? "mcp" : null);
    const question = { agent, screen, what, limitMs, ...await describe?.() };
    const reply = await exchange(socket, { type: "ask", question });
    // A panel that has ended leaves the question to the client.
    return !reply && caller.approver ? new Promise(() => {}) : reply?.allowed === true;
  };
  const text = `${caller.name === null ? "An agent" : `The agent ${caller.name}`} wants to ${what}. Allow it once?`;
  const answers = [panel && askPanel(panel), caller.approver?.({ text, limitMs }, over.signal)];
  try {
    const first = Promise.race(answers.filter((answer) => answer !== undefined));
    const late = (): DeskError => refuse(`nobody answered within ${Math.round(limitMs / 1000)} s`);
    if (!await withDeadline(first, limitMs, signal, late)) throw stoppedError() ?? refuse("it was not given");
  } finally {
    over.abort();
  }
  signal.throwIfAborted();
}
