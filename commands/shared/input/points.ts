// Points as callers give them (screen pixels, from a window, as percentages, in a picture), turned into screen pixels.
import { DeskError, usageError } from "../../../backends/errors.ts";
import { contains, formatPoint, type Point, sameBox, type Size } from "../../../backends/geometry.ts";
import { plural, quote } from "../../../backends/text.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import { isPlaced, sameWindow } from "../../../backends/window_state.ts";
import type { Desk } from "../../../safety/types.ts";
import * as arg from "../../kit/args.ts";
import type { ArgsOf, Context } from "../../kit/define.ts";
import { describeWindow, findWindow, placeUnknown, targetWindow } from "../windows/find.ts";

/** Pixels, or a share such as "50%". */
export type Coordinate = number | `${number}%`;

const MOST_POINTS = 1000;

function readCoordinate(given: unknown): Coordinate | undefined {
  if (typeof given === "number") return Number.isFinite(given) ? given : undefined;
  const match = typeof given === "string" ? given.trim().match(/^([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+))(%?)$/) : null;
  if (!match) return undefined;
  return match[2] ? `${Number(match[1])}%` as const : Number(match[1]);
}

export function coordinate(description: string, placeholder: string): arg.Arg<Coordinate> {
  const info = { type: "integer", description, placeholder } as const;
  return arg.custom(info, "a number of pixels, or a percentage such as 50%", readCoordinate);
}

export function parsePath(text: string): Required<Given>[] {
  const hint = `Give 2 to ${MOST_POINTS} points, as in "100,200 150,180 200,220".`;
  const pairs = text.replace(/\s*,\s*/g, ",").split(/[\s;]+/).filter(Boolean);
  if (pairs.length < 2 || pairs.length > MOST_POINTS) {
    throw usageError(`The path has ${plural(pairs.length, "point")}`, hint);
  }
  return pairs.map((pair) => {
    const [x, y, ...rest] = pair.split(",").map(readCoordinate);
    if (x !== undefined && y !== undefined && rest.length === 0) return { x, y };
    throw usageError(`${quote(pair, 40)} in the path is not a point`, hint);
  });
}

/** Whether the caller may be counting in the pixels of a picture. */
export async function needsShot({ conversation: { scaledShots }, desk }: Context): Promise<boolean> {
  if (scaledShots.length === 0 || scaledShots.includes(null)) return scaledShots.length > 0;
  return (await (await desk()).windows()).some((window) => scaledShots.some((each) => sameWindow(each, window)));
}

export const pointOptions = {
  relative: arg.flag("Count from the top left of the window's content: --window, else the active one"),
  shot: arg.optional(arg.text('Count in the pixels of this picture, or "screen" for screen pixels', "ID")),
};

/** For a command that works where the pointer is unless it is given a point. */
export const optionalPoint = {
  x: arg.optional(coordinate("Pixels from the left, or a percentage; with no point, where the pointer is", "X")),
  y: arg.optional(coordinate("Pixels from the top, or a percentage", "Y")),
};

type Frame = ArgsOf<typeof pointOptions> & { window: string | undefined };
type Given = { x?: Coordinate; y?: Coordinate };

export interface Placed {
  points: Point[];
  /** The window that the input must land in, if one was named or counted from. */
  window: WindowInfo | undefined;
  /** For the action. Yielding, a question or activation may come first, and the window can move meanwhile. */
  confirm?(): Promise<void>;
}

function pictureId({ shot }: Frame): string | undefined {
  return shot?.trim().toLowerCase() === "screen" ? undefined : shot;
}

/** `element` is the other way to say where, for a command that has one. */
export function checkPoint(frame: Frame, { x, y }: Given, element?: string): void {
  if (element !== undefined && (x ?? y) !== undefined) {
    throw usageError("Both an element and a point were given", "Leave out one or the other.");
  }
  if ((x === undefined) !== (y === undefined)) {
    throw usageError("A point needs both x and y", "Give both, or neither for the pointer's place.");
  }
  if (frame.relative && pictureId(frame) !== undefined) {
    const hint = "Leave out relative: a picture's id already says where its pixels are.";
    throw usageError("A point counts from a window or in a picture, not both", hint);
  }
  if (x === undefined && (frame.relative || pictureId(frame) !== undefined)) {
    throw usageError(`${frame.relative ? "relative" : "shot"} was given without a point`, "Give x and y.");
  }
}

function pixelOf(given: Coordinate, length: number): number {
  if (typeof given === "number") return Math.floor(given);
  const percent = parseFloat(given);
  return percent === 100 ? length - 1 : Math.floor(length * percent / 100);
}

function pointIn(size: Size, { x, y }: Required<Given>): Point {
  return { x: pixelOf(x, size.width), y: pixelOf(y, size.height) };
}

function pointInWindow(window: WindowInfo, given: Required<Given>): Point {
  if (!isPlaced(window)) throw placeUnknown(window);
  const { geometry } = window;
  const inside = pointIn(geometry, given);
  const point = { x: geometry.x + inside.x, y: geometry.y + inside.y };
  if (contains(geometry, point)) return point;
  throw new DeskError("outside", `The point ${formatPoint(inside)} is outside the window ${describeWindow(window)}`, {
    hint: `Its content is ${geometry.width}x${geometry.height}, counted from 0,0.`,
  });
}

async function requireUnmoved(window: WindowInfo, desk: Desk): Promise<void> {
  const now = (await desk.windows()).find((each) => sameWindow(each, window));
  if (now && sameBox(now.geometry, window.geometry)) return;
  const message = `The window ${describeWindow(window)} ${now ? "moved" : "closed"} before the input went out`;
  throw new DeskError("stale", message, { hint: "Nothing was sent. Try again." });
}

/** The gate refuses a point that is off the screen. One with no coordinates is where the pointer is. */
export async function placePoints(frame: Frame, givens: Given[], context: Context): Promise<Placed> {
  const whole = givens.filter((given): given is Required<Given> => given.x !== undefined && given.y !== undefined);
  if (whole.length > 0 && frame.shot === undefined && await needsShot(context)) {
    const hint = "Pass shot: the id in that picture's caption, or \"screen\" for screen pixels such as the tree's.";
    throw usageError("A scaled or cropped picture has been shown, so a point must say which pixels it is in", hint);
  }
  const desk = await context.desk();
  if (frame.relative) {
    let window = await targetWindow(frame.window, context);
    // A hidden window may come back in another place.
    if (!window.shown) {
      window = (await desk.act({ kind: "window", window, request: { type: "activate" } })).window ?? window;
    }
    const points = whole.map((given) => pointInWindow(window, given));
    return { points, window, confirm: () => requireUnmoved(window, desk) };
  }
  const window = frame.window === undefined ? undefined : await findWindow(frame.window, context);
  if (whole.length === 0) return { points: [await desk.pointer()], window };
  const id = pictureId(frame);
  if (id !== undefined) {
    const { readShot, shotPoint } = await import("../pictures/shot_records.ts");
    const { size } = readShot(desk, id);
    const map = (): Promise<Point[]> => Promise.all(whole.map((given) => shotPoint(desk, id, pointIn(size, given))));
    return { points: await map(), window, confirm: async () => void await map() };
  }
  const hasShare = whole.some(({ x, y }) => typeof x === "string" || typeof y === "string");
  const screen = hasShare ? await desk.size() : { width: 0, height: 0 };
  return { points: whole.map((given) => pointIn(screen, given)), window };
}
