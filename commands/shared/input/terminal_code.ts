// How a person proves to be one: by typing a code that was shown on their terminal. It cannot be known in advance, so
// input that was piped or typed ahead does not give it.
import { unlessAborted } from "../../../backends/os/wait.ts";

export function newCode(): string {
  return String(1000 + crypto.getRandomValues(new Uint16Array(1))[0] % 9000);
}

export function hasTerminal(): boolean {
  return Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
}

export async function readTyped(signal: AbortSignal): Promise<string> {
  const buffer = new Uint8Array(64);
  const length = await unlessAborted(Deno.stdin.read(buffer), signal);
  return new TextDecoder().decode(buffer.subarray(0, length ?? 0)).trim();
}
