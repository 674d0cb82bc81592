import { basename } from "@std/path/posix";
import { DeskError, messageOf } from "../errors.ts";
import { listFolder, removeIfThere } from "../os/files.ts";
import { endMarked, listMarked, MARK_VARIABLE, markingWords, newMark } from "../os/process_marks.ts";
import { folder, homeFolder, makeFolder } from "../os/paths.ts";
import { runningScreen } from "../screens/find.ts";
import { confiningWords } from "../screens/limits.ts";
import type { ScreenState } from "../screens/state_file.ts";
import { quote } from "../text.ts";
import type { AppQuery, Apps, DesktopAddress, LaunchOptions, ResolvedApp, StartedApp } from "../types.ts";
import { resolveApp } from "./resolve.ts";

/**
 * Deno cannot hand a file to a child, and a pipe would break when ccdesk exits. The caller's spare descriptors are
 * closed, or a lock or a pipe of theirs would last as long as the app. The app's words stay arguments.
 */
const INTO_LOG = 'exec >>"$1" 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-; shift; exec "$@"';
const APP_LOGS_KEPT = 200;

function newLog(logs: string, app: ResolvedApp, mark: string): string {
  const older = listFolder(makeFolder(logs)).filter((name) => /^\d{8}T.*\.log$/.test(name));
  for (const name of older.slice(0, -APP_LOGS_KEPT)) removeIfThere(`${logs}/${name}`);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const path = `${logs}/${time}-${basename(app.program).replace(/[^\w.-]/g, "_").slice(0, 40)}-${mark.slice(-4)}.log`;
  Deno.writeTextFileSync(path, "", { append: true, mode: 0o600 });
  return path;
}

async function resolve(address: DesktopAddress, query: AppQuery, options: LaunchOptions): Promise<ResolvedApp> {
  const app = resolveApp(address.screen, query, options);
  const screen = address.screen === null ? undefined : runningScreen(address.screen);
  if (!screen || !options.signedIn && !screen.options.shareHome) return app;
  return {
    ...app,
    ownData: await (await import("./own_data.ts")).ownDataFor(app, screen, options.signedIn?.sites ?? []),
  };
}

async function ownDataVariables(
  screen: ScreenState,
  mark: string,
  app: ResolvedApp,
  options: LaunchOptions,
): Promise<Record<string, string>> {
  if (app.ownData?.route === "share") return { HOME: homeFolder() };
  if (app.ownData?.route !== "copy") return {};
  return await (await import("../profiles/copies.ts")).makeCopy(
    screen,
    mark,
    app.ownData,
    options.signedIn?.sites ?? [],
  );
}

async function start(address: DesktopAddress, app: ResolvedApp, options: LaunchOptions): Promise<StartedApp> {
  const screen = address.screen === null ? undefined : runningScreen(address.screen);
  const mark = newMark(screen?.family);
  const env = {
    ...address.env,
    ...options.env,
    ...screen && await ownDataVariables(screen, mark, app, options),
    [MARK_VARIABLE]: mark,
  };
  const confined = screen ? confiningWords(screen, mark, env) : markingWords(mark);
  let log: string;
  let child: Deno.ChildProcess;
  try {
    log = newLog(screen?.logs ?? folder("state", "app-logs"), app, mark);
    child = new Deno.Command("/bin/sh", {
      args: ["-c", INTO_LOG, "ccdesk", log, ...confined, app.program, ...app.argv.slice(1)],
      cwd: options.cwd ?? app.cwd,
      env,
      clearEnv: true,
      detached: true,
      stdin: "null",
      stdout: "null",
      stderr: "null",
    }).spawn();
  } catch (error) {
    throw new DeskError("unavailable", `Cannot start ${quote(app.program)}: ${messageOf(error)}`, {
      hint: "Check the command's length, its working folder and the free space.",
    });
  }
  return {
    pid: child.pid,
    log,
    exited: child.status.then((status) => status.code),
    isAlive: async () => (await listMarked(mark)).length > 0,
    owns: async (pid) => pid === child.pid || (await listMarked(mark)).includes(pid),
    end: () => endMarked(mark),
    [Symbol.dispose]: () => child.unref(),
  };
}

export function openApps(address: DesktopAddress): Apps {
  return {
    resolve: (query, options) => resolve(address, query, options),
    start: (app, options) => start(address, app, options),
  };
}
