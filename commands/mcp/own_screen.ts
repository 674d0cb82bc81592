import { isDeskError } from "../../backends/errors.ts";
import { findScreen } from "../../backends/screens/find.ts";
import type { HeadlessScreen } from "../../backends/screens/headless.ts";
import type { ScreenOptions } from "../../backends/screens/state_file.ts";

/** A headless server's screen: started on first use, and again after a crash. */
export class OwnScreen implements AsyncDisposable {
  #screen: HeadlessScreen | undefined;

  constructor(private readonly options: Partial<ScreenOptions>) {}

  async name(signal: AbortSignal, note: (text: string) => void): Promise<string> {
    try {
      if (this.#screen) return findScreen(this.#screen.name).screen ?? this.#screen.name;
    } catch (error) {
      if (!isDeskError(error, "no_screen")) throw error;
      await this[Symbol.asyncDispose]();
      note("The private screen had crashed, so a new, empty one was started. Launch your apps again.");
    }
    const { startHeadless } = await import("../../backends/screens/headless.ts");
    this.#screen = await startHeadless(this.options, signal);
    return this.#screen.name;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const screen = this.#screen;
    this.#screen = undefined;
    await screen?.[Symbol.asyncDispose]();
  }
}
