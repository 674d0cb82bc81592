const MOST_BYTES = 2 ** 20;

/** Lines on their way to a reader who may be slow. What does not fit is counted, and told in its place. */
export class Backlog {
  #waiting: string[] = [];
  #bytes = 0;
  #missed = 0;
  #isWriting = false;
  /** Settles when all that was added has gone out, or cannot. */
  written: Promise<void> = Promise.resolve();

  constructor(
    private readonly write: (text: string) => Promise<void>,
    private readonly lineForMissed: (count: number) => string,
    private readonly onBroken: () => void,
  ) {}

  add(line: string): void {
    if (this.#missed > 0 || this.#bytes > MOST_BYTES) return void this.#missed++;
    this.#waiting.push(line);
    this.#bytes += line.length;
    if (!this.#isWriting) this.written = this.#drain().catch(this.onBroken);
  }

  async #drain(): Promise<void> {
    this.#isWriting = true;
    while (this.#waiting.length > 0) {
      const lines = [...this.#waiting, ...this.#missed > 0 ? [this.lineForMissed(this.#missed)] : []];
      [this.#waiting, this.#bytes, this.#missed] = [[], 0, 0];
      await this.write(`${lines.join("\n")}\n`);
    }
    this.#isWriting = false;
  }
}
