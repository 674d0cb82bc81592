import { concat } from "@std/bytes/concat";
import { MAX_CLIPBOARD_BYTES } from "../../clipboard.ts";
import { DeskError } from "../../errors.ts";
import { until, Wakeup } from "../../os/wait.ts";
import type { Connection } from "./connection.ts";
import * as core from "./requests.ts";
import { eventCode } from "./wire.ts";

/** For each answer of the owner's, not for the whole transfer. */
const OWNER_LIMIT_MS = 3000;
const NEW_VALUE = 0;

/** The selection in the form `target`, or null when its owner has no such form. */
export async function readSelection(
  x11: Connection,
  selection: number,
  target: number,
  signal: AbortSignal,
): Promise<core.Property | null> {
  const { INCR, _CCDESK_SELECTION: inbox } = await x11.atoms(["INCR", "_CCDESK_SELECTION"], signal);
  // A window for each transfer, so that a late piece of one that was given up cannot join the next.
  const window = x11.newId();
  using stack = new DisposableStack();
  x11.send(core.createHiddenWindow(window, x11.root));
  stack.defer(() => x11.send(core.destroyWindow(window)));
  stack.use(x11.selectEvents(window, core.EVENT_MASK.property));

  const wakeup = new Wakeup();
  let isGranted: boolean | undefined;
  let hasPiece: true | undefined;
  stack.use(x11.listen((event) => {
    const code = eventCode(event);
    if (code === core.EVENT.selection && event.u32(8) === window) isGranted = event.u32(20) !== 0;
    else if (code === core.EVENT.property && event.u32(4) === window && event.u8(16) === NEW_VALUE) hasPiece = true;
    else return;
    wakeup.notify();
  }, wakeup.notify));

  const awaitOwner = async (answer: () => boolean | undefined): Promise<void> => {
    await until(() => x11.closed || answer(), { limitMs: OWNER_LIMIT_MS, signal, wakeup });
    if (answer() !== undefined) return;
    await x11.sync(signal);
    throw new DeskError("timeout", `The app that holds the clipboard has not answered for ${OWNER_LIMIT_MS / 1000} s`, {
      hint: "It is frozen or busy. Copy the text again, or try later.",
    });
  };
  let length = 0;
  /** Deleting a piece asks for the next. */
  const takePiece = async (): Promise<core.Property> => {
    hasPiece = undefined;
    const reading = x11.ask(core.getProperty(window, inbox, MAX_CLIPBOARD_BYTES + 4), signal);
    x11.send(core.deleteProperty(window, inbox));
    const piece = await reading;
    if (piece.type === INCR || (length += piece.bytes.length) <= MAX_CLIPBOARD_BYTES) return piece;
    throw new DeskError("usage", `What the clipboard holds is over the limit of ${MAX_CLIPBOARD_BYTES / 2 ** 20} MiB`, {
      hint: "Copy a smaller part.",
    });
  };

  x11.send(core.convertSelection(window, selection, target, inbox));
  await awaitOwner(() => isGranted);
  if (!isGranted) return null;
  let piece = await takePiece();
  if (piece.type !== INCR) return piece;
  const pieces: Uint8Array[] = [];
  do {
    await awaitOwner(() => hasPiece);
    piece = await takePiece();
    pieces.push(piece.bytes);
  } while (piece.bytes.length > 0);
  return { type: piece.type, bytes: concat(pieces), numbers: [] };
}
