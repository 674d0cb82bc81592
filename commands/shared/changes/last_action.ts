// The screen as it was before the last action. An app often reacts before a later call can start to watch.
import { concat } from "@std/bytes/concat";
import { orNothing } from "../../../backends/errors.ts";
import { ifThere, writeAtomic } from "../../../backends/os/files.ts";
import type { Box } from "../../../backends/types.ts";
import { readLastAction } from "../../../safety/desktop/last_action.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import type { Run } from "../../kit/listener.ts";
import { ScreenBefore } from "./screen_before.ts";
import type { Frame } from "./screen_change.ts";

const VERSION = 1;
/** After this long, what differs has little to do with the action. */
const RECENT_MS = 300_000;

/** The first line of the file. The packed pixels follow it. */
interface Header {
  version: number;
  /** Tells which action the frame came before. */
  actionAt: number;
  box: Box;
}

/** Notes that a frame is the one from before that action. */
type Keep = (actionAt: number) => void;

/** A server keeps its one frame in memory, since its own next call is the one that will ask. */
let held: { stateDir: string; actionAt: number; frame: Frame } | undefined;

/** When any caller last acted on this desktop, if that was in the last five minutes. */
export function lastActionAt(desk: Desk): number | undefined {
  const at = readLastAction(desk.address.stateDir)?.at;
  return at !== undefined && Date.now() - at < RECENT_MS ? at : undefined;
}

function write(desk: Desk, header: Omit<Header, "version">, runs: Uint8Array): void {
  const line = new TextEncoder().encode(`${JSON.stringify({ version: VERSION, ...header })}\n`);
  // The action was sent, and a full disk must not make it look failed. `wait-change` will say that it cannot tell.
  orNothing(() => writeAtomic(`${desk.address.stateDir}/before-action`, concat([line, runs])));
}

export async function keeperOf(context: Context, desk: Desk, frame: Frame): Promise<Keep> {
  if (context.caller.via === "mcp") return (actionAt) => held = { stateDir: desk.address.stateDir, actionAt, frame };
  const { packRuns } = await import("../../../backends/vision/runs.ts");
  return (actionAt) => write(desk, { actionAt, box: frame.box }, packRuns(frame.pixels));
}

function read(desk: Desk): { header: Header; runs: Uint8Array } | undefined {
  const content = ifThere(() => Deno.readFileSync(`${desk.address.stateDir}/before-action`)) ?? new Uint8Array();
  const end = content.indexOf(0x0a);
  const header = orNothing((): Header => JSON.parse(new TextDecoder().decode(content.subarray(0, end))));
  return header && { header, runs: content.subarray(end + 1) };
}

/** Undefined when the screen was not kept before that action. */
export async function frameBefore(desk: Desk, actionAt: number): Promise<Frame | undefined> {
  if (held?.stateDir === desk.address.stateDir && held.actionAt === actionAt) return held.frame;
  const kept = read(desk);
  if (kept?.header.version === VERSION && kept.header.actionAt === actionAt) {
    const pixels = (await import("../../../backends/vision/runs.ts")).unpackRuns(kept.runs, kept.header.box);
    return pixels && { box: kept.header.box, pixels };
  }
  const { at, screenCopy } = readLastAction(desk.address.stateDir) ?? {};
  const pixels = screenCopy && at === actionAt
    ? await desk.readScreenCopy(screenCopy.stamp, screenCopy.box)
    : undefined;
  return screenCopy && pixels && { box: screenCopy.box, pixels };
}

/**
 * Call before a command acts, and dispose of it afterwards: `wait-change` then counts from this moment.
 * `taken` saves a picture where the screen is being watched anyway.
 */
export async function rememberScreen(
  { context, call }: Run,
  desk: Desk,
  taken?: ScreenBefore,
): Promise<Disposable | undefined> {
  const { box, stamp, frame } = taken ?? await ScreenBefore.take(desk);
  if (!frame) return void (call.screenCopy = stamp === undefined ? undefined : { stamp, box });
  const [earlierAt, keep] = [lastActionAt(desk), await keeperOf(context, desk, frame)];
  return {
    [Symbol.dispose](): void {
      const actionAt = lastActionAt(desk);
      if (actionAt !== undefined && actionAt !== earlierAt) keep(actionAt);
    },
  };
}
