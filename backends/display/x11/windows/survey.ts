import type { Box } from "../../../geometry.ts";
import type { Connection } from "../connection.ts";
import { decodeUtf8 } from "../encodings.ts";
import * as core from "../requests.ts";
import { Body, type Packet, type Query, query, unlessGone } from "../wire.ts";
import { type Atoms, windowAtoms } from "./atoms.ts";

/** A running window manager that follows EWMH. */
export interface Manager {
  name: string;
  /** A window of its own. */
  window: number;
}

/** The facts about the whole desktop that every question about windows starts from. Good for one question. */
export interface Survey {
  x11: Connection;
  signal: AbortSignal;
  atoms: Atoms;
  screen: Box;
  manager: Manager | null;
  /** The windows that the manager lists. */
  listed: Set<number>;
  /** The window that has the focus, often one inside an app's; 0 for none. */
  focus: number;
  isButtonDown: boolean;
  /** By the base of each client's ids. Empty where the server's pids are not this machine's. */
  pids: Map<number, number>;
  /** To call before a window is read, unless all that is read is the place and state of a child of the root. */
  follow(window: number): void;
}

const BUTTONS_MASK = 0x1f00;
const LIST_BYTES = 2 ** 20;

export async function readFocus(x11: Connection, signal: AbortSignal): Promise<Pick<Survey, "focus" | "isButtonDown">> {
  const [focus, pointer] = await Promise.all([
    x11.ask(core.getInputFocus(), signal),
    x11.ask(core.queryPointer(x11.root), signal),
  ]);
  return {
    focus: focus === core.POINTER_ROOT || focus === x11.root ? pointer.child : focus,
    isButtonDown: (pointer.mask & BUTTONS_MASK) !== 0,
  };
}

/** Two round trips, and one more the first time. */
export async function takeSurvey(
  x11: Connection,
  signal: AbortSignal,
  follow: Survey["follow"] = () => {},
): Promise<Survey> {
  const [atoms, resource] = await Promise.all([windowAtoms(x11, signal), x11.extension("X-Resource", signal)]);
  const [{ width, height }, check, list, focus, pids] = await Promise.all([
    x11.ask(core.getGeometry(x11.root), signal),
    x11.ask(core.getProperty(x11.root, atoms._NET_SUPPORTING_WM_CHECK), signal),
    x11.ask(core.getProperty(x11.root, atoms._NET_CLIENT_LIST, LIST_BYTES), signal),
    readFocus(x11, signal),
    // Before version 1.2 the extension has no such request.
    resource && x11.ask(queryClientPids(resource.opcode), signal).catch(() => null),
  ]);
  if (check.numbers[0]) follow(check.numbers[0]);
  const manager = await readManager(x11, atoms, check.numbers[0], signal);
  return {
    x11,
    signal,
    atoms,
    screen: { x: 0, y: 0, width, height },
    manager,
    listed: new Set(manager ? list.numbers : []),
    ...focus,
    follow,
    // Over ssh or from a container the server counts other processes, and then has this one's number wrong too.
    pids: pids?.get(x11.setup.idBase) === Deno.pid ? pids : new Map(),
  };
}

export function decodeClientPids(reply: Packet): Map<number, number> {
  const pids = new Map<number, number>();
  for (let left = reply.u32(8), at = 32; left > 0; left--, at += 12 + reply.u32(at + 8)) {
    if (reply.u32(at + 8) === 4) pids.set(reply.u32(at), reply.u32(at + 12));
  }
  return pids;
}

function queryClientPids(opcode: number): Query<Map<number, number>> {
  const [everyClient, pid] = [0, 2];
  return query("XResQueryClientIds", opcode, 4, new Body().u32(1, everyClient, pid), decodeClientPids);
}

/** A manager that was killed leaves its properties on the root, but its window goes. */
async function readManager(
  x11: Connection,
  atoms: Atoms,
  window: number | undefined,
  signal: AbortSignal,
): Promise<Manager | null> {
  if (!window) return null;
  const [check, name] = await Promise.all([atoms._NET_SUPPORTING_WM_CHECK, atoms._NET_WM_NAME].map((property) => {
    return unlessGone(x11.ask(core.getProperty(window, property), signal));
  }));
  return name && check?.numbers[0] === window ? { window, name: decodeUtf8(name.bytes).replace(/\0.*/s, "") } : null;
}

export function readProperty(
  { x11, signal, follow }: Survey,
  window: number,
  property: number,
): Promise<core.Property> {
  follow(window);
  return x11.ask(core.getProperty(window, property), signal);
}

/** Equal for all the windows that one connection made. */
export function clientOf({ x11 }: Survey, window: number): number {
  return (window & ~x11.setup.idMask) >>> 0;
}

/** The window and its ancestors, up to the root's child: its frame, where the manager has given it one. */
export async function ancestry({ x11, signal, follow }: Survey, window: number): Promise<number[]> {
  const chain: number[] = [];
  for (let at = window; at !== x11.root && at !== 0; at = (await x11.ask(core.queryTree(at), signal)).parent) {
    follow(at);
    chain.push(at);
  }
  return chain;
}

const MAX_FRAME_DEPTH = 3;

/** The app's window in a child of the root: that child itself, unless it is a frame. */
export async function appWindowIn(survey: Survey, top: number): Promise<number> {
  const { x11, signal, atoms, listed } = survey;
  let level = [top];
  for (let depth = 0; depth <= MAX_FRAME_DEPTH && level.length > 0; depth++) {
    const known = level.findLast((window) => listed.has(window));
    if (known) return known;
    // Panels, and all windows under a manager older than EWMH, are marked but not listed.
    const nodes = await Promise.all(level.map((window) => {
      return unlessGone(
        Promise.all([readProperty(survey, window, atoms.WM_STATE), x11.ask(core.queryTree(window), signal)]),
      );
    }));
    const marked = level.findLast((_, index) => nodes[index]?.[0].type);
    if (marked) return marked;
    level = nodes.flatMap((node) => node?.[1].children ?? []);
  }
  return top;
}

/** The app's window that has the focus, or null. */
export async function focusedAppWindow(survey: Survey): Promise<number | null> {
  const { focus, listed } = survey;
  if (focus === core.NO_FOCUS) return null;
  if (listed.has(focus)) return focus;
  const chain = await ancestry(survey, focus);
  return chain.find((window) => listed.has(window)) ?? await appWindowIn(survey, chain[chain.length - 1]);
}
