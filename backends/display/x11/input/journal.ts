// The server keeps a fake key down, and a changed keymap, after its client has died. So whatever lasts longer than one
// write is noted in a file first, and the next call undoes what is still noted there.
import { readState, removeIfThere, writeState } from "../../../os/files.ts";
import { NEVER_ABORTED, sleep } from "../../../os/wait.ts";
import type { Point } from "../../../types.ts";
import { farFrom, FRAME_MS } from "../../pointer_motion.ts";
import type { Connection } from "../connection.ts";
import { getGeometry, queryPointer } from "../requests.ts";
import type { Seat } from "./seat.ts";
import type { KeySymbols, LockChange } from "./xkb.ts";
import { fakeInput } from "./xtest.ts";

const VERSION = 1;

/** None holds typed text, which may be a secret. */
export type Debt =
  | { kind: "keys"; keys: number[]; locks: LockChange }
  | { kind: "button"; button: number; from?: Point }
  | { kind: "keymap"; originals: [keycode: number, KeySymbols][] };

function pathOf(seat: Seat): string {
  return `${seat.stateDir}/input-journal.json`;
}

function read(seat: Seat): Debt[] {
  const state = readState<{ version: number; debts: Debt[] } | null>(pathOf(seat));
  return state?.version === VERSION ? state.debts : [];
}

function write(seat: Seat, debts: Debt[]): void {
  if (debts.length === 0) removeIfThere(pathOf(seat));
  else writeState(pathOf(seat), { version: VERSION, debts });
}

/** Keys that are no longer marked have been given a new layout by someone else, which stays. */
async function giveBack(x11: Connection, originals: [number, KeySymbols][], signal: AbortSignal): Promise<void> {
  const [{ Xkb }, { isBorrowed }] = await Promise.all([import("./xkb.ts"), import("./layout.ts")]);
  const xkb = await Xkb.open(x11, signal);
  const keymap = await x11.ask(xkb.getKeymap(), signal);
  const marked = new Set(keymap.keys.filter(isBorrowed).map(({ keycode }) => keycode));
  const changes = new Map(originals.filter(([keycode]) => marked.has(keycode)));
  if (changes.size > 0) await x11.run([xkb.setSymbols(keymap, changes)], signal);
}

async function undo(x11: Connection, debt: Debt, signal: AbortSignal): Promise<void> {
  if (debt.kind === "keymap") return await giveBack(x11, debt.originals, signal);
  const fake = await fakeInput(x11, signal);
  if (debt.kind === "button") return await x11.run([fake.button(debt.button, false)], signal);
  await x11.run(debt.keys.map((keycode) => fake.key(keycode, false)), signal);
  const xkb = await (await import("./xkb.ts")).Xkb.open(x11, signal);
  // Under Sticky Keys, a modifier that was held for a click is now latched.
  await x11.run([xkb.setLocks(debt.locks), xkb.clearLatches()], signal);
}

/** Call it before making the change. Disposal undoes the change, also after an abort. */
export function owe(seat: Seat, debt: Debt): AsyncDisposable {
  write(seat, [...read(seat), debt]);
  return {
    async [Symbol.asyncDispose]() {
      await undo(seat.x11, debt, NEVER_ABORTED);
      write(seat, read(seat).filter((other) => JSON.stringify(other) !== JSON.stringify(debt)));
    },
  };
}

/** Before a button that nobody holds any more is let go: a drag goes back to its start, and a press far away. */
async function callOff(x11: Connection, from: Point, signal: AbortSignal): Promise<void> {
  const [fake, { point }, screen] = await Promise.all([
    fakeInput(x11, signal),
    x11.ask(queryPointer(x11.root), signal),
    x11.ask(getGeometry(x11.root), signal),
  ]);
  const isPress = point.x === from.x && point.y === from.y;
  await x11.run([fake.motion(isPress ? farFrom(from, screen) : from)], signal);
  // A toolkit may go by where it last saw the pointer, and looks once a frame.
  await sleep(2 * FRAME_MS, signal);
}

/** The caller holds the seat's lock, so whoever wrote what is there has died or given up. */
export async function mend(seat: Seat, signal: AbortSignal): Promise<void> {
  const debts = read(seat);
  if (debts.length === 0) return;
  for (const debt of debts.reverse()) {
    if (debt.kind === "button" && debt.from) await callOff(seat.x11, debt.from, signal);
    await undo(seat.x11, debt, signal);
  }
  write(seat, []);
}
