// Saved icons are plain PNG files, so that any viewer shows them. A text chunk holds the format's version.
import { DeskError, orNothing } from "../../errors.ts";
import { listFolder, readUserFile, removeIfThere, writeAtomic } from "../../os/files.ts";
import { folder, folderPath } from "../../os/paths.ts";
import { didYouMean, oneLine, quote } from "../../text.ts";
import type { Pixels } from "../../types.ts";
import { encodePng } from "../png.ts";
import { decodePng } from "../png_decode.ts";
import { appearancesOf, opaqueTemplate, type Template, templateOf } from "./template.ts";
import { sideOf } from "./theme_files.ts";
import { artworkOf, type Original, originalsOf } from "./themes.ts";

const VERSION_LABEL = "ccdesk-icon";
const VERSION = "1";
/** The theme's files that it is a picture of, each as in a URL, with spaces between. One that was resized has that size before it: `16:/usr/…`. */
const ORIGINALS_LABEL = "ccdesk-originals";
const MIN_SIDE = 4;
const MAX_SIDE = 1024;
export const MAX_ICON_BYTES = 16 * 2 ** 20;

export interface SavedIcon {
  name: string;
  path: string;
}

export function savedIcons(): SavedIcon[] {
  const icons = `${folderPath("data")}/icons`;
  return listFolder(icons).filter((file) => /^[\w-]+\.png$/i.test(file)).map((file) => {
    return { name: file.slice(0, -".png".length), path: `${icons}/${file}` };
  });
}

function lookUp(name: string): SavedIcon | undefined {
  return savedIcons().find((icon) => icon.name.toLowerCase() === name.toLowerCase());
}

function requireSaved(name: string): SavedIcon {
  const icon = lookUp(name);
  if (icon) return icon;
  const guess = didYouMean(name, savedIcons().map((each) => each.name));
  // Not `not_found`, which a wait would take for "not on the screen yet".
  throw new DeskError("usage", `There is no saved icon ${quote(name, 40)}`, {
    hint: guess || "See `ccdesk icon list`, or save one with `ccdesk icon save`.",
  });
}

function requireShape(template: Template, what: string): Template {
  const { width, height } = template.pixels;
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    const message =
      `${what} is ${width}x${height}, and the limit for an icon is ${MIN_SIDE} to ${MAX_SIDE} pixels a side`;
    throw new DeskError("usage", message, { hint: "Cut out the icon with a few pixels around it." });
  }
  if (appearancesOf(template).length > 0) return template;
  throw new DeskError("usage", `${what} is one flat colour, with no shape to look for`, {
    hint: "Include the icon's edges, or look for the colour with `ccdesk find --color`.",
  });
}

function formatOriginal({ path, side }: Original): string {
  return (side === sideOf(path) ? "" : `${side}:`) + encodeURI(path);
}

function parseOriginal(text: string): Original[] {
  const [, side, encoded] = text.match(/^(?:([1-9]\d?\d?):)?(.*)$/s)!;
  const path = orNothing(() => decodeURI(encoded));
  return path ? [{ path, side: Number(side ?? sideOf(path)) }] : [];
}

export async function decodeIcon(png: Uint8Array, path: string): Promise<Template> {
  const what = oneLine(path);
  const { pixels, labels } = await decodePng(png, what, MAX_SIDE);
  if ((labels.get(VERSION_LABEL) ?? VERSION) !== VERSION) {
    throw new DeskError("usage", `${what} was saved by a newer ccdesk`, { hint: "Update ccdesk, or save it again." });
  }
  const originals = labels.get(ORIGINALS_LABEL)?.split(" ").flatMap(parseOriginal);
  return { ...requireShape(templateOf(pixels), what), artwork: await artworkOf(originals ?? []) };
}

export async function readIcon(name: string): Promise<Template> {
  const { path } = requireSaved(name);
  return await decodeIcon(await readUserFile(path, MAX_ICON_BYTES), path);
}

export async function saveIcon(name: string, pixels: Pixels): Promise<SavedIcon & { replaced: boolean }> {
  requireShape(opaqueTemplate(pixels), "The region");
  const old = lookUp(name);
  const icon = old ?? { name, path: `${folder("data", "icons")}/${name}.png` };
  const originals = (await originalsOf(pixels)).map(formatOriginal).join(" ");
  writeAtomic(icon.path, await encodePng(pixels, { [VERSION_LABEL]: VERSION, [ORIGINALS_LABEL]: originals }));
  return { ...icon, replaced: old !== undefined };
}

export function removeIcon(name: string): SavedIcon {
  const icon = requireSaved(name);
  removeIfThere(icon.path);
  return icon;
}
