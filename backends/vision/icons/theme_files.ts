// Where the bitmaps of icon themes are: in the data folders, and inside GTK, which has its own to fall back on.
import { basename, dirname } from "@std/path/posix";
import { orNothing } from "../../errors.ts";
import { listFolder } from "../../os/files.ts";
import { dataFolders } from "../../os/xdg.ts";
import { resourcesIn } from "./gresource.ts";

/** As in Tango/16x16/actions/edit-cut.png and elementary/actions/16@2x/edit-cut.png. */
const SIZED_PATH = /^(.*)\/(\d+)(?:x\2)?(?:@(\d)x?)?\//;
const THEME = /^.*\/icons(?=\/\d+x\d+\/)|^.*\/icons\/[^/]+/;
/** A file inside the library has a path as if that were a folder. */
const [GTK, GTK_THEME] = ["/libgtk-3.so.0", "/org/gtk/libgtk/icons"];
export const LARGEST_SIDE = 256;
const VECTORS_TO_TELL = 1000;

/** In pixels, as its folder says. */
export function sideOf(path: string): number {
  const [, , side, scale = 1] = path.match(SIZED_PATH) ?? [];
  return Number(side) * Number(scale);
}

function headingOf(path: string): string {
  return path.replace(SIZED_PATH, "$1/");
}

/** The path may come from any picture's label, and a pipe or a device would never end. */
function readPlain(path: string): Uint8Array | undefined {
  return orNothing(() => Deno.statSync(path).isFile ? Deno.readFileSync(path) : undefined);
}

function inside(folder: string): string[] {
  return (orNothing(() => listFolder(folder)) ?? []).map((name) => `${folder}/${name}`);
}

/** A theme of vectors may have 100,000 files, so one that begins with so many and no bitmap is taken for such. */
function bitmapsIn(folders: string[]): string[] {
  const bitmaps: string[] = [];
  let count = 0;
  for (const files of folders.values().map(inside)) {
    bitmaps.push(...files.filter((path) => path.endsWith(".png")));
    count += files.length;
    if (count > VECTORS_TO_TELL && bitmaps.length === 0) break;
  }
  return bitmaps;
}

/** Reads each folder and library once. */
export class ThemeFiles {
  readonly #libraries = new Map<string, Map<string, Uint8Array>>();
  readonly #folders = new Map<string, string[]>();

  /** Each icon of each theme, as its files for all sizes. */
  *icons(): Generator<string[]> {
    const libraries = ["/usr/lib64", "/usr/lib", ...inside("/usr/lib").filter((each) => each.includes("-linux-"))];
    const themes = dataFolders().flatMap((folder) => inside(`${folder}/icons`));
    for (const theme of [...themes, ...libraries.map((folder) => folder + GTK + GTK_THEME)]) {
      const files = this.#builtIn(theme)?.keys() ?? bitmapsIn(this.#sizedFolders(theme));
      // A symbolic icon is never drawn in the colours of its file.
      const bitmaps = [...files].filter((path) => !path.endsWith(".symbolic.png") && sideOf(path) <= LARGEST_SIDE);
      yield* Map.groupBy(bitmaps, (path) => basename(path)).values();
    }
  }

  /**
   * The files of its name, itself among them. A theme may keep some sizes under another heading, but one that has a file
   * of its own for this size holds another icon.
   */
  siblingsOf(path: string): string[] {
    const theme = path.match(THEME)?.[0];
    if (theme === undefined) return [];
    const name = `/${basename(path)}`;
    const files = this.#builtIn(theme)?.keys().filter((each) => each.endsWith(name)) ??
      this.#sizedFolders(theme).map((folder) => folder + name).filter((each) => this.#realPath(each));
    const all = [...files].filter((each) => sideOf(each) <= LARGEST_SIDE);
    const rivals = all.filter((each) =>
      sideOf(each) === sideOf(path) && this.identityOf(each) !== this.identityOf(path)
    );
    const others = new Set(rivals.map(headingOf)).difference(new Set([headingOf(path)]));
    return all.filter((each) => !others.has(headingOf(each)));
  }

  /** The same for all links to one file. */
  identityOf(path: string): string {
    return this.#realPath(path) ?? path;
  }

  read(path: string): Uint8Array | undefined {
    return this.#builtIn(dirname(path))?.get(path) ?? readPlain(path);
  }

  #realPath(path: string): string | undefined {
    return orNothing(() => Deno.realPathSync(path));
  }

  #builtIn(folder: string): Map<string, Uint8Array> | undefined {
    if (!folder.includes(GTK + GTK_THEME)) return undefined;
    const library = folder.slice(0, folder.indexOf(GTK_THEME));
    if (!this.#libraries.has(library)) {
      const files = resourcesIn(readPlain(library) ?? new Uint8Array());
      const icons = [...files].filter(([path]) => path.startsWith(GTK_THEME) && path.endsWith(".png"));
      this.#libraries.set(library, new Map(icons.map(([path, bytes]) => [library + path, bytes])));
    }
    return this.#libraries.get(library);
  }

  /** As the theme's index lists them, or else all that are two deep. */
  #sizedFolders(theme: string): string[] {
    if (!this.#folders.has(theme)) {
      const index = new TextDecoder().decode(readPlain(`${theme}/index.theme`));
      const listed = [...index.matchAll(/^\[(.+)\]/gm)].map(([, folder]) => `${theme}/${folder}`);
      const folders = listed.length > 0 ? listed : inside(theme).flatMap(inside);
      this.#folders.set(theme, folders.filter((folder) => sideOf(`${folder}/`) <= LARGEST_SIDE));
    }
    return this.#folders.get(theme)!;
  }
}
