// How every ccdesk process knows the drawn cursors, its own and other agents'.
import type { Connection } from "../connection.ts";
import { getProperty, getSelectionOwner } from "../requests.ts";
import { unlessGone } from "../wire.ts";

/** On the root window: the cursors' windows. One whose agent was killed stays listed until the next cursor comes. */
export const CURSOR_LIST = "_CCDESK_CURSORS";
/** On a cursor's window: a `CursorMark`. */
export const CURSOR_MARK = "_CCDESK_CURSOR";
/** A cursor's window is this far into its client's ids, so that an event about one is told with no round trip. */
const ID_OFFSET = 0x3cc5e;

export interface CursorMark {
  /** A hidden window that holds the root's background where the cursor is, or 0 under a compositor. */
  backdrop: number;
  /** The only two pixel values that it is drawn in. */
  pixels: number[];
  /** Where it was before its last move. A compositor shows it there a frame longer. */
  earlier: { x: number; y: number };
}

export function cursorId({ setup }: Connection): number {
  return setup.idBase + (ID_OFFSET & setup.idMask);
}

export function mayBeCursor({ setup }: Connection, window: number): boolean {
  return (window & setup.idMask) === (ID_OFFSET & setup.idMask);
}

export function encodeMark({ backdrop, pixels, earlier }: CursorMark): number[] {
  return [backdrop, ...pixels, earlier.x, earlier.y];
}

/** Undefined for any other window, and for one that has gone. */
export async function readMark(x11: Connection, window: number, signal: AbortSignal): Promise<CursorMark | undefined> {
  const atoms = await x11.atoms([CURSOR_MARK], signal);
  const numbers = (await unlessGone(x11.ask(getProperty(window, atoms[CURSOR_MARK]), signal)))?.numbers;
  if (numbers?.length !== 5) return undefined;
  return { backdrop: numbers[0], pixels: numbers.slice(1, 3), earlier: { x: numbers[3] | 0, y: numbers[4] | 0 } };
}

/** The look itself is sent at once, so it shares a round trip with the requests around it. */
export async function cursorLister(x11: Connection, signal: AbortSignal): Promise<() => Promise<number[]>> {
  const atoms = await x11.atoms([CURSOR_LIST], signal);
  return async () => (await x11.ask(getProperty(x11.root, atoms[CURSOR_LIST]), signal)).numbers;
}

export async function isComposited(x11: Connection, signal: AbortSignal): Promise<boolean> {
  const { _NET_WM_CM_S0 } = await x11.atoms(["_NET_WM_CM_S0"], signal);
  return await x11.ask(getSelectionOwner(_NET_WM_CM_S0), signal) !== 0;
}
