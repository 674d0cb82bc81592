// Selections travel through descriptors and need an owner that outlives the call, so wl-clipboard does the work.
import { SECRET_HINT } from "../../clipboard.ts";
import { DeskError } from "../../errors.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram, type RunResult, signalChild } from "../../os/programs.ts";
import { until, withDeadline } from "../../os/wait.ts";
import { oneLine } from "../../text.ts";
import type { Clipboard, Offer, Selection } from "../../types.ts";

export const UTF8_TEXT = "text/plain;charset=utf-8";
/** Best first. */
const TEXT_TYPES = [UTF8_TEXT, "UTF8_STRING", "text/plain", "STRING", "TEXT"];
const [HELPER_LIMIT_MS, OFFER_MS] = [5000, 2000];

export function textTypeAmong(types: string[]): string | undefined {
  return TEXT_TYPES.find((type) => types.includes(type));
}

function flagsFor(selection: Selection): string[] {
  return selection === "primary" ? ["--primary"] : [];
}

export interface SelectionStore {
  types(selection: Selection, signal: AbortSignal): Promise<string[]>;
  read(selection: Selection, type: string, signal: AbortSignal): Promise<Uint8Array>;
  /** Null empties it. Returns once a paste would give the new content. */
  write(selection: Selection, offer: Offer | null, signal: AbortSignal): Promise<void>;
  /** As `write`, for an offer that will be replaced. What it gives tells how often that has been asked for since. */
  lend?(selection: Selection, offer: Offer, signal: AbortSignal): Promise<() => number>;
}

/** The selections through wl-paste and wl-copy. */
export class Selections implements SelectionStore {
  constructor(private readonly env: Record<string, string>) {}

  /** Undefined when the selection is empty. */
  async #paste(selection: Selection, args: string[], signal: AbortSignal): Promise<RunResult | undefined> {
    const program = requireProgram("wl-paste", "Reading the clipboard");
    const options = { signal, env: this.env, limitMs: HELPER_LIMIT_MS };
    const ran = await runProgram(program, [...flagsFor(selection), ...args], options);
    if (ran.code === 0) return ran;
    if (/No selection|Nothing is copied|No suitable type|not available as/i.test(ran.stderr)) return undefined;
    throw new DeskError("unavailable", `Cannot read the ${selection} selection: ${oneLine(ran.stderr.trim())}`, {
      hint: "Run wl-paste by hand on this desktop to see why.",
    });
  }

  async types(selection: Selection, signal: AbortSignal): Promise<string[]> {
    return (await this.#paste(selection, ["--list-types"], signal))?.text.split("\n").filter(Boolean) ?? [];
  }

  async read(selection: Selection, type: string, signal: AbortSignal): Promise<Uint8Array> {
    return (await this.#paste(selection, ["--no-newline", "--type", type], signal))?.stdout ?? new Uint8Array();
  }

  async write(selection: Selection, offer: Offer | null, signal: AbortSignal): Promise<void> {
    await this.#copy([...flagsFor(selection), ...offer ? ["--type", offer.type] : ["--clear"]], offer?.bytes, signal);
    if (offer) await this.#requireOffered(selection, offer, signal);
  }

  /** wl-copy says nothing of a paste, but libwayland's log of its events does. It ends when its offer is replaced. */
  async lend(selection: Selection, offer: Offer, signal: AbortSignal): Promise<() => number> {
    const child = new Deno.Command(requireProgram("wl-copy", "Setting the clipboard"), {
      args: [...flagsFor(selection), "--foreground", "--type", offer.type],
      env: { ...this.env, WAYLAND_DEBUG: "client" },
      clearEnv: true,
      stdin: "piped",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    ReadableStream.from([offer.bytes]).pipeTo(child.stdin).catch(() => {});
    let log = "";
    const keeper = new WritableStream<string>({ write: (text) => void (log += text) });
    child.stderr.pipeThrough(new TextDecoderStream()).pipeTo(keeper).catch(() => {});
    const requests = (): number => log.split(".send(").length - 1;
    try {
      await this.#requireOffered(selection, offer, signal);
      // That check was a request itself.
      const own = await until(() => requests() || undefined, { limitMs: OFFER_MS, signal }) ?? 0;
      return () => requests() - own;
    } catch (error) {
      signalChild(child, "SIGKILL");
      throw error;
    }
  }

  async #requireOffered(selection: Selection, offer: Offer, signal: AbortSignal): Promise<void> {
    // wl-copy's first process can leave before the compositor has heard from its second.
    const isThere = async (): Promise<true | undefined> => {
      const now = await this.read(selection, offer.type, signal);
      return now.length === offer.bytes.length && now.every((byte, at) => byte === offer.bytes[at]) || undefined;
    };
    if (await until(isThere, { limitMs: OFFER_MS, signal })) return;
    throw new DeskError("no_effect", `wl-copy did not take the ${selection} selection`, { hint: "Try again." });
  }

  async #copy(args: string[], bytes: Uint8Array | undefined, signal: AbortSignal): Promise<void> {
    const program = requireProgram("wl-copy", "Setting the clipboard");
    // It stays behind, so it gets no stream that a caller waits on, no folder that could be unmounted, and no Ctrl-C.
    const streams = { stdin: "piped", stdout: "null", stderr: "null" } as const;
    const options = { args, env: this.env, clearEnv: true, cwd: "/", detached: true, ...streams };
    const child = new Deno.Command(program, options).spawn();
    ReadableStream.from(bytes ? [bytes] : []).pipeTo(child.stdin).catch(() => {});
    const hint = "Run wl-copy by hand on this desktop to see why.";
    try {
      const { code } = await withDeadline(child.status, HELPER_LIMIT_MS, signal, () => {
        return new DeskError("timeout", `wl-copy did not finish within ${HELPER_LIMIT_MS / 1000} s`, { hint });
      });
      if (code !== 0) throw new DeskError("unavailable", `wl-copy failed with status ${code}`, { hint });
    } catch (error) {
      signalChild(child, "SIGKILL");
      throw error;
    }
  }
}

export function createClipboard(selections: SelectionStore): Clipboard {
  return {
    offersOneForm: true,
    types: (selection, signal) => selections.types(selection, signal),
    read: (selection, type, signal) => selections.read(selection, type, signal),
    offer: (selection, [first = null], signal) => selections.write(selection, first, signal),
    async get(selection, signal) {
      const types = await selections.types(selection, signal);
      const type = textTypeAmong(types);
      if (type === undefined) return types.length === 0 ? { kind: "empty" } : { kind: "other", types };
      const decoder = new TextDecoder(type === "STRING" ? "latin1" : "utf-8", { ignoreBOM: true });
      const text = decoder.decode(await selections.read(selection, type, signal));
      return text === "" ? { kind: "empty" } : { kind: "text", text, isSecret: types.includes(SECRET_HINT) };
    },
    set: (selection, text, signal) =>
      selections.write(
        selection,
        text === "" ? null : { type: UTF8_TEXT, bytes: new TextEncoder().encode(text) },
        signal,
      ),
  };
}
