// Finds a user's desktop from outside its session, as under cron and most MCP clients.
import { basename, dirname } from "@std/path/posix";
import {
  type Environment,
  isOwnLiveSocket,
  pathsIn,
  readSession,
  type Search,
  type Session,
  sessionVariables,
} from "./session.ts";
import { displayNumber, examineDisplay, findXDisplays, type XDisplay } from "./x_displays.ts";

const DESKTOP_OF_COMPOSITOR = new Map([["gnome-shell", "GNOME"], ["kwin_wayland", "KDE"], ["kwin_wayland_wr", "KDE"]]);

async function ownLiveSockets(paths: string[], search: Search): Promise<string[]> {
  const isLive = await Promise.all(paths.map((path) => isOwnLiveSocket(path, search)));
  return paths.filter((_, index) => isLive[index]);
}

/** The control sockets of sway and Hyprland, which many set-ups do not give to systemd. */
async function controlVariables({ runtime }: Session, search: Search): Promise<Environment> {
  const [sway] = await ownLiveSockets(pathsIn(runtime, /^sway-ipc\..*\.sock$/), search);
  const instances = pathsIn(`${runtime}/hypr`, /./).map((folder) => `${folder}/.socket.sock`);
  const [hyprland] = await ownLiveSockets(instances, search);
  return {
    ...(sway && { SWAYSOCK: sway }),
    ...(hyprland && { HYPRLAND_INSTANCE_SIGNATURE: basename(dirname(hyprland)) }),
  };
}

async function waylandDesktop(
  name: string,
  isAlone: boolean,
  xwaylands: XDisplay[],
  session: Session,
  search: Search,
): Promise<Environment> {
  const isAnnounced = basename(session.announced.WAYLAND_DISPLAY ?? "") === name;
  const announcedX = xwaylands.find(({ number }) => number === displayNumber(session.announced.DISPLAY));
  const xwayland = (isAnnounced ? announcedX : undefined) ?? (isAlone ? xwaylands[0] : undefined);
  const desktop = DESKTOP_OF_COMPOSITOR.get(xwayland?.compositor ?? "");
  return {
    ...sessionVariables(session, isAnnounced, search),
    ...(desktop && { XDG_CURRENT_DESKTOP: desktop }),
    ...(isAlone && await controlVariables(session, search)),
    ...xwayland?.env,
    WAYLAND_DISPLAY: name,
  };
}

function x11Desktop({ number, env }: XDisplay, session: Session, search: Search): Environment {
  const announced = displayNumber(session.announced.DISPLAY);
  // Over the bus of another display, an app that is started here could open its window there.
  if (announced !== undefined && announced !== number) return env;
  return { ...sessionVariables(session, announced === number, search), ...env };
}

/** The variables of each running desktop of that user. */
export async function searchDesktops(search: Search): Promise<Environment[]> {
  const session = await readSession(search);
  const waylands = (await ownLiveSockets(pathsIn(session.runtime, /^wayland-\d+$/), search)).map((path) =>
    basename(path)
  );
  const displays = await findXDisplays(session, waylands.length > 0, search);
  const { DISPLAY, WAYLAND_DISPLAY = "" } = session.announced;
  const announcedXwayland = waylands.includes(basename(WAYLAND_DISPLAY)) ? displayNumber(DISPLAY) : undefined;
  const xwaylands = displays.filter(({ compositor, number }) => compositor || number === announcedXwayland);
  return [
    ...await Promise.all(
      waylands.map((name) => waylandDesktop(name, waylands.length === 1, xwaylands, session, search)),
    ),
    ...displays.filter((display) => !xwaylands.includes(display)).map((each) => x11Desktop(each, session, search)),
  ];
}

/** The other variables of the desktop that the environment names. */
export async function searchNamedDesktop(search: Search): Promise<Environment> {
  const { DISPLAY, WAYLAND_DISPLAY } = search.env;
  if (WAYLAND_DISPLAY) {
    return (await searchDesktops(search)).find((env) => env.WAYLAND_DISPLAY === WAYLAND_DISPLAY) ?? {};
  }
  const number = displayNumber(DISPLAY);
  if (number === undefined) return {};
  const session = await readSession(search);
  const display = await examineDisplay(number, session, false, search);
  return display ? { ...x11Desktop(display, session, search), DISPLAY } : {};
}
