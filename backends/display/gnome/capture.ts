// Pictures come from the extension, else from a PipeWire stream, else from the portal.
import { DeskError, messageOf } from "../../errors.ts";
import { intersect } from "../../geometry.ts";
import type { Box, Capture, Pixels, Size } from "../../types.ts";
import { blank, crop, paste } from "../../vision/pixels.ts";
import { decodePng } from "../../vision/png_decode.ts";
import { resize } from "../../vision/scale.ts";
import type { Gnome } from "./desktop.ts";
import { type Stage, toStage } from "./monitors.ts";

function atSize(pixels: Pixels, { width, height }: Size): Pixels {
  return pixels.width === width && pixels.height === height ? pixels : resize(pixels, { width, height });
}

async function decoded(png: Uint8Array): Promise<Pixels> {
  try {
    return (await decodePng(png, "GNOME's picture", Infinity)).pixels;
  } catch (cause) {
    throw new DeskError("unavailable", messageOf(cause), { hint: "Try again.", cause });
  }
}

async function withoutExtension(gnome: Gnome, box: Box, stage: Stage, signal: AbortSignal): Promise<Pixels> {
  const { env, shell } = gnome;
  await shell.requireUnlocked(signal);
  const { canReadStreams, grabStream } = await import("./stream.ts");
  if (env.CCDESK_GNOME_PORTAL === "1" || !await canReadStreams(env, signal)) {
    const { portalScreenshot } = await import("../portal/screenshot.ts");
    return crop(atSize(await decoded(await portalScreenshot(shell.bus, signal)), stage.size), box);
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
      return atSize(await decoded(await gnome.extension.askForBytes("Picture", toStage(box, stage), signal)), box);
    },
  };
}
