// The tray's icons: a white sign on a coloured disc. Each has a sign of its own, so that colour is not all that tells.
import type { IconPicture } from "../../backends/dbus/services/status_icon.ts";
import type { Status } from "./protocol.ts";

const SIDES = [22, 32, 64];
const SAMPLES = [0.125, 0.375, 0.625, 0.875];

/** Both coordinates run from -1 to 1. */
type Sign = (x: number, y: number) => boolean;

const box = (x: number, y: number, half: number): boolean => Math.max(Math.abs(x), Math.abs(y)) < half;

const LOOKS: Record<Status, [colour: number, sign: Sign]> = {
  idle: [0x6b7280, (x, y) => Math.abs(Math.hypot(x, y) - 0.42) < 0.1],
  onScreen: [0x2563eb, (x, y) => x > -0.3 && Math.abs(y) < (0.58 - x) * 0.6],
  background: [
    0x15803d,
    (x, y) => box(x + 0.17, y - 0.17, 0.33) || box(x - 0.19, y + 0.19, 0.33) && !box(x + 0.17, y - 0.17, 0.46),
  ],
  stopped: [0xdc2626, (x, y) => box(x, y, 0.4)],
  asking: [0xd97706, (x, y) => Math.abs(x) < 0.13 && y > -0.58 && y < 0.18 || Math.hypot(x, y - 0.48) < 0.15],
};

function draw(side: number, colour: number, sign: Sign): IconPicture {
  const argb = new Uint8Array(side * side * 4);
  for (let index = 0; index < side * side; index++) {
    const at = (whole: number, part: number): number => (whole + part) / side * 2 - 1;
    const points = SAMPLES.flatMap((dx) =>
      SAMPLES.map((dy) => [at(index % side, dx), at(Math.floor(index / side), dy)])
    );
    const onDisc = points.filter(([x, y]) => Math.hypot(x, y) < 0.95).length / points.length;
    const white = points.filter(([x, y]) => sign(x, y)).length / points.length;
    const channels = [16, 8, 0].map((shift) => (colour >> shift & 255) * (1 - white) + 255 * white);
    argb.set([255 * onDisc, ...channels], index * 4);
  }
  return { side, argb };
}

const drawn: { [Each in Status]?: IconPicture[] } = {};

export function trayPictures(status: Status): IconPicture[] {
  return drawn[status] ??= SIDES.map((side) => draw(side, ...LOOKS[status]));
}
