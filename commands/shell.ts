import { DeskError, orNothing } from "../backends/errors.ts";
import { readEnd, readPart } from "../backends/os/logs.ts";
import { absolutePath } from "../backends/os/paths.ts";
import { until, Wakeup } from "../backends/os/wait.ts";
import { oneLine } from "../backends/text.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { waitOptions } from "./shared/options.ts";

const DEFAULT_LIMIT_MS = 30_000;
const SHOWN_BYTES = 8000;
const MOST_OUTPUT_BYTES = 16 * 2 ** 20;

function sizeOf(log: string): number {
  // It may have gone with its screen.
  return orNothing(() => Deno.statSync(log).size) ?? 0;
}

function cappedOutput(log: string): { output: string; truncated: boolean } {
  const leftOut = sizeOf(log) - SHOWN_BYTES;
  if (leftOut <= 0) return { output: readPart(log, 0, SHOWN_BYTES), truncated: false };
  const gap = `\n[${leftOut} bytes left out; all of it is in ${log}]\n`;
  return { output: readPart(log, 0, SHOWN_BYTES / 2) + gap + readEnd(log, SHOWN_BYTES / 2), truncated: true };
}

function printable(output: string): string {
  return output.trimEnd().split(/\r?\n/).map((line) => line.split("\t").map(oneLine).join("\t")).join("\n");
}

export default defineCommand({
  name: "shell",
  summary: "Run a shell command in a private screen's environment",
  details:
    `It runs under /bin/sh with no stdin, for 30 s by default. Of its stdout and stderr together, the first and ` +
    `last ${SHOWN_BYTES / 2} bytes are shown. What it leaves in the background ends with the screen.`,
  args: {
    command: arg.text("The command line", "COMMAND"),
    cwd: arg.optional(arg.path("Its working folder", "DIR")),
    ...waitOptions,
  },
  positional: ["command"],
  examples: [["ls ~/Downloads"], ["make check", "--timeout", "2m"]],
  touches: { desktop: true },
  tool: { name: "shell", standard: false, listed: { command: "", cwd: "", timeout: "Seconds" } },
  async run({ command, cwd }, context) {
    const desk = await context.desk();
    if (desk.address.screen === null) {
      throw new DeskError("denied", "A shell command runs only on a private screen", {
        hint: "Give --screen NAME, or start the server with --headless.",
      });
    }
    const options = { env: {}, cwd: cwd && absolutePath(cwd) };
    const app = await desk.resolveApp({ command: ["/bin/sh", "-c", command] }, options);
    using started = (await desk.act({ kind: "launch", app, options })).started;
    if (!started) throw new TypeError("The desk launched a command and did not return it");

    const wakeup = new Wakeup();
    let status: number | undefined;
    started.exited.then((code) => (status = code, wakeup.notify()));
    const limitMs = context.waitMs(DEFAULT_LIMIT_MS);
    const isFlooding = (): boolean => sizeOf(started.log) > MOST_OUTPUT_BYTES;
    const waiting = { limitMs, signal: context.signal, wakeup, everyMs: 20 };
    let finished: number | undefined;
    try {
      await until(() => status !== undefined || isFlooding() || undefined, waiting);
      finished = status;
    } finally {
      if (finished === undefined) await started.end();
    }
    const shown = cappedOutput(started.log);
    if (finished !== undefined) return { status: finished, ...shown };
    const why = isFlooding() ? "wrote more than the limit of 16 MiB" : `did not finish within ${limitMs / 1000} s`;
    const said = shown.output && `. Its output:\n${printable(shown.output)}`;
    throw new DeskError(isFlooding() ? "usage" : "timeout", `The command ${why}, and was ended${said}`, {
      hint: "For long work, send its output to a file and put it in the background with &.",
      details: shown,
    });
  },
  text: ({ status, output }) =>
    [printable(output), status !== 0 || !output ? `[exit ${status}]` : ""].filter(Boolean).join("\n"),
  exitCode: ({ status }) => status,
});
