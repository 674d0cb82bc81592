// Pictures come from the extension, else from a PipeWire stream, else from the portal.
import { decode } from "fast-png";
import { DeskError } from "../../errors.ts";
import { intersect } from "../../geometry.ts";
import type { Box, Capture, Pixels, Size } from "../../types.ts";
import { blank, crop, paste, wordsOf } from "../../vision/pixels.ts";
import { resize } from "../../vision/scale.ts";
import type { Gnome } from "./desktop.ts";
import { type Stage, toStage } from "./monitors.ts";

function atSize(pixels: Pixels, { width, height }: Size): Pixels {
  return pixels.width === width && pixels.height === height ? pixels : resize(pixels, { width, height });
}

/** The Shell writes 8 bits a primary. The decoder for a user's files takes every kind, and is too slow for a screen. */
function decoded(png: Uint8Array): Pixels {
  const { width, height, data, channels, depth } = decode(png);
  if (depth !== 8 || channels < 3) {
    throw new DeskError("unavailable", "GNOME's picture is not in 8-bit colour", { hint: "Report this as a bug." });
  }
  const pixels = blank({ width, height });
  const words = wordsOf(pixels);
  for (let index = 0, at = 0; index < words.length; index++, at += channels) {
    words[index] = data[at] << 16 | data[at + 1] << 8 | data[at + 2];
  }
  return pixels;
}

async function withoutExtension(gnome: Gnome, box: Box, stage: Stage, signal: AbortSignal): Promise<Pixels> {
  const { env, shell } = gnome;
  await shell.requireUnlocked(signal);
  const { canReadStreams, grabStream } = await import("./stream.ts");
  if (env.CCDESK_GNOME_PORTAL === "1" || !await canReadStreams(env, signal)) {
    const { portalScreenshot } = await import("../portal/screenshot.ts");
    return crop(atSize(decoded(await portalScreenshot(shell.bus, signal)), stage.size), box);
  }
  const pixels = blank(box);
  for (const [index, monitor] of stage.monitors.entries()) {
    const part = intersect(monitor, box);
    if (!part) continue;
    const whole = atSize(await grabStream(gnome, stage.views[index], signal), monitor);
    paste(
      pixels,
      crop(whole, { ...part, x: part.x - monitor.x, y: part.y - monitor.y }),
      part.x - box.x,
      part.y - box.y,
    );
  }
  return pixels;
}

export function createCapture(gnome: Gnome): Capture {
  return {
    async grab(box, signal) {
      const stage = await gnome.layout(signal);
      // The Shell never answers for a box that is on no monitor.
      if (!stage.monitors.some((monitor) => intersect(monitor, box))) return blank(box);
      if (!gnome.extension) return await withoutExtension(gnome, box, stage, signal);
      return atSize(decoded(await gnome.extension.askForBytes("Picture", toStage(box, stage), signal)), box);
    },
  };
}
