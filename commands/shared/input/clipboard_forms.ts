// What the clipboard carries besides plain text.
import { fromFileUrl, resolve, toFileUrl } from "@std/path/posix";
import { DeskError, orNothing } from "../../../backends/errors.ts";
import { exists } from "../../../backends/os/files.ts";
import { quote } from "../../../backends/text.ts";
import type { Offer } from "../../../backends/types.ts";

export const URI_LIST = "text/uri-list";
/** What GNOME's and Xfce's file managers copy and paste. Its first line says whether it is a cut. */
export const COPIED_FILES = "x-special/gnome-copied-files";

const PASTES_NO_LIST = /(^|\.)(thunar|nemo|caja)$/i;

export function isTextual(type: string): boolean {
  return /^text\/|[/+](json|xml)\b|^x-special\/|STRING$/i.test(type);
}

export function existingPath(path: string): string {
  const whole = resolve(path);
  if (exists(whole)) return whole;
  throw new DeskError("not_found", `There is no file ${quote(whole)}`, { hint: "Check its path." });
}

/** Wayland gets only the first form, so that is the one which the app in front can paste. */
export function offersOfFiles(paths: string[], classInFront = ""): Offer[] {
  const urls = paths.map((path) => toFileUrl(path).href);
  const forms = {
    [URI_LIST]: urls.map((url) => `${url}\r\n`).join(""),
    [COPIED_FILES]: ["copy", ...urls].join("\n"),
    "text/plain;charset=utf-8": paths.join("\n"),
    UTF8_STRING: paths.join("\n"),
  };
  const [list, copied, ...texts] = Object.entries(forms).map(([type, text]) => ({
    type,
    bytes: new TextEncoder().encode(text),
  }));
  return PASTES_NO_LIST.test(classInFront) ? [copied, list, ...texts] : [list, copied, ...texts];
}

/** What is not on this machine stays a URL. */
export function filesIn(list: string): string[] {
  const urls = list.split(/\r?\n/).filter((line) => /^[a-z][\w+.-]*:/i.test(line));
  return urls.map((url) => /^file:\/\/(localhost)?\//.test(url) && orNothing(() => fromFileUrl(url)) || url);
}
