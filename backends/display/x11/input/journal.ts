// The server keeps a fake key down, and a changed keymap, after its client has died. So whatever lasts longer than one
// write is noted in a file first, and the next call undoes what is still noted there.
import { readState, removeIfThere, writeState } from "../../../os/files.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Connection } from "../connection.ts";
import type { KeySymbols, LockChange } from "./xkb.ts";
import { fakeInput } from "./xtest.ts";

const VERSION = 1;

/** None holds typed text, which may be a secret. */
export type Debt =
  | { kind: "keys"; keys: number[]; locks: LockChange | null }
  | { kind: "button"; button: number }
  | { kind: "keymap"; originals: [keycode: number, KeySymbols][] };

export class Journal {
  readonly #path: string;

  constructor(private readonly x11: Connection, stateDir: string) {
    this.#path = `${stateDir}/input-journal.json`;
  }

  /** Call it before making the change. Disposal undoes the change, also after an abort. */
  owe(debt: Debt): AsyncDisposable {
    const earlier = this.#read();
    this.#write([...earlier, debt]);
    return {
      [Symbol.asyncDispose]: async () => {
        await this.#undo(debt, NEVER_ABORTED);
        this.#write(this.#read().filter((other) => JSON.stringify(other) !== JSON.stringify(debt)));
      },
    };
  }

  /** The caller holds the seat, so whoever wrote what is there has died or given up. */
  async mend(signal: AbortSignal): Promise<void> {
    const debts = this.#read();
    if (debts.length === 0) return;
    for (const debt of debts.reverse()) await this.#undo(debt, signal);
    this.#write([]);
  }

  #read(): Debt[] {
    const state = readState<{ version: number; debts: Debt[] } | null>(this.#path);
    return state?.version === VERSION ? state.debts : [];
  }

  #write(debts: Debt[]): void {
    if (debts.length === 0) removeIfThere(this.#path);
    else writeState(this.#path, { version: VERSION, debts });
  }

  async #undo(debt: Debt, signal: AbortSignal): Promise<void> {
    const { x11 } = this;
    if (debt.kind === "keymap") return await (await import("./spare_keys.ts")).giveBack(x11, debt.originals, signal);
    const fake = await fakeInput(x11, signal);
    if (debt.kind === "button") return await x11.run([fake.button(debt.button, false)], signal);
    await x11.run(debt.keys.map((keycode) => fake.key(keycode, false)), signal);
    if (!debt.locks) return;
    const xkb = await (await import("./xkb.ts")).Xkb.open(x11, signal);
    await x11.run([xkb.setLocks(debt.locks)], signal);
  }
}
