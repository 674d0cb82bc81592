// Pictures for people and models: captured, fitted to the client, and remembered under an id.
import { usageError } from "../../../backends/errors.ts";
import { area, type Box, formatBox, sameBox, type Size } from "../../../backends/geometry.ts";
import { once } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import type { Pixels, WindowInfo } from "../../../backends/types.ts";
import { boundsOf, withFewerColours } from "../../../backends/vision/pixels.ts";
import { encodePng } from "../../../backends/vision/png.ts";
import { fittingScale, resize, scaledSize, tokensFor } from "../../../backends/vision/scale.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context, Picture } from "../../kit/define.ts";
import { captureScene, type Scene } from "./scenes.ts";
import { recordShot } from "./shot_records.ts";

// Past these, clients shrink a picture without saying so. The bytes are 1 MB once in base64.
const INLINE_TOKENS = 1568;
const INLINE_BYTES = 740_000;
const MAX_MEGAPIXELS = 270;
const LONGEST_FOREIGN_SIDE = 8192;

/** Only a server takes pictures enough to repay loading it. */
const inlineSeries = once(async () => new (await import("../../../backends/vision/png_series.ts")).PngSeries());

export interface Fitting {
  /** 1 by default. A limit may lower it. */
  scale?: number;
  maxTokens?: number;
  /** Draws on the picture once it has its final size. */
  annotate?(pixels: Pixels): void;
}

export interface Shot extends Picture, Size {
  id: string;
  /** The part of the screen that it shows. */
  box: Box;
  scale: number;
  tokens: number;
}

function captionOf(id: string, scene: Scene, size: Size, scale: number): string {
  const { box, subject, coveredBy, windows } = scene;
  const what = subject ? `window ${quote(subject.title, 60)}` : "the screen";
  const place = sameBox(box, boundsOf(scene.screen)) ? `${box.width}x${box.height}` : `at ${formatBox(box)}`;
  const covers = coveredBy.map((other) => {
    const name = other.title || other.class ? quote(other.title || other.class, 60) : `a ${other.kind}`;
    return windows.includes(other) ? `its dialog ${name}` : `${name} (grey in the picture)`;
  });
  return `Shot ${id}: ${size.width}x${size.height}${scale === 1 ? "" : `, scale ${scale}`}, of ${what} ${place}.` +
    (covers.length > 0 ? ` Covered by ${covers.join(", ")}.` : "");
}

/** Over MCP it keeps within what clients take as it is; on the CLI only `maxTokens` shrinks it. */
export async function pictureOf(context: Context, desk: Desk, scene: Scene, fitting: Fitting = {}): Promise<Shot> {
  const { box, screen } = scene;
  const isInline = context.caller.via === "mcp";
  const maxEdge = isInline ? context.conversation.maxEdge : Infinity;
  // Whoever raises --max-edge knows that their client takes more.
  const inlineTokens = INLINE_TOKENS * Math.max(1, maxEdge / 1456) ** 2;
  let scale = fittingScale(box, fitting.scale ?? 1, maxEdge, Math.min(fitting.maxTokens ?? Infinity, inlineTokens));
  if (area(scaledSize(box, scale)) > MAX_MEGAPIXELS * 1e6) {
    const hint = "Lower the scale, or magnify a region.";
    throw usageError(`At that scale the picture is over the limit of ${MAX_MEGAPIXELS} megapixels`, hint);
  }
  const encode = async (coarse: boolean): Promise<Uint8Array> => {
    const size = scaledSize(box, scale);
    if (isInline && !coarse && !fitting.annotate) return (await inlineSeries()).encode(scene.pixels, size);
    const resized = resize(scene.pixels, size);
    const pixels = coarse ? withFewerColours(resized) : resized;
    fitting.annotate?.(pixels);
    return await encodePng(pixels);
  };
  let png = await encode(false);
  // A photograph gives up fine shades first, and sharpness only if it must: the text on it matters more.
  if (isInline && png.length > INLINE_BYTES) png = await encode(true);
  while (isInline && png.length > INLINE_BYTES) {
    scale *= 0.95 * Math.sqrt(INLINE_BYTES / png.length);
    png = await encode(true);
  }
  const size = scaledSize(box, scale);
  const windows = scene.windows.map(({ id, pid, frame, geometry }) => ({ id, pid, frame, geometry }));
  const id = recordShot(desk, { screen, box, size, windows, subject: scene.subject?.id ?? null });
  scale = Number(scale.toFixed(4));
  let caption = captionOf(id, scene, size, scale);
  if (isInline && (scale !== 1 || !sameBox(box, boundsOf(screen)))) {
    const { scaledShots } = context.conversation;
    const subject = scene.subject ? { id: scene.subject.id, pid: scene.subject.pid } : null;
    if (!scaledShots.some((each) => each?.id === subject?.id && each?.pid === subject?.pid)) scaledShots.push(subject);
    caption += ` For a point in it, pass shot="${id}".`;
  }
  return { png, caption, id, box, ...size, scale, tokens: tokensFor(size) };
}

/** A picture that is not of the screen, made to fit as one that is. */
export async function inlinePng(png: Uint8Array, { conversation }: Context): Promise<Uint8Array> {
  const { decodePng } = await import("../../../backends/vision/png_decode.ts");
  const { pixels } = await decodePng(png, "The picture", LONGEST_FOREIGN_SIDE);
  let scale = fittingScale(pixels, 1, conversation.maxEdge, INLINE_TOKENS);
  for (; scale < 1 || png.length > INLINE_BYTES; scale *= 0.8) {
    png = await encodePng(resize(pixels, scaledSize(pixels, scale)));
    if (png.length <= INLINE_BYTES) break;
  }
  return png;
}

export interface PictureRequest extends Fitting {
  /** The whole screen or window by default. */
  box?: Box;
  /** Only this window, with its open menus. A hidden one is refused. */
  window?: WindowInfo;
}

/** The caller attaches or saves it. */
export async function takePicture(context: Context, request: PictureRequest): Promise<Shot> {
  const desk = await context.desk();
  return await pictureOf(context, desk, await captureScene(desk, request), request);
}
