// The questions that wait for the person. Their history is kept in the audit log.
import { decodeBase64 } from "@std/encoding/base64";
import { DeskError } from "../../backends/errors.ts";
import { recordsBackwards } from "../../safety/audit/reader.ts";
import type { PanelQuestion } from "../../safety/person/panel_link.ts";
import type { Calls } from "./calls.ts";
import { type Answer, type Answered, APPROVAL_COMMAND, type Pending } from "./protocol.ts";

const HISTORY_LENGTH = 100;
/** How far back into the log a new panel looks for its history. */
const SEARCHED_RECORDS = 20_000;
/** The asker's clock began a little before the question came. */
const EARLY_MS = 1500;

interface Open {
  pending: Pending;
  png: string | undefined;
  settle(answer: Answer): void;
}

function readHistory(logPath: string): Answered[] {
  try {
    const approvals = recordsBackwards(logPath).take(SEARCHED_RECORDS).filter(({ command }) =>
      command === APPROVAL_COMMAND
    );
    return approvals.take(HISTORY_LENGTH).map(({ time, screen, arguments: args }, index) => {
      return { ...args, id: `earlier-${index}`, time, screen } as Answered;
    }).toArray();
  } catch {
    // STOP must be at hand even so, and the Activity page says what is wrong with the log.
    return [];
  }
}

export class Questions implements Disposable {
  history: Answered[];
  #hasEnded = false;
  readonly #open = new Map<string, Open>();

  constructor(private readonly calls: Calls, private readonly onChange: () => void) {
    this.history = readHistory(calls.logPath);
  }

  /** Oldest first. */
  get pending(): Pending[] {
    return [...this.#open.values()].map(({ pending }) => pending);
  }

  /** `gone` settles when the asker hangs up: it has run out of time, was ended, or got its answer elsewhere. */
  async ask(
    { agent, screen, what, press, window, picture, limitMs }: PanelQuestion,
    gone: Promise<unknown>,
  ): Promise<Answer> {
    const asked = { id: crypto.randomUUID(), agent, screen, what, press, window };
    const expiresAt = Date.now() + limitMs;
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const settle = (answer: Answer): void => {
      if (!this.#open.delete(asked.id)) return;
      const isAnswered = answer === "allowed" || answer === "denied";
      const caller = isAnswered ? this.calls.caller : { ...this.calls.caller, isPerson: false, name: agent };
      const entry = this.calls.entry("approval", screen, { agent, what, press, window, answer }, caller);
      entry.finish(answer === "allowed" ? answer : new DeskError("denied", answer));
      this.history = [{ ...asked, time: new Date().toISOString(), answer }, ...this.history].slice(0, HISTORY_LENGTH);
      this.onChange();
      if (!this.#hasEnded) resolve(answer);
    };
    this.#open.set(asked.id, {
      pending: {
        ...asked,
        expiresAt,
        picture: picture && { width: picture.width, height: picture.height, mark: picture.mark },
      },
      png: picture?.png,
      settle,
    });
    this.onChange();
    gone.then(() => settle(Date.now() > expiresAt - EARLY_MS ? "expired" : "withdrawn"));
    return await promise;
  }

  pictureOf(id: string): Uint8Array | undefined {
    const png = this.#open.get(id)?.png;
    return png === undefined ? undefined : decodeBase64(png);
  }

  async answer(id: string, isAllowed: boolean): Promise<void> {
    if (isAllowed) await this.calls.permit({ state: "allow an action" });
    const open = this.#open.get(id);
    if (!open) throw new DeskError("stale", "That question is no longer open");
    open.settle(isAllowed ? "allowed" : "denied");
  }

  /** A question about a screen ends with that screen. */
  withdrawUnless(isThere: (screen: string | null) => boolean): void {
    for (const { pending, settle } of this.#open.values()) if (!isThere(pending.screen)) settle("withdrawn");
  }

  /** Their askers hear only that the panel has gone, and may yet get an answer from their clients. */
  [Symbol.dispose](): void {
    this.#hasEnded = true;
    this.withdrawUnless(() => false);
  }

  endAll(answer: "denied" | "withdrawn"): void {
    for (const { settle } of this.#open.values()) settle(answer);
  }
}
