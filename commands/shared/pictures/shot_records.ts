// What each picture showed, kept so that a later call can turn its pixels back into a place on the screen.
import { DeskError, orNothing, usageError } from "../../../backends/errors.ts";
import { type Box, contains, formatPoint, type Point, sameBox, type Size } from "../../../backends/geometry.ts";
import { listFolder, readState, removeIfThere, writeState } from "../../../backends/os/files.ts";
import { makeFolder } from "../../../backends/os/paths.ts";
import { quote } from "../../../backends/text.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import { nameOf } from "../../../safety/windows/family.ts";
import type { Desk } from "../../../safety/types.ts";

const VERSION = 1;
const KEPT = 100;
const TAKE_ANOTHER = "Take a new one with `ccdesk screenshot`.";

export interface ShotRecord {
  screen: Size;
  /** The part of the screen that it shows. */
  box: Box;
  /** The picture's own size. */
  size: Size;
  /** The windows in it, topmost first. */
  windows: Pick<WindowInfo, "id" | "pid" | "frame" | "geometry">[];
  /** The one window that it is a picture of. */
  subject: string | null;
}

/** Keeps a folder of ccdesk's own from growing without end. */
export function forgetOldest(folder: string): void {
  const names = listFolder(folder);
  if (names.length < 2 * KEPT) return;
  const dated = names.map((name) => {
    // Another process may just have removed it.
    return { name, at: orNothing(() => Deno.statSync(`${folder}/${name}`).mtime?.getTime()) ?? 0 };
  });
  for (const { name } of dated.sort((a, b) => b.at - a.at).slice(KEPT)) removeIfThere(`${folder}/${name}`);
}

/** Gives the picture its id. Ids are random, so one from another screen, or from before a restart, matches nothing. */
export function recordShot(desk: Desk, record: ShotRecord): string {
  const folder = makeFolder(`${desk.address.stateDir}/shots`);
  forgetOldest(folder);
  const id = `s${Math.floor(Math.random() * 36 ** 6).toString(36).padStart(6, "0")}`;
  writeState(`${folder}/${id}`, { version: VERSION, ...record });
  return id;
}

export function readShot(desk: Desk, id: string): ShotRecord {
  const name = id.trim().toLowerCase();
  if (!/^s[a-z0-9]{1,12}$/.test(name)) {
    const hint = 'Give the id from the picture\'s caption, or "screen" for screen pixels.';
    throw usageError(`${quote(id, 40)} is not a picture's id`, hint);
  }
  const record = readState<ShotRecord & { version: number }>(`${desk.address.stateDir}/shots/${name}`);
  if (record?.version === VERSION) return record;
  throw new DeskError("stale", `There is no picture ${name} of this screen; the last ${KEPT} are remembered`, {
    hint: TAKE_ANOTHER,
  });
}

function outside(id: string, { size }: ShotRecord, what: string): DeskError {
  return new DeskError("outside", `${what} is outside the picture ${id}, which is ${size.width}x${size.height}`, {
    hint: 'Give it in that picture\'s pixels, or use the shot "screen" for screen pixels.',
  });
}

/** Refuses when the picture's window, or one that it showed at the point, is no longer where it was or on top there. */
async function requireCurrent(desk: Desk, id: string, record: ShotRecord, point?: Point): Promise<void> {
  const [screen, stack] = await Promise.all([desk.size(), desk.stack()]);
  const stale = (cause: string): DeskError => {
    return new DeskError("stale", `The picture ${id} is out of date: ${cause}`, { hint: TAKE_ANOTHER });
  };
  if (screen.width !== record.screen.width || screen.height !== record.screen.height) {
    throw stale("the screen has changed its size");
  }
  const seen = point && record.windows.find(({ frame }) => contains(frame, point));
  for (const then of record.windows.filter((window) => window === seen || window.id === record.subject)) {
    const now = stack.find((window) => sameWindow(window, then));
    if (!now) throw stale("the window that it shows there has closed or is hidden");
    if (!sameBox(now.geometry, then.geometry)) {
      throw stale(`the window ${quote(now.title, 60)} has moved or been resized`);
    }
  }
  const top = point && stack.find(({ frame }) => contains(frame, point));
  if (top && top.id !== seen?.id) throw stale(`it does not show ${nameOf(top)}, which is at that place now`);
}

/** The screen pixel at the middle of a picture's pixel. Exit 2 outside the picture, 8 when it is out of date. */
export async function shotPoint(desk: Desk, id: string, point: Point): Promise<Point> {
  const record = readShot(desk, id);
  const { box, size } = record;
  if (!contains({ x: 0, y: 0, ...size }, point)) throw outside(id, record, `The point ${formatPoint(point)}`);
  const onScreen = {
    x: box.x + Math.floor((Math.floor(point.x) + 0.5) * box.width / size.width),
    y: box.y + Math.floor((Math.floor(point.y) + 0.5) * box.height / size.height),
  };
  await requireCurrent(desk, id, record, onScreen);
  return onScreen;
}

/** The screen box that a box of a picture shows, unless the picture is of a window that has moved. */
export async function shotBox(desk: Desk, id: string, part: Box): Promise<Box> {
  const record = readShot(desk, id);
  const { box, size } = record;
  const left = Math.max(0, Math.floor(part.x * box.width / size.width));
  const top = Math.max(0, Math.floor(part.y * box.height / size.height));
  const width = Math.min(box.width, Math.ceil((part.x + part.width) * box.width / size.width)) - left;
  const height = Math.min(box.height, Math.ceil((part.y + part.height) * box.height / size.height)) - top;
  if (width <= 0 || height <= 0) throw outside(id, record, "The region");
  const onScreen = { x: box.x + left, y: box.y + top, width, height };
  await requireCurrent(desk, id, record);
  return onScreen;
}
