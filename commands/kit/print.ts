// A call's outcome on stdout and stderr.
import { DeskError, messageOf, orNothing } from "../../backends/errors.ts";
import { oneLine } from "../../backends/text.ts";
import type { Reply } from "./define.ts";

/** Whoever reads stdout has had enough, as `head` does. */
export class PipeClosed extends DeskError {
  constructor() {
    super("interrupted", "The reader closed the pipe");
  }
}

export function writeAll(stream: { writeSync(bytes: Uint8Array): number }, output: Uint8Array | string): void {
  let bytes = typeof output === "string" ? new TextEncoder().encode(output) : output;
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(stream.writeSync(bytes));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) throw new PipeClosed();
      if (error instanceof Deno.errors.WouldBlock) continue;
      throw new DeskError("unavailable", `The output cannot be written: ${messageOf(error)}`, {
        hint: "Free some space, or send it elsewhere. What the call did has been done.",
      });
    }
  }
}

/** The call is over, so a reader that has gone changes nothing. */
function printLine(stream: Parameters<typeof writeAll>[0], line: string): void {
  try {
    if (line !== "") writeAll(stream, `${line}\n`);
  } catch (error) {
    if (!(error instanceof PipeClosed)) throw error;
  }
}

/** Words on stderr that cannot be written must change neither a call nor its status. */
export function printAside(line: string): void {
  try {
    printLine(Deno.stderr, line);
  } catch { /* There is nowhere left to say so. */ }
}

/** JSON leaves these as they are, and a terminal acts on them. */
function printJson(value: unknown): void {
  printLine(Deno.stdout, oneLine(JSON.stringify(value)));
}

export function printError(error: DeskError, json: boolean): void {
  const { code, name, message, hint, details, report } = error;
  if (json) printJson({ error: { code, name, message, hint }, ...details, report: report || undefined });
  else {
    const label = Deno.stderr.isTerminal() && !Deno.noColor ? "\x1b[31mccdesk:\x1b[0m" : "ccdesk:";
    printAside(`${label} ${[message, hint, report].filter(Boolean).join("\n").split("\n").map(oneLine).join("\n")}`);
  }
  if (error.cause instanceof Error && Deno.env.get("CCDESK_DEBUG")) printAside(error.cause.stack ?? "");
}

/** On stderr, with no line break after it. */
export function prompt(text: string): void {
  orNothing(() => writeAll(Deno.stderr, text));
}

/** A command that wrote to stdout itself, such as a picture for `-`, has it to itself. */
export function printReply(
  { data, text, exact }: Pick<Reply, "data" | "text" | "exact">,
  { json, wroteOutput }: { json: boolean; wroteOutput: boolean },
): void {
  if (json) return void (wroteOutput || printJson(data));
  if (exact !== undefined && !Deno.stdout.isTerminal()) writeAll(Deno.stdout, exact);
  else printLine(wroteOutput ? Deno.stderr : Deno.stdout, text);
  for (const note of data.notes as string[] | undefined ?? []) printAside(`Note: ${oneLine(note)}`);
}
