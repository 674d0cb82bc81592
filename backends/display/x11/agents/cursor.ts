// An agent's drawn cursor: a shaped window that takes no input. `beneath.ts` takes it out of captures again.
import { DeskError } from "../../../errors.ts";
import type { Box, Point } from "../../../geometry.ts";
import { takeLock } from "../../../os/locks.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { DesktopAddress } from "../../../types.ts";
import { connectX11 } from "../connect.ts";
import type { Connection } from "../connection.ts";
import { toPixel } from "../pixel_format.ts";
import * as core from "../requests.ts";
import { DEPTH_WITH_ALPHA } from "../setup.ts";
import { Body, query, type Request, request } from "../wire.ts";
import { type Face, faceFor, FONT, inkOn } from "./cursor_face.ts";
import {
  CURSOR_LIST,
  CURSOR_MARK,
  cursorId,
  cursorLister,
  encodeMark,
  isComposited,
  readMark,
} from "./cursor_registry.ts";

const PURPOSE = "Drawing a cursor";
const LIST_WAIT_MS = 5000;
const [BACKGROUND_PIXMAP, BORDER_PIXEL, OVERRIDE_REDIRECT, COLOUR_MAP] = [1, 1 << 3, 1 << 9, 1 << 13];
const INPUT_OUTPUT = 1;
const OPAQUE = 0xff000000;
const PARENT_RELATIVE = 1;
const [FOREGROUND, GC_FONT] = [1 << 2, 1 << 14];
const [BOUNDING_SHAPE, INPUT_SHAPE] = [0, 2];
const [AUTOMATIC, MANUAL] = [0, 1];

export interface Cursor extends AsyncDisposable {
  moveTo(point: Point, signal: AbortSignal): Promise<void>;
}

function withBoxes(body: Body, boxes: Box[]): Body {
  for (const { x, y, width, height } of boxes) body.u16(x, y, width, height);
  return body;
}

function paintFace(x11: Connection, pixmap: number, face: Face, name: string, [colour, ink]: number[]): Request[] {
  const [font, context] = [x11.newId(), x11.newId()];
  const { size, baseline } = face;
  const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);
  const pen = (pixel: number): Request => request("ChangeGC", 56, 0, new Body().u32(context, FOREGROUND, pixel));
  const fill = (boxes: Box[]): Request =>
    request("PolyFillRectangle", 70, 0, withBoxes(new Body().u32(pixmap, context), boxes));
  const text = new Body().u32(pixmap, context).u16(baseline.x, baseline.y).u8(name.length, 0).bytes(bytes(name));
  return [
    request("OpenFont", 45, 0, new Body().u32(font).u16(FONT.name.length, 0).bytes(bytes(FONT.name))),
    request("CreateGC", 55, 0, new Body().u32(context, pixmap, FOREGROUND | GC_FONT, 0, font)),
    fill([{ x: 0, y: 0, ...size }]),
    pen(ink),
    fill(face.shape),
    pen(colour),
    fill(face.coloured),
    pen(ink),
    request("PolyText8", 74, 0, text),
  ];
}

/** Rewrites the root's list with the cursors that are still there. */
async function updateList(x11: Connection, { stateDir }: DesktopAddress, added: number[], signal: AbortSignal) {
  using lock = await takeLock(`${stateDir}/cursors`, LIST_WAIT_MS, signal);
  if (!lock) throw new DeskError("timeout", "Another agent is keeping the list of cursors locked");
  const { [CURSOR_LIST]: list } = await x11.atoms([CURSOR_LIST], signal);
  const listed = [...new Set([...await (await cursorLister(x11, signal))(), ...added])];
  const marks = await Promise.all(listed.map((window) => readMark(x11, window, signal)));
  const live = listed.filter((_, index) => marks[index]);
  const change = live.length > 0
    ? core.setNumbers(x11.root, list, core.ATOM.CARDINAL, live)
    : core.deleteProperty(x11.root, list);
  await x11.run([change], signal);
}

function createWindow(id: number, parent: number, box: Box, background: number): Request {
  const body = withBoxes(new Body().u32(id, parent), [box]).u16(0, INPUT_OUTPUT);
  return request("CreateWindow", 1, 0, body.u32(0, BACKGROUND_PIXMAP | OVERRIDE_REDIRECT, background, 1));
}

/** Of two children, one shows the face. The other is never shown, and the server paints the root's background on it. */
function createPlain(
  x11: Connection,
  composite: core.Extension,
  box: Box,
  pixmap: number,
  backdrop: number,
): Request[] {
  const [window, front, inside] = [cursorId(x11), x11.newId(), { ...box, x: 0, y: 0 }];
  return [
    createWindow(window, x11.root, box, PARENT_RELATIVE),
    createWindow(backdrop, window, inside, PARENT_RELATIVE),
    request("CompositeRedirectWindow", composite.opcode, 1, new Body().u32(backdrop, MANUAL)),
    createWindow(front, window, inside, pixmap),
    ...[backdrop, front].map(core.mapWindow),
  ];
}

/** Mutter puts a shadow, which would be a change, round every window that has no alpha channel. */
function createWithAlpha(x11: Connection, visual: number, box: Box, pixmap: number): Request[] {
  const colourMap = x11.newId();
  const body = withBoxes(new Body().u32(cursorId(x11), x11.root), [box]).u16(0, INPUT_OUTPUT)
    .u32(visual, BACKGROUND_PIXMAP | BORDER_PIXEL | OVERRIDE_REDIRECT | COLOUR_MAP, pixmap, 0, 1, colourMap);
  return [
    request("CreateColormap", 78, 0, new Body().u32(colourMap, x11.root, visual)),
    request("CreateWindow", 1, DEPTH_WITH_ALPHA, body),
  ];
}

/** It shows from its first move. It has a connection of its own, so that the server undoes all of this when that ends. */
export async function openCursor(
  address: DesktopAddress,
  { name, colour }: { name: string; colour: number },
  signal: AbortSignal,
): Promise<Cursor> {
  await using stack = new AsyncDisposableStack();
  const x11 = stack.use(await connectX11(address.env, signal));
  const [shape, composite, atoms, hasCompositor] = await Promise.all([
    x11.requireExtension("SHAPE", PURPOSE, signal),
    x11.requireExtension("Composite", PURPOSE, signal),
    x11.atoms([CURSOR_MARK, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DND", "_COMPTON_SHADOW"], signal),
    isComposited(x11, signal),
  ]);
  await x11.ask(query("CompositeQueryVersion", composite.opcode, 0, new Body().u32(0, 4), () => {}), signal);
  const { format, alphaVisual } = x11.setup;
  const visual = hasCompositor && format.depth === 24 ? alphaVisual : undefined;
  const face = faceFor(name);
  const { size } = face;
  const [window, backdrop, pixmap] = [cursorId(x11), visual ? 0 : x11.newId(), x11.newId()];
  const pixels = [colour, inkOn(colour)].map((each) => toPixel(each, format));
  let at = { x: -size.width, y: -size.height };

  const setShape = (kind: number, boxes: Box[]): Request =>
    request("ShapeRectangles", shape.opcode, 1, withBoxes(new Body().u8(0, kind, 0, 0).u32(window, 0), boxes));
  const mark = (): Request =>
    core.setNumbers(window, atoms[CURSOR_MARK], core.ATOM.CARDINAL, encodeMark({ backdrop, pixels, earlier: at }));
  const depth = visual ? DEPTH_WITH_ALPHA : format.depth;
  await x11.run([
    request("CreatePixmap", 53, depth, new Body().u32(pixmap, x11.root).u16(size.width, size.height)),
    ...paintFace(x11, pixmap, face, name, pixels.map((pixel) => visual ? pixel | OPAQUE : pixel)),
    // Every window then keeps its own pixels: what the cursor covers can be read, and no app redraws when it moves on.
    request("CompositeRedirectSubwindows", composite.opcode, 2, new Body().u32(x11.root, AUTOMATIC)),
    ...visual
      ? createWithAlpha(x11, visual, { ...at, ...size }, pixmap)
      : createPlain(x11, composite, { ...at, ...size }, pixmap, backdrop),
    mark(),
    setShape(BOUNDING_SHAPE, face.shape),
    setShape(INPUT_SHAPE, []),
    // These keep other compositors from giving it a shadow.
    core.setNumbers(window, atoms._NET_WM_WINDOW_TYPE, core.ATOM.ATOM, [atoms._NET_WM_WINDOW_TYPE_DND]),
    core.setNumbers(window, atoms._COMPTON_SHADOW, core.ATOM.CARDINAL, [0]),
  ], signal);
  await updateList(x11, address, [window], signal);
  stack.defer(async () => {
    // Before the windows lose their own pixels, or the apps under it would have to redraw.
    x11.send(core.destroyWindow(window));
    // What is left listed does no harm, and the desktop may have gone.
    await updateList(x11, address, [], NEVER_ABORTED).catch(() => {});
  });
  const held = stack.move();
  return {
    async moveTo(point, signal) {
      const requests = [
        mark(),
        core.placeWindow(window, { ...point, ...size }),
        core.raiseWindow(window),
        core.mapWindow(window),
      ];
      at = point;
      await x11.run(requests, signal);
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
