// The copies of a person's data that a private screen holds. They lie in its folder, and so go with it.
import { basename } from "@std/path/posix";
import { listFolder, readState, removeIfThere, writeState } from "../os/files.ts";
import { endMarked } from "../os/process_marks.ts";
import { homeFolder, makeFolder } from "../os/paths.ts";
import { flatpakInstallations, userFolder } from "../os/xdg.ts";
import type { ScreenState } from "../screens/state_file.ts";
import type { OwnData } from "../types.ts";
import { snapshot } from "./snapshot.ts";

export interface Copy {
  screen: string;
  app: string;
  sites: string[];
  made: string;
  /** The HOME of the app that uses it. */
  path: string;
}

/** Makes the copy for the app with that mark, and gives the variables that point the app at it. */
export async function makeCopy(
  screen: ScreenState,
  mark: string,
  { app, isFirefox, flatpak }: Extract<OwnData, { route: "copy" }>,
  sites: string[],
): Promise<Record<string, string>> {
  const [own, home] = [homeFolder(), makeFolder(`${screen.folder}/copies/${mark}`)];
  const sandboxed = `.var/app/${flatpak}`;
  const env: Record<string, string> = {
    HOME: home,
    XDG_CONFIG_HOME: `${home}/.config`,
    XDG_DATA_HOME: `${home}/.local/share`,
    XDG_STATE_HOME: `${home}/.local/state`,
    XDG_CACHE_HOME: `${home}/.cache`,
    FLATPAK_USER_DIR: flatpakInstallations()[0],
  };
  try {
    if (isFirefox) {
      const { copyProfile, findProfile } = await import("./firefox.ts");
      const config = userFolder("XDG_CONFIG_HOME", ".config");
      const roots = flatpak
        ? [`${own}/${sandboxed}/.mozilla`, `${own}/${sandboxed}/config/mozilla`]
        : [`${own}/.mozilla`, `${config}/mozilla`, `${own}/snap/firefox/common/.mozilla`];
      // A variable and not --profile, which would have to find its way through whatever wraps the command.
      env.XRE_PROFILE_PATH = `${home}/${flatpak ? sandboxed : ".mozilla"}/copy`;
      copyProfile(findProfile(roots.map((root) => `${root}/firefox`)), env.XRE_PROFILE_PATH, sites);
    } else {
      const names = listFolder(`${own}/${sandboxed}`).filter((name) => name !== "cache");
      snapshot(own, names.map((name) => `${sandboxed}/${name}`), home);
    }
    writeState(`${home}/copy.json`, { app, sites, made: new Date().toISOString() });
    return env;
  } catch (error) {
    removeIfThere(home);
    throw error;
  }
}

export function copiesOn(screen: ScreenState): Copy[] {
  return listFolder(`${screen.folder}/copies`).flatMap((mark) => {
    const path = `${screen.folder}/copies/${mark}`;
    const about = readState<Pick<Copy, "app" | "sites" | "made">>(`${path}/copy.json`);
    return about ? { screen: screen.name, ...about, path } : [];
  });
}

/** Ends the app that uses it first, or it would stay signed in. */
export async function removeCopy({ path }: Copy): Promise<void> {
  await endMarked(basename(path));
  removeIfThere(path);
}
