// A copy of the screen that stays inside the X server. Making it is one request, while fetching the same pixels would add
// a third to the time of a click. Like a wallpaper's, its pixmap outlives the client that made it.
import type { Box, Size } from "../../geometry.ts";
import type { ScreenCopy } from "../../capabilities/screen_copy.ts";
import type { Pixels } from "../../types.ts";
import { cursorLister, readMark } from "./agents/cursor_registry.ts";
import { connectX11 } from "./connect.ts";
import type { Connection } from "./connection.ts";
import { toBgrx } from "./pixel_format.ts";
import { getGeometry, getImage, getProperty, killClient, setNumbers } from "./requests.ts";
import { Body, request, unlessRefused } from "./wire.ts";

/** On the root window: the pixmap, and a number that tells this copy from the next. */
const PROPERTY = "_CCDESK_SCREEN_COPY";
const CARDINAL = 6;
const SUBWINDOW_MODE_AND_EXPOSURES = 0x18000;
const INCLUDE_INFERIORS = 1;
const RETAIN_PERMANENT = 1;
/** Far above the ids that programs reach, so that if the pixmap is ever killed, its id is not another's window. */
const ID_OFFSET = 0x3cc5d;

/** On a connection of its own, since all that a retained connection has made stays with it. */
async function makePixmap(env: Record<string, string>, atom: number, size: Size, signal: AbortSignal): Promise<number> {
  await using x11 = await connectX11(env, signal);
  const { idBase, idMask, format } = x11.setup;
  const pixmap = idBase + (ID_OFFSET & idMask);
  const body = new Body().u32(pixmap, x11.root).u16(size.width, size.height);
  await x11.run(
    [request("CreatePixmap", 53, format.depth, body), setNumbers(x11.root, atom, CARDINAL, [pixmap, 0])],
    signal,
  );
  await x11.run([request("SetCloseDownMode", 112, RETAIN_PERMANENT)], signal);
  return pixmap;
}

async function copy(x11: Connection, env: Record<string, string>, signal: AbortSignal): Promise<number | undefined> {
  const [{ [PROPERTY]: atom }, listCursors] = await Promise.all([
    x11.atoms([PROPERTY], signal),
    cursorLister(x11, signal),
  ]);
  const [screen, { numbers: [known] }, cursors] = await Promise.all([
    x11.ask(getGeometry(x11.root), signal),
    x11.ask(getProperty(x11.root, atom), signal),
    listCursors(),
  ]);
  // What a drawn cursor covers could not be told afterwards.
  const isAnyLive = async (listed: number[]): Promise<boolean> =>
    (await Promise.all(listed.map((window) => readMark(x11, window, signal)))).some(Boolean);
  if (await isAnyLive(cursors)) return undefined;
  const isOurs = known !== undefined && (known & x11.setup.idMask) === (ID_OFFSET & x11.setup.idMask);
  const size = isOurs ? await unlessRefused(x11.ask(getGeometry(known), signal)) : undefined;
  const fits = size?.width === screen.width && size.height === screen.height;
  if (size && !fits) x11.send(killClient(known));
  const pixmap = fits ? known : await makePixmap(env, atom, screen, signal);
  const context = x11.newId();
  const stamp = 1 + Math.floor(Math.random() * 0x7ffffffe);
  const copied = x11.run([
    setNumbers(x11.root, atom, CARDINAL, [pixmap, stamp]),
    request("CreateGC", 55, 0, new Body().u32(context, x11.root, SUBWINDOW_MODE_AND_EXPOSURES, INCLUDE_INFERIORS, 0)),
    request("CopyArea", 62, 0, new Body().u32(x11.root, pixmap, context).u16(0, 0, 0, 0, screen.width, screen.height)),
    request("FreeGC", 60, 0, new Body().u32(context)),
  ], signal);
  const [, newCursors] = await Promise.all([copied, listCursors()]);
  return await isAnyLive(newCursors) ? undefined : stamp;
}

async function read(x11: Connection, stamp: number, box: Box, signal: AbortSignal): Promise<Pixels | undefined> {
  const { [PROPERTY]: atom } = await x11.atoms([PROPERTY], signal);
  const current = async (): Promise<number | undefined> => {
    const { numbers } = await x11.ask(getProperty(x11.root, atom), signal);
    return numbers[1] === stamp ? numbers[0] : undefined;
  };
  const pixmap = await current();
  const image = pixmap === undefined ? undefined : await unlessRefused(x11.ask(getImage(pixmap, box), signal));
  if (!image || await current() === undefined) return undefined;
  return { width: box.width, height: box.height, bgrx: toBgrx(image, box, x11.setup.format) };
}

export function createScreenCopy(x11: Connection, env: Record<string, string>): ScreenCopy {
  return {
    make: (signal) => unlessRefused(copy(x11, env, signal)),
    read: (stamp, box, signal) => read(x11, stamp, box, signal),
  };
}
