// Who may do what, and when. A command says what it touches, and all that follows from that is decided here.
import { DeskError } from "../backends/errors.ts";
import { quote } from "../backends/text.ts";
import type { Call } from "./call.ts";
import { type Config, DEFAULT_CONFIG } from "./config/config.ts";
import { loadConfig } from "./config/load.ts";
import { heldError } from "./person/holds.ts";
import { stopInForce, stoppedError } from "./person/stop.ts";
import type { Caller } from "./types.ts";

/** What one call touches. A text says what it would do, and reads like "save an icon". */
export interface Touched {
  /** Its job is to look. With nothing else declared, every caller may always run it. */
  looks?: boolean;
  /** It sends input, and an agent gets the changes with its answer. The gate judges each action as it goes out. */
  input?: boolean;
  /** It moves windows, sets the clipboard or launches, also through the gate, and reports its own effect. */
  desktop?: boolean;
  /** It changes ccdesk's own things: screens, recordings, icons. */
  state?: string;
  /** It changes the person's own files or settings. */
  setUp?: string;
  /** It changes nothing, but is for the person alone. */
  personOnly?: string;
  liftsStop?: boolean;
  /** The running screens whose apps it ends or joins. */
  screens?: string[];
  /** The command lines that it runs without the gate. */
  programs?: string[][];
  /** What of the person's it hands to a private screen's apps, each like "your home folder". */
  shares?: string[];
  /** The screen that it shows without the redacted view. */
  rawPixels?: string;
  /** The name of a secret that it will type. */
  secret?: string;
}

/** Whether the guards that are meant for agents hold for this caller. */
export function isGuardedAsAgent(caller: Caller, config: Config): boolean {
  return caller.kind === "agent" || config.guards.allCallers && !caller.isPerson;
}

export function readOnlyError({ via }: Caller, what: string): DeskError {
  const hint = via === "mcp"
    ? "Ask the person to do it, or to start the server without --read-only."
    : "Leave out --read-only.";
  return new DeskError("denied", `Cannot ${what}: ccdesk is read-only here`, { hint });
}

function notForAgents(what: string): DeskError {
  return new DeskError("denied", `An agent cannot ${what}`, { hint: "Ask the person to do it." });
}

async function refusalForAgent(touched: Touched, caller: Caller, config: Config): Promise<DeskError | undefined> {
  const { screens = [], programs = [], rawPixels, secret } = touched;
  if (secret) return notForAgents(`type the secret ${secret}`);
  if (rawPixels && caller.readOnly) return readOnlyError(caller, "show a screen with its forbidden windows");
  if (screens.length + programs.length === 0) return undefined;
  const halt = stoppedError() ?? screens.map((screen) => heldError(screen, false)).find(Boolean);
  if (halt || programs.length === 0) return halt;
  const [{ resolveApp }, { launchRefusal }] = await Promise.all([
    import("../backends/apps/resolve.ts"),
    import("./guards/launching.ts"),
  ]);
  return programs.map((command) => launchRefusal(resolveApp(null, { command }, { env: {} }), config, true)).find(
    Boolean,
  );
}

function questionAbout({ shares = [], rawPixels }: Touched): string | undefined {
  if (rawPixels) return `let a VNC viewer see the screen ${quote(rawPixels)}, forbidden windows too`;
  return shares.length > 0 ? `give a private screen's apps ${shares.join(" and ")}` : undefined;
}

/** Returns when the call may go on, after asking a person if need be. */
export async function permit(touched: Touched, call: Call, signal: AbortSignal): Promise<void> {
  const { caller } = call;
  call.mayAct ||= Boolean(touched.input || touched.desktop);
  const change = touched.setUp ?? touched.state ?? (touched.liftsStop && "lift STOP");
  if (change && caller.readOnly) throw readOnlyError(caller, change);
  // Not under all_callers, which would shut the person out of their own set-up.
  const reserved = touched.setUp ?? touched.personOnly ?? (touched.liftsStop && stopInForce() && "lift STOP");
  if (reserved && caller.kind === "agent") throw notForAgents(reserved);

  const { screens, programs, shares, rawPixels, secret } = touched;
  if (![screens, programs, shares, rawPixels, secret].some((part) => part?.length)) return;
  // A broken config must not keep a script from stopping its screen.
  const config = await (caller.kind === "agent" ? loadConfig() : loadConfig().catch(() => DEFAULT_CONFIG));
  if (!isGuardedAsAgent(caller, config)) return;
  const refusal = await refusalForAgent(touched, caller, config);
  if (refusal) throw refusal;
  const question = questionAbout(touched);
  if (question === undefined) return;
  await (await import("./person/approval.ts")).requireApproval(call, question, Infinity, signal);
  // The person may have pressed STOP, or taken the screen over, while they were being asked.
  const since = await refusalForAgent(touched, caller, config);
  if (since) throw since;
}
