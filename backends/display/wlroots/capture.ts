// A frame comes through shared memory, which takes a descriptor. So grim fetches it, as PPM, which costs no compression.
import { DeskError } from "../../errors.ts";
import { intersect } from "../../geometry.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import { oneLine } from "../../text.ts";
import type { Capture, Pixels } from "../../types.ts";
import { blank, wordsOf } from "../../vision/pixels.ts";
import { type Outputs, toCompositor } from "../wayland/outputs.ts";

/** Undefined unless it is a whole binary PPM of 8 bits a primary. */
export function decodePpm(bytes: Uint8Array): Pixels | undefined {
  const header = String.fromCharCode(...bytes.subarray(0, 32)).match(/^P6\s(\d+)\s(\d+)\s255\s/);
  if (!header) return undefined;
  const size = { width: Number(header[1]), height: Number(header[2]) };
  if (bytes.length !== header[0].length + 3 * size.width * size.height) return undefined;
  const pixels = blank(size);
  const words = wordsOf(pixels);
  for (let index = 0, at = header[0].length; index < words.length; index++, at += 3) {
    words[index] = bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2];
  }
  return pixels;
}

export function createCapture(
  env: Record<string, string>,
  outputs: Outputs,
  requireUnlocked: (signal: AbortSignal) => Promise<void>,
): Capture {
  return {
    async grab(box, signal) {
      const grim = requireProgram("grim", "Taking a picture");
      const [layout] = await Promise.all([outputs.layout(signal), requireUnlocked(signal)]);
      if (!layout.monitors.some((monitor) => intersect(monitor, box))) return blank(box);
      const { x, y, width, height } = toCompositor(box, layout);
      const args = ["-t", "ppm", "-s", "1", "-g", `${x},${y} ${width}x${height}`, "-"];
      const { stdout, stderr } = await runProgram(grim, args, { signal, env });
      const pixels = decodePpm(stdout);
      if (pixels?.width === width && pixels.height === height) return pixels;
      throw new DeskError("unavailable", `grim gave no picture: ${oneLine(stderr.trim()) || "it did not say why"}`, {
        hint: "The monitors must be switched on, and the compositor must let grim copy them.",
      });
    },
  };
}
