// Brings one screen up. Who may use a name, and when a screen ends, is life_cycle.ts's business.
import { basename } from "@std/path/posix";
import { DeskError } from "../errors.ts";
import { exists, removeIfThere, writeState } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import { requireProgram } from "../os/packages.ts";
import { endFamily, helperMark, MARK_VARIABLE, markingWords, newFamily, newMark } from "../os/process_marks.ts";
import { absolutePath, folder, homeFolder, makeFolder } from "../os/paths.ts";
import { SYSTEM_PATH } from "../os/programs.ts";
import { NEVER_ABORTED, Wakeup } from "../os/wait.ts";
import { prepareBus } from "./bus.ts";
import { findCompositor, prepareCompositor, seatKeepers } from "./compositor.ts";
import { appEnvironment } from "./environment.ts";
import { type Helpers, keeperLockPath, keeperScript } from "./keeper.ts";
import { capMemory, cappingWords } from "./limits.ts";
import { awaitReady, DisplayTaken } from "./readiness.ts";
import {
  compositorFolder,
  readScreen,
  SCREEN_FORMAT,
  type ScreenOptions,
  screensFolder,
  type ScreenState,
  stateFileOf,
} from "./state_file.ts";
import { findWindowManager, prepareWindowManager } from "./window_manager.ts";
import { claimDisplay, displayFiles, findServer, newAuthority, releaseDisplay, serverArguments } from "./x_server.ts";

const KEEPER_LIMIT_MS = 10_000;
const DISPLAY_ATTEMPTS = 20;
/** A socket's path has room for 107 bytes, and apps make theirs two levels down in this folder. */
const LONGEST_FOLDER = 70;
const SILENT_ALSA = "pcm.!default { type null }\n";

export interface ScreenPlan {
  name: string;
  options: ScreenOptions;
  /** Its HOME and logs are kept between runs. */
  named: boolean;
  /** It outlives this process. */
  lasting: boolean;
}

/** Disposal ends a screen that is not lasting. */
export interface BootedScreen extends AsyncDisposable {
  record: ScreenState;
}

interface Programs {
  server: string;
  bus: string;
  flock: string;
  wm: string | undefined;
}

/** Also before a restart, so that a screen is not stopped for one that cannot start. */
export function findPrograms(options: ScreenOptions): Programs {
  const isWayland = options.server === "wayland";
  return {
    server: isWayland ? findCompositor() : absolutePath(findServer(options)),
    bus: absolutePath(requireProgram("dbus-daemon", "A private screen")),
    flock: absolutePath(requireProgram("flock", "A private screen")),
    wm: isWayland ? undefined : findWindowManager(options.wm),
  };
}

/** Its path needs no quoting, in a bus address, in XML or in a shell. */
function makeScreenFolder(family: string): string {
  const usual = `${screensFolder()}/${family}`;
  const path = usual.length <= LONGEST_FOLDER && /^[\w./-]+$/.test(usual) ? usual : `/tmp/ccdesk-screen-${family}`;
  Deno.mkdirSync(path, { mode: 0o700 });
  makeFolder(`${path}/state`);
  return path;
}

/** Those of the run before stay beside the new ones, since a restart often follows a crash. */
function freshLogs(name: string): string {
  const logs = `${folder("state", "screens", name)}/logs`;
  removeIfThere(`${logs}.old`);
  if (exists(logs)) Deno.renameSync(logs, `${logs}.old`);
  return makeFolder(logs);
}

/** Ends every process of a screen, and removes all of it but a named one's HOME and logs. */
export async function tearDown(screen: ScreenState): Promise<void> {
  await endFamily(screen.family);
  if (exists(screen.folder)) {
    // The keeper of an owned screen may remove the folder at any moment.
    using _cleanedUp = await takeLock(keeperLockPath(screen), KEEPER_LIMIT_MS, NEVER_ABORTED).catch(() => undefined);
    releaseDisplay(screen);
  }
  if (readScreen(screen.name)?.family === screen.family) removeIfThere(stateFileOf(screen.name));
  removeIfThere(compositorFolder(screen));
  removeIfThere(screen.folder);
}

/** Writes the files of the server and of what runs beside it. */
function prepareServer(screen: ScreenState, { server, wm }: Programs): Pick<Helpers, "server" | "clients"> {
  const authority = newAuthority(screen.display);
  Deno.writeFileSync(`${screen.folder}/Xauthority`, authority, { mode: 0o600 });
  return screen.options.server === "wayland"
    ? { server: prepareCompositor(server, screen, authority), clients: seatKeepers() }
    : { server: [server, ...serverArguments(screen)], clients: wm ? [prepareWindowManager(wm, screen)] : [] };
}

function spawnKeeper(screen: ScreenState, helpers: Helpers): Deno.ChildProcess {
  Deno.writeTextFileSync(`${screen.folder}/alsa.conf`, SILENT_ALSA);
  Deno.writeTextFileSync(`${screen.folder}/keeper.sh`, keeperScript(screen, helpers));
  // A mark of no screen: the keeper must outlive this one, and any that its starter runs in.
  const mark = newMark();
  const env = { ...appEnvironment(screen), [MARK_VARIABLE]: mark, PATH: SYSTEM_PATH };
  const [program, ...args] = [
    ...cappingWords(screen, env),
    ...markingWords(mark),
    "/bin/sh",
    `${screen.folder}/keeper.sh`,
  ];
  const streams = { stdin: "piped", stdout: "null", stderr: "null" } as const;
  return new Deno.Command(program, { args, env, clearEnv: true, cwd: "/", detached: true, ...streams }).spawn();
}

/** `display` is one that has been claimed, or "" for a server that claims its own. */
async function bootOn(
  display: string,
  plan: ScreenPlan,
  programs: Programs,
  signal: AbortSignal,
): Promise<BootedScreen> {
  const { name, options, named, lasting } = plan;
  await using stack = new AsyncDisposableStack();
  let keeper: Deno.ChildProcess | undefined = undefined;
  stack.defer(() => keeper || !display ? undefined : removeIfThere(displayFiles(display).lock));
  const family = newFamily();
  const path = stack.adopt(makeScreenFolder(family), removeIfThere);
  const cap = await capMemory(family, options.memory, signal);
  const ownHome = (): string => named ? folder("data", "screens", name, "home") : makeFolder(`${path}/home`);
  const record: ScreenState = {
    format: SCREEN_FORMAT,
    name,
    family,
    helperMark: helperMark(family),
    display,
    folder: path,
    home: options.shareHome ? homeFolder() : ownHome(),
    logs: named ? freshLogs(name) : makeFolder(`${path}/logs`),
    options,
    wm: options.server === "wayland" ? "sway" : basename(programs.wm ?? "none"),
    passed: Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([key]) => options.passEnv.includes(key))),
    capWords: cap?.words ?? [],
    lasting,
    startedAt: new Date().toISOString(),
  };
  stack.adopt(compositorFolder(record), removeIfThere);
  keeper = spawnKeeper(record, {
    flock: programs.flock,
    ...prepareServer(record, programs),
    bus: [programs.bus, ...prepareBus(record)],
    afterwards: [...cap?.removal ?? [], ["rm", "-rf", compositorFolder(record)]],
  });
  const cleanedUp = new Wakeup();
  keeper.status.then(cleanedUp.notify);
  const lifeline = keeper.stdin.getWriter();
  stack.defer(async () => {
    // The keeper does the work. What follows it is for a keeper that was killed or is stuck.
    await lifeline.close().catch(() => {});
    await cleanedUp.wait(KEEPER_LIMIT_MS, NEVER_ABORTED);
    await tearDown(record);
  });

  await awaitReady(record, keeper, signal);
  record.display ||= Deno.readTextFileSync(`${path}/server.ready`).trim();
  writeState(stateFileOf(name), record);
  await lifeline.write(new TextEncoder().encode(lasting ? "keep\n" : "ready\n"));
  if (!lasting) {
    const owned = stack.move();
    return { record, [Symbol.asyncDispose]: () => owned.disposeAsync() };
  }
  await lifeline.close();
  keeper.unref();
  stack.move();
  return { record, [Symbol.asyncDispose]: () => Promise.resolve() };
}

export async function boot(plan: ScreenPlan, signal: AbortSignal): Promise<BootedScreen> {
  const programs = findPrograms(plan.options);
  if (plan.options.server === "wayland") return await bootOn("", plan, programs, signal);
  let display: string | undefined;
  for (let attempt = 0; attempt < DISPLAY_ATTEMPTS; attempt++) {
    display = claimDisplay(display);
    try {
      return await bootOn(display, plan, programs, signal);
    } catch (error) {
      // A server without a lock file, or with another /tmp, was there first.
      if (!(error instanceof DisplayTaken)) throw error;
    }
  }
  const message = `Cannot start the screen: its X server could not listen on any display up to ${display}`;
  throw new DeskError("unavailable", message, { hint: "Check that /tmp/.X11-unix is a folder with mode 1777." });
}
