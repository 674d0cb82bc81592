// What follows a call from its start to its answer. The dispatcher tells each listener, and knows none of them.
import type { DeskError } from "../../backends/errors.ts";
import type { ActionListener, Call } from "../../safety/call.ts";
import type { Desk } from "../../safety/types.ts";
import type { Command, Context, Reply } from "./define.ts";

/** One call of a command, or one step of another's. */
export interface Run {
  command: Command;
  args: Record<string, unknown>;
  call: Call;
  context: Context;
  listeners: Listener[];
  parent?: Run;
  /** What the command has read from stdin or a file. */
  piped?: Uint8Array;
}

/** What a listener adds to an answer: lines after its text, and fields beside its own. */
export type Report = Pick<Reply, "text" | "data">;

/** A call's start and its actions go to the listeners in their order, and its end in the reverse. */
export interface Listener extends ActionListener, Partial<Disposable> {
  /** The call has reached its own desktop. */
  opened?(desk: Desk): void | Promise<void>;
  /** `reports` are those of the listeners that have had their turn. */
  done?(answer: Report & Pick<Reply, "exitCode">, reports: Report[]): Promise<Report | undefined>;
  /** Gives the error again, perhaps with more said about it. */
  failed?(error: DeskError): Promise<DeskError>;
}

/** Makes a call's listener, or none for a call that is of no interest. */
export type Listen = (run: Run) => Listener | undefined | Promise<Listener | undefined>;
