// Mutter's stage counts in logical pixels only with fractional scaling. Otherwise it counts in the monitors' own, and
// so do its Wayland outputs, which is why the layout is asked of its display configuration.
import { DeskError } from "../../errors.ts";
import { type Box, type Point, union } from "../../geometry.ts";
import type { Layout } from "../wayland/outputs.ts";
import type { Shell } from "./shell.ts";

const DISPLAY_CONFIG = {
  destination: "org.gnome.Mutter.DisplayConfig",
  path: "/org/gnome/Mutter/DisplayConfig",
  interface: "org.gnome.Mutter.DisplayConfig",
};
const LOGICAL_LAYOUT = 1;

type Names = [connector: string, ...rest: string[]];
type Mode = [id: string, width: number, height: number, rate: number, best: number, all: number[], Flags];
type Flags = { "is-current"?: boolean };
type Placed = [x: number, y: number, scale: number, transform: number, isPrimary: boolean, shownOn: Names[]];
export type DisplayState = [serial: number, [Names, Mode[]][], Placed[], { "layout-mode"?: number }];

export interface Stage extends Layout {
  /** The stage's pixels to one of ccdesk's. */
  unit: number;
  /** For each monitor, its box on the stage, and the pixels of its picture to one of the stage's. */
  views: { connector: string; box: Box; density: number }[];
}

/** An edge that lies inside one of ccdesk's pixels counts from the next, whose corner is where a click there lands. */
export function fromStage(box: Box, { unit }: Pick<Stage, "unit">): Box {
  const edge = (value: number): number => Math.ceil(Math.round(value) / unit) + 0;
  const [x, y] = [edge(box.x), edge(box.y)];
  return { x, y, width: edge(box.x + box.width) - x, height: edge(box.y + box.height) - y };
}

export function toStage<Place extends Partial<Box>>(place: Place, { unit }: Pick<Stage, "unit">): Place {
  const sides = (["x", "y", "width", "height"] as const).filter((side) => place[side] !== undefined);
  return Object.fromEntries(sides.map((side) => [side, place[side]! * unit])) as Place;
}

export function pointFromStage({ x, y }: Point, { unit }: Pick<Stage, "unit">): Point {
  return { x: Math.floor(x / unit), y: Math.floor(y / unit) };
}

export function stageOf([, monitors, placed, properties]: DisplayState): Stage {
  const isLogical = (properties["layout-mode"] ?? LOGICAL_LAYOUT) === LOGICAL_LAYOUT;
  const views = placed.flatMap(([x, y, scale, transform, , [[connector]]]) => {
    const mode = monitors.find(([[name]]) => name === connector)?.[1].find((each) => each[6]["is-current"]);
    if (!mode) return [];
    const density = isLogical ? scale : 1;
    const [width, height] = (transform % 2 ? [mode[2], mode[1]] : [mode[1], mode[2]]).map((side) => side / density);
    return [{ connector, box: { x, y, width: Math.round(width), height: Math.round(height) }, density, scale }];
  });
  if (views.length === 0) {
    throw new DeskError("unavailable", "GNOME has no monitor", { hint: "Connect one, or switch one on." });
  }
  // Of mixed scales the least, so that every pixel of the coarsest monitor can be reached.
  const unit = isLogical ? 1 : Math.min(...views.map(({ scale }) => scale));
  const listed = views.map(({ connector, box, scale }) => {
    return { name: connector, ...fromStage(box, { unit }), scale: Math.round(scale * 100) / 100 };
  });
  // Mutter refuses a layout that does not start at 0,0.
  const { width, height } = listed.reduce<Box>(union, listed[0]);
  return { origin: { x: 0, y: 0 }, size: { width, height }, monitors: listed, unit, views };
}

/** Gives the layout as it is now. It is asked for again only after Mutter has announced a change. */
export async function followStage(shell: Shell, signal: AbortSignal): Promise<(signal: AbortSignal) => Promise<Stage>> {
  let [known, changes]: [Stage | undefined, number] = [undefined, 0];
  const filter = { sender: DISPLAY_CONFIG.destination, interface: DISPLAY_CONFIG.interface, member: "MonitorsChanged" };
  await shell.bus.subscribe(filter, () => [known, changes] = [undefined, changes + 1], signal);
  return async (signal) => {
    while (!known) {
      const before = changes;
      const state = await shell.call<DisplayState>({ ...DISPLAY_CONFIG, member: "GetCurrentState" }, signal);
      if (changes === before) known = stageOf(state);
    }
    return known;
  };
}
