// A line for each test that has ended and, on a terminal, one below them for each that is running.
import { oneLine, shorten } from "../../backends/text.ts";
import { printAside, prompt } from "../kit/print.ts";
import type { Result } from "./results.ts";

const COLOURS = { passed: 32, flaky: 33, failed: 31 };

export class Display {
  readonly #running = new Map<object, string>();
  readonly #isLive = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  #drawn = 0;

  running(test: { name: string }, step: string): void {
    this.#running.set(test, `…      ${test.name}  ${step}`);
    this.#redraw();
  }

  ended(test: object, { status, name, durationMs }: Result): void {
    this.#running.delete(test);
    const word = this.#isLive && !Deno.noColor
      ? `\x1b[${COLOURS[status]}m${status.padEnd(6)}\x1b[0m`
      : status.padEnd(6);
    this.#redraw(`${word} ${oneLine(name)} (${(durationMs / 1000).toFixed(1)} s)`);
  }

  #redraw(lasting?: string): void {
    if (this.#drawn > 0) prompt(`\x1b[${this.#drawn}F\x1b[J`);
    if (lasting) printAside(lasting);
    if (!this.#isLive) return;
    // Wrapping is off meanwhile, so that each takes one row.
    const lines = [...this.#running.values()].map((line) => `${oneLine(shorten(line, 200))}\n`);
    prompt(`\x1b[?7l${lines.join("")}\x1b[?7h`);
    this.#drawn = lines.length;
  }
}
