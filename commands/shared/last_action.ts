// The screen as it was before the last action. An app often reacts before a later call can start to watch.
import { readState, writeAtomic } from "../../backends/os/files.ts";
import { packRuns, unpackRuns } from "../../backends/vision/runs.ts";
import type { Box } from "../../backends/types.ts";
import type { Desk } from "../../safety/types.ts";
import type { Context } from "../kit/define.ts";
import type { Frame } from "./screen_change.ts";

const VERSION = 1;
/** After this long, what differs has little to do with the action. */
const RECENT_MS = 300_000;

interface Header {
  version: number;
  /** Tells which action the frame came before. */
  actionAt: number;
  box: Box;
}

/** A server keeps its one frame in memory, since its own next call is the one that will ask. */
let held: { stateDir: string; actionAt: number; frame: Frame } | undefined;

/** When any caller last acted on this desktop, if that was in the last five minutes. */
export function lastActionAt(desk: Desk): number | undefined {
  const at = readState<{ at: number }>(`${desk.address.stateDir}/last-action`)?.at;
  return at !== undefined && Date.now() - at < RECENT_MS ? at : undefined;
}

export function keepFrame(context: Context, desk: Desk, actionAt: number, frame: Frame): void {
  const { stateDir } = desk.address;
  if (context.caller.via === "mcp") {
    held = { stateDir, actionAt, frame };
    return;
  }
  const header: Header = { version: VERSION, actionAt, box: frame.box };
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  const runs = packRuns(frame.pixels);
  const content = new Uint8Array(line.length + runs.length);
  content.set(line);
  content.set(runs, line.length);
  writeAtomic(`${stateDir}/before-action`, content);
}

/** Undefined when the screen was not kept before that action. */
export function frameBefore(desk: Desk, actionAt: number): Frame | undefined {
  const { stateDir } = desk.address;
  if (held?.stateDir === stateDir && held.actionAt === actionAt) return held.frame;
  try {
    const content = Deno.readFileSync(`${stateDir}/before-action`);
    const end = content.indexOf(0x0a);
    const header: Header = JSON.parse(new TextDecoder().decode(content.subarray(0, end)));
    if (header.version !== VERSION || header.actionAt !== actionAt) return undefined;
    const pixels = unpackRuns(content.subarray(end + 1), header.box);
    return pixels && { box: header.box, pixels };
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * Call before a command acts, and dispose of it afterwards: `wait-change` then counts from this moment.
 * `frame` saves a capture where the screen is being watched anyway.
 */
export async function rememberScreen(context: Context, desk: Desk, frame?: Frame): Promise<Disposable> {
  const earlierAt = lastActionAt(desk);
  const box = frame?.box ?? { x: 0, y: 0, ...await desk.size() };
  const pixels = frame?.pixels ?? await desk.capture(box);
  return {
    [Symbol.dispose](): void {
      const actionAt = lastActionAt(desk);
      if (actionAt === undefined || actionAt === earlierAt) return;
      try {
        keepFrame(context, desk, actionAt, { box, pixels });
      } catch {
        // The action was sent, and a full disk must not make it look failed. `wait-change` will say that it cannot tell.
      }
    },
  };
}
