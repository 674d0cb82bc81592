// What a command is beyond doubt, for the allow list. A wrapper is only ever itself: allowing `zenity` does not allow
// `env zenity` or `sh -c zenity`, whose other words can load or run anything.
import { basename } from "@std/path/posix";
import { findProgram, SYSTEM_PATH } from "../os/programs.ts";
import { type DesktopEntry, titleOf } from "./desktop_entries.ts";
import { realPath } from "./names.ts";

/** Too many variables make a program load other code (LD_PRELOAD, GTK_MODULES, BASH_ENV, PATH) to list those instead. */
const HARMLESS_VARIABLE = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|NO_COLOR|GTK_THEME|GDK_(DPI_)?SCALE|QT_SCALE_FACTOR)$/;

function flatpakId([, verb, ...rest]: string[]): string[] {
  const id = rest.find((word) => !/^--(branch=|arch=|user$|system$|file-forwarding$)/.test(word));
  return verb === "run" && id && !id.startsWith("-") ? [id] : [];
}

export function identityOf(
  program: string,
  argv: string[],
  env: Record<string, string>,
  entry?: DesktopEntry,
): string[] {
  const isHarmless = ([name, value]: [string, string]): boolean =>
    HARMLESS_VARIABLE.test(name) && !value.startsWith("/") && !value.includes("..");
  if (!Object.entries(env).every(isHarmless)) return [];
  const real = realPath(program);
  const isOnPath = (name: string): boolean => {
    const found = findProgram(name, SYSTEM_PATH);
    return found !== undefined && found.startsWith("/") && realPath(found) === real;
  };
  // One file can be many programs, told apart by the name that it is called by.
  const name = basename(program);
  const isItself = isOnPath(name) || name === basename(real);
  const identity = [
    ...isOnPath(name) ? [name] : [],
    ...isItself ? [real] : [],
    ...program.includes("/.") ? [] : [program],
    ...name === "flatpak" && isOnPath(name) ? flatpakId(argv) : [],
    ...entry && !entry.isUsers ? [entry.id, titleOf(entry), ...[entry.keys.get("X-Flatpak") ?? []].flat()] : [],
  ];
  return [...new Set(identity.map((each) => each.toLowerCase()))];
}
