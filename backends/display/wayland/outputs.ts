import { DeskError } from "../../errors.ts";
import { type Box, type Point, type Size, union } from "../../geometry.ts";
import type { Monitor, Monitors } from "../../types.ts";
import type { Global, Wayland } from "./client.ts";

const OUTPUT = { geometry: 0, mode: 1, scale: 3, name: 4, currentMode: 1 } as const;
const XDG_OUTPUT = { get: 1, position: 0, size: 1, name: 3 } as const;

/** The monitors in logical pixels. A compositor's own coordinates may start anywhere; ccdesk's start at 0,0. */
export interface Layout {
  /** The compositor's coordinates of ccdesk's 0,0. */
  origin: Point;
  size: Size;
  monitors: Monitor[];
}

/** What has been told of one output. */
export interface Output {
  name: string;
  position: Point;
  mode: Size;
  isSideways: boolean;
  wholeScale: number;
  logicalSize?: Size;
}

export function toScreen<Place extends Point>(place: Place, { origin }: Pick<Layout, "origin">): Place {
  return { ...place, x: place.x - origin.x, y: place.y - origin.y };
}

export function toCompositor<Place extends Point>(place: Place, { origin }: Pick<Layout, "origin">): Place {
  return { ...place, x: place.x + origin.x, y: place.y + origin.y };
}

function monitorOf({ name, position, mode, isSideways, wholeScale, logicalSize }: Output): Monitor {
  const [width, height] = isSideways ? [mode.height, mode.width] : [mode.width, mode.height];
  const size = logicalSize ?? { width: Math.round(width / wholeScale), height: Math.round(height / wholeScale) };
  // wl_output rounds a fractional scale up. Scales go in 120ths.
  return { name, ...position, ...size, scale: Math.round(Math.round(120 * width / size.width) / 1.2) / 100 };
}

export function layoutOf(outputs: Output[]): Layout {
  return layoutOfMonitors(outputs.map(monitorOf).filter(({ width, height }) => width > 0 && height > 0));
}

/** `monitors` are in the compositor's coordinates. */
export function layoutOfMonitors(monitors: Monitor[]): Layout {
  if (monitors.length === 0) {
    throw new DeskError("unavailable", "The compositor has no monitor", { hint: "Connect one, or switch one on." });
  }
  const { x, y, width, height } = monitors.reduce<Box>(union, monitors[0]);
  const origin = { x, y };
  return { origin, size: { width, height }, monitors: monitors.map((monitor) => toScreen(monitor, { origin })) };
}

export class Outputs implements Monitors {
  readonly #outputs = new Map<number, Output>();
  readonly #manager: number | undefined;

  constructor(private readonly wayland: Wayland) {
    const manager = wayland.find("zxdg_output_manager_v1");
    this.#manager = manager && wayland.bind(manager, 3);
  }

  /** As it is now: monitors come, go and move. */
  async layout(signal: AbortSignal): Promise<Layout> {
    const offered = (): Global[] => [...this.wayland.globals.values()].filter((each) => each.interface === "wl_output");
    const unbound = (): Global[] => offered().filter(({ name }) => !this.#outputs.has(name));
    do {
      for (const global of unbound()) this.#outputs.set(global.name, this.#follow(global));
      await this.wayland.sync(signal);
    } while (unbound().length > 0);
    return layoutOf(offered().flatMap(({ name }) => this.#outputs.get(name) ?? []));
  }

  async list(signal: AbortSignal): Promise<Monitor[]> {
    return (await this.layout(signal)).monitors;
  }

  #follow(global: Global): Output {
    const output: Output = {
      name: `output-${global.name}`,
      position: { x: 0, y: 0 },
      mode: { width: 0, height: 0 },
      isSideways: false,
      wholeScale: 1,
    };
    const id = this.wayland.bind(global, 4, (event) => {
      if (event.opcode === OUTPUT.geometry) {
        const [x, y] = [event.int(), event.int()];
        if (this.#manager === undefined) output.position = { x, y };
        // Its size in millimetres, the order of its subpixels, its maker and its model come before its transform.
        void [event.int(), event.int(), event.int(), event.string(), event.string()];
        output.isSideways = event.int() % 2 === 1;
      } else if (event.opcode === OUTPUT.mode && event.uint() & OUTPUT.currentMode) {
        output.mode = { width: event.int(), height: event.int() };
      } else if (event.opcode === OUTPUT.scale) output.wholeScale = Math.max(1, event.int());
      else if (event.opcode === OUTPUT.name) output.name = event.string();
    });
    if (this.#manager === undefined) return output;
    const logical = this.wayland.newId((event) => {
      if (event.opcode === XDG_OUTPUT.position) output.position = { x: event.int(), y: event.int() };
      else if (event.opcode === XDG_OUTPUT.size) output.logicalSize = { width: event.int(), height: event.int() };
      else if (event.opcode === XDG_OUTPUT.name) output.name = event.string();
    });
    this.wayland.send(this.#manager, XDG_OUTPUT.get, logical, id);
    return output;
  }
}
