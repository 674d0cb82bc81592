// Notices when an app that a flow has launched comes to a bad end.
import { basename } from "@std/path/posix";
import { DeskError } from "../../backends/errors.ts";
import { logTail } from "../../backends/os/logs.ts";
import { sleep } from "../../backends/os/wait.ts";
import { oneLine, quote } from "../../backends/text.ts";
import type { ResolvedApp, StartedApp } from "../../backends/types.ts";

const SIGNALLED = 128;
/** What `window kill` and a flow's own `shell` end an app with. */
const ASKED_TO_END = [130, 137, 143];

const TOLD_WITHIN_MS = 100;

export class Crashes {
  readonly #crashed = new AbortController();
  readonly signal: AbortSignal = this.#crashed.signal;
  /** While a step ends an app or waits for its window to go, and just before and after. A dialog says Cancel with status 1. */
  isEndExpected = false;
  #ended: DeskError | undefined;

  readonly watch = ({ program }: ResolvedApp, { exited, log, pid }: StartedApp): void => {
    exited.then((status) => {
      if (status === 0) return;
      const output = logTail(log);
      const how = status > SIGNALLED
        ? `crashed with signal ${status - SIGNALLED} (status ${status})`
        : `exited with status ${status}`;
      this.#ended = new DeskError("no_effect", `The app ${quote(basename(program))} ${how}`, {
        report: output && `Its last output:\n${output.split("\n").map((line) => `  ${oneLine(line)}`).join("\n")}`,
        details: { app: { pid, status, stderr: output } },
      });
      const isFault = status > SIGNALLED && !ASKED_TO_END.includes(status);
      if (isFault || !this.isEndExpected) this.#crashed.abort(this.#ended);
    });
  };

  /** A step may fail for the lack of a window a moment before its app's end is told. */
  async explain(error: DeskError): Promise<DeskError> {
    await sleep(TOLD_WITHIN_MS, this.signal).catch(() => {});
    const ended = this.#ended;
    if (!ended || error.message.includes(ended.message) || "stderr" in error.details) return error;
    return ended.with({ message: `${ended.message}, and ${error.message}` });
  }
}
