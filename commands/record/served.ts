import { removeIfThere } from "../../backends/os/files.ts";
import type { DesktopAddress } from "../../backends/types.ts";
import type { Listener } from "../kit/listener.ts";
import { recordingMarker } from "./marker.ts";
import { beginRecording } from "./control.ts";
import { recordingAt } from "./store.ts";

/** `mcp --record`: a recording that begins with the server's first call on a desktop, and ends with the server. */
export class ServedRecording implements Disposable {
  readonly #held = new DisposableStack();
  readonly #begun = new Set<string>();

  constructor(private readonly say: (text: string) => void) {}

  readonly listener: Listener = { opened: ({ address }) => this.#begin(address) };

  #begin(address: DesktopAddress): void {
    const marker = recordingMarker(address);
    // One that is on already takes this server's calls too.
    if (this.#begun.has(marker) || recordingAt(marker) !== undefined) return;
    const name = beginRecording(address, {}, (folder) => {
      this.#held.use(Deno.openSync(`${folder}/server.lock`, { create: true, write: true, mode: 0o600 })).lockSync(true);
      return `${folder}/server.lock`;
    });
    this.#begun.add(marker);
    this.#held.defer(() => recordingAt(marker) === name ? removeIfThere(marker) : undefined);
    this.say(`Recording ${name}`);
  }

  [Symbol.dispose](): void {
    this.#held.dispose();
  }
}
