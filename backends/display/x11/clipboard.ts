import { SECRET_HINT } from "../../clipboard.ts";
import { DeskError } from "../../errors.ts";
import { requireProgram } from "../../os/packages.ts";
import { findProgram, signalChild } from "../../os/programs.ts";
import { selfCommand } from "../../os/self.ts";
import { until, withDeadline } from "../../os/wait.ts";
import type { Clipboard, ClipboardContent, Offer, Selection } from "../../types.ts";
import type { Connection } from "./connection.ts";
import { decodeCompoundText, decodeString, decodeUtf8 } from "./encodings.ts";
import { getAtomName, getSelectionOwner, type Property } from "./requests.ts";
import { readSelection } from "./selection.ts";

/** The forms that text comes in, best first. */
const TEXT_FORMS = [
  "UTF8_STRING",
  "text/plain;charset=utf-8",
  "COMPOUND_TEXT",
  "STRING",
  "text/plain",
  "TEXT",
] as const;
/** Offered by most owners, but about the selection and not its content. */
const HOUSEKEEPING = [
  "TARGETS",
  "TIMESTAMP",
  "MULTIPLE",
  "SAVE_TARGETS",
  "DELETE",
  "INCR",
  "INSERT_PROPERTY",
  "INSERT_SELECTION",
];
const ATOM_NAMES = ["CLIPBOARD", "PRIMARY", "TARGETS", SECRET_HINT, ...TEXT_FORMS] as const;
const SELECTION_ATOMS = { clipboard: "CLIPBOARD", primary: "PRIMARY" } as const;

/** Past this xclip sends in pieces, to one reader at a time: one that stops halfway blocks all others for good. */
const XCLIP_ONE_PIECE_BYTES = 1_000_000;
const HELPER_LIMIT_MS = 5000;

export function createClipboard(x11: Connection, env: Record<string, string>): Clipboard {
  const atomOf = async (name: string, signal: AbortSignal): Promise<number> => (await x11.atoms([name], signal))[name];
  const read = async (selection: Selection, type: string, signal: AbortSignal): Promise<Property | null> =>
    readSelection(x11, await atomOf(SELECTION_ATOMS[selection], signal), await atomOf(type, signal), signal);
  return {
    offersOneForm: false,
    types: async (selection, signal) => namesOf(x11, (await read(selection, "TARGETS", signal))?.numbers ?? [], signal),
    read: async (selection, type, signal) => (await read(selection, type, signal))?.bytes ?? new Uint8Array(),
    async offer(selection, offers, signal) {
      if (offers.length > 0) return await startOwnOwner(selection, offers, env, signal);
      const { setSelectionOwner } = await import("./selection_owner.ts");
      await x11.run([setSelectionOwner(await atomOf(SELECTION_ATOMS[selection], signal), 0)], signal);
    },
    get: (selection, signal) => readText(x11, selection, signal),
    async set(selection, text, signal) {
      // This also makes the atom UTF8_STRING, without which xsel offers only Latin-1.
      const atoms = await x11.atoms(ATOM_NAMES, signal);
      const owner = (): Promise<number> => x11.ask(getSelectionOwner(atoms[SELECTION_ATOMS[selection]]), signal);
      const before = await owner();
      const program = await startOwner(selection, new TextEncoder().encode(text), env, signal);
      // The helper's first process leaves before its second has the selection, and a paste may follow at once.
      if (await until(async () => await owner() !== before || undefined, { limitMs: 1000, signal })) return;
      // A clipboard manager takes each new text over, and is then the owner as before.
      const content = await readText(x11, selection, signal);
      if (content.kind === "text" ? content.text === text : text === "") return;
      throw new DeskError("no_effect", `${program} did not take the ${selection} selection`, { hint: "Try again." });
    },
  };
}

async function namesOf(x11: Connection, offered: number[], signal: AbortSignal): Promise<string[]> {
  const names = await Promise.allSettled(offered.map((atom) => x11.ask(getAtomName(atom), signal)));
  signal.throwIfAborted();
  return names.flatMap((name) => name.status === "fulfilled" && !HOUSEKEEPING.includes(name.value) ? [name.value] : []);
}

/** A ccdesk that stays behind, and says when it has the selection. */
async function startOwnOwner(
  selection: Selection,
  offers: Offer[],
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<void> {
  const [program, ...args] = [...selfCommand(), "screen", "serve-selection", SELECTION_ATOMS[selection]];
  const streams = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
  // The gate has passed this, and the helper is no call of the agent's.
  const options = { args, env: { ...env, CCDESK_AGENT: "" }, clearEnv: true, cwd: "/", detached: true, ...streams };
  const child = new Deno.Command(program, options).spawn();
  const forms = JSON.stringify(offers.map(({ type, bytes }) => [type, bytes.toBase64()]));
  ReadableStream.from([new TextEncoder().encode(forms)]).pipeTo(child.stdin).catch(() => {});
  const output = child.stdout.getReader();
  const failure = (): DeskError =>
    new DeskError("no_effect", `The ${selection} selection was not taken`, { hint: "Try again." });
  try {
    if ((await withDeadline(output.read(), 2 * HELPER_LIMIT_MS, signal, failure)).done) throw failure();
  } catch (error) {
    signalChild(child, "SIGKILL");
    throw error;
  } finally {
    await output.cancel();
    child.unref();
  }
}

async function readText(x11: Connection, selection: Selection, signal: AbortSignal): Promise<ClipboardContent> {
  const atoms = await x11.atoms(ATOM_NAMES, signal);
  const read = (target: number) => readSelection(x11, atoms[SELECTION_ATOMS[selection]], target, signal);
  // The list comes first because some owners answer any request with what they hold, a picture too.
  const offered = (await read(atoms.TARGETS))?.numbers ?? [];
  for (const form of TEXT_FORMS) {
    const answer = (offered.length === 0 || offered.includes(atoms[form])) && await read(atoms[form]);
    if (!answer) continue;
    const isUtf8 = answer.type === atoms.UTF8_STRING || answer.type === atoms["text/plain;charset=utf-8"];
    const text = (isUtf8 ? decodeUtf8 : answer.type === atoms.COMPOUND_TEXT ? decodeCompoundText : decodeString)(
      answer.bytes,
    );
    return text === "" ? { kind: "empty" } : { kind: "text", text, isSecret: offered.includes(atoms[SECRET_HINT]) };
  }
  const types = await namesOf(x11, offered, signal);
  return types.length === 0 ? { kind: "empty" } : { kind: "other", types };
}

function chooseHelper(selection: Selection, bytes: Uint8Array): [program: string, ...args: string[]] {
  // xsel ends a text at its first NUL.
  const xsel = !bytes.includes(0) && (bytes.length > XCLIP_ONE_PIECE_BYTES || !findProgram("xclip")) &&
    findProgram("xsel");
  if (xsel) return [xsel, `--${selection}`, "--input", "--logfile", "/dev/null"];
  return [requireProgram("xclip", "Setting the clipboard"), "-selection", selection, "-in"];
}

/** Starts the process that holds the text until another app replaces it, and returns that program's path. */
async function startOwner(
  selection: Selection,
  bytes: Uint8Array,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<string> {
  const [program, ...args] = chooseHelper(selection, bytes);
  // It stays behind, so it gets no stream that a caller waits on, no folder that could be unmounted, and no Ctrl-C.
  const child = new Deno.Command(program, {
    args,
    env,
    clearEnv: true,
    cwd: "/",
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  ReadableStream.from([bytes]).pipeTo(child.stdin).catch(() => {});
  const hint = `Run ${program} by hand on this desktop to see why.`;
  const { code } = await withDeadline(child.status, HELPER_LIMIT_MS, signal, () => {
    return new DeskError("timeout", `${program} did not take the text within ${HELPER_LIMIT_MS / 1000} s`, { hint });
  }).catch((error: unknown) => {
    // Before its input ends, or it would offer the part that it has.
    signalChild(child, "SIGKILL");
    throw error;
  });
  if (code !== 0) throw new DeskError("unavailable", `${program} failed with status ${code}`, { hint });
  return program;
}
