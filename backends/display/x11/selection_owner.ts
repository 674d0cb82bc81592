// Holds a selection in several forms at once, which neither xclip nor xsel can.
import { Wakeup } from "../../os/wait.ts";
import type { Offer } from "../../types.ts";
import type { Connection } from "./connection.ts";
import { ATOM, EVENT, EVENT_MASK, setBytes, setNumbers } from "./requests.ts";
import { Body, eventCode, type Packet, type Request, request, unlessRefused } from "./wire.ts";

const [SELECTION_CLEAR, SELECTION_REQUEST] = [29, 30];
const PROPERTY_DELETED = 1;
/** Well under the 256 KiB that every server takes in one request. */
const PIECE_BYTES = 200_000;
/** Of a reader that stops halfway. */
const MOST_TRANSFERS = 16;

/** With property 0, it says that there is no such form. */
function notice(asked: Packet, property: number): Request {
  const [time, requestor, selection, target] = [4, 12, 16, 20].map((at) => asked.u32(at));
  const event = new Body().u8(EVENT.selection, 0, 0, 0).u32(time, requestor, selection, target, property, 0, 0);
  return request("SendEvent", 25, 0, new Body().u32(requestor, 0).bytes(event.octets));
}

/** Returns when another app has taken the selection, or the server has gone. */
export async function ownSelection(
  x11: Connection,
  selection: number,
  offers: Offer[],
  onOwned: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const atoms: Record<string, number> = await x11.atoms(["TARGETS", "INCR", ...offers.map(({ type }) => type)], signal);
  const forms = new Map(offers.map(({ type, bytes }) => [atoms[type], bytes]));
  /** By the reader's window and property. */
  const transfers = new Map<string, { target: number; rest: Uint8Array; watch: Disposable }>();
  const ended = new Wakeup();
  // A reader may close its window at any time.
  const reply = (...requests: Request[]): void => void unlessRefused(x11.run(requests, signal)).catch(ended.notify);
  const finish = (key: string): void => {
    transfers.get(key)?.watch[Symbol.dispose]();
    transfers.delete(key);
  };

  const answer = (asked: Packet): void => {
    const [window, target] = [asked.u32(12), asked.u32(20)];
    const [property, bytes] = [asked.u32(24) || target, forms.get(target)];
    if (target === atoms.TARGETS) {
      return reply(setNumbers(window, property, ATOM.ATOM, [target, ...forms.keys()]), notice(asked, property));
    }
    if (!bytes) return reply(notice(asked, 0));
    if (bytes.length <= PIECE_BYTES) return reply(setBytes(window, property, target, bytes), notice(asked, property));
    if (transfers.size >= MOST_TRANSFERS) finish(transfers.keys().next().value!);
    finish(`${window} ${property}`);
    transfers.set(`${window} ${property}`, {
      target,
      rest: bytes,
      watch: x11.selectEvents(window, EVENT_MASK.property),
    });
    reply(setNumbers(window, property, atoms.INCR, [bytes.length]), notice(asked, property));
  };
  const sendNextPiece = (window: number, property: number): void => {
    const transfer = transfers.get(`${window} ${property}`);
    if (!transfer) return;
    const piece = transfer.rest.subarray(0, PIECE_BYTES);
    transfer.rest = transfer.rest.subarray(PIECE_BYTES);
    reply(setBytes(window, property, transfer.target, piece));
    if (piece.length === 0) finish(`${window} ${property}`);
  };

  using _events = x11.listen((event) => {
    const code = eventCode(event);
    if (code === SELECTION_REQUEST) answer(event);
    else if (code === SELECTION_CLEAR) ended.notify();
    else if (code === EVENT.property && event.u8(16) === PROPERTY_DELETED) sendNextPiece(event.u32(4), event.u32(8));
  }, ended.notify);
  await x11.run([setSelectionOwner(selection, x11.hiddenWindow())], signal);
  await onOwned();
  while (!await ended.wait(Infinity, signal));
}

/** Window 0 empties it. */
export function setSelectionOwner(selection: number, window: number): Request {
  return request("SetSelectionOwner", 22, 0, new Body().u32(window, selection, 0));
}
