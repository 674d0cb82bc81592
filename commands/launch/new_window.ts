// Which window is the one that a launch opened.
import { basename } from "@std/path/posix";
import { DeskError } from "../../backends/errors.ts";
import { logTail } from "../../backends/os/logs.ts";
import { listProcesses } from "../../backends/os/processes.ts";
import { until, Wakeup } from "../../backends/os/wait.ts";
import { oneLine, quote } from "../../backends/text.ts";
import type { ResolvedApp, StartedApp, WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import type { Desk } from "../../safety/types.ts";

/** How long an app that was running already gets to open a window for a launch that was handed over to it. */
const HAND_OVER_MS = 3000;
/** How long to look on after a program has ended well, when nothing of its name is running. */
const AFTER_EXIT_MS = 500;

export interface Launch {
  app: ResolvedApp;
  started: StartedApp;
  /** The windows from before the launch. */
  before: WindowInfo[];
}

export interface Opened {
  window: WindowInfo;
  /** The app was running already and answered in a window that it had. */
  reused: boolean;
}

/** A class or a process is often a program's name with more or less to it: soffice.bin, or firefox for firefox-esr. */
function isNamedAfter(window: WindowInfo, process: string | undefined, app: ResolvedApp): boolean {
  const extendsName = (long: string, short: string): boolean => short !== "" && `${long}-`.startsWith(`${short}-`);
  return [window.class, window.instance, process?.replace(/\.\w+$|-$/, "") ?? ""].map((word) => word.toLowerCase())
    .some((word) => app.names.some((name) => extendsName(word, name) || extendsName(name, word)));
}

/** The app's main window rather than a dialog of it, and the largest of several. */
function foremost(windows: WindowInfo[]): WindowInfo | undefined {
  const rank = ({ owner, geometry }: WindowInfo): number => owner === null ? geometry.width * geometry.height : 0;
  return windows.toSorted((a, b) => rank(b) - rank(a))[0];
}

function failure(name: "no_effect" | "timeout", what: string, { app, started }: Launch, hint: string): DeskError {
  const output = logTail(started.log);
  const said = output && `. Its last output:\n${output.split("\n").map((line) => `  ${oneLine(line)}`).join("\n")}`;
  return new DeskError(name, `${quote(basename(app.program))} ${what}${said}`, {
    hint,
    details: { pid: started.pid, stderr: output, log: started.log },
  });
}

function exitedFirst(launch: Launch, status: number): DeskError {
  const hint = status === 0
    ? "If it opens no window, launch it with --no-wait."
    : `Check its arguments. All its output is in ${launch.started.log}.`;
  return failure("no_effect", `exited with status ${status} before it showed a window`, launch, hint);
}

export async function awaitWindow(desk: Desk, launch: Launch, limitMs: number, signal: AbortSignal): Promise<Opened> {
  const { app, started, before } = launch;
  const wakeup = new Wakeup();
  using _watching = await desk.watchWindows(wakeup.notify);
  let status: number | undefined;
  started.exited.then((code) => (status = code, wakeup.notify()));
  const ownership = new Map<number, boolean>();
  const firstSeen = new Map<string, number>();
  let goneAt: number | undefined;

  const processes = new Map<number | null, string | undefined>([[null, undefined]]);
  const isNamesake = (window: WindowInfo): boolean => isNamedAfter(window, processes.get(window.pid), app);

  async function isOwn({ pid }: WindowInfo): Promise<boolean> {
    if (pid === null) return false;
    if (!ownership.has(pid)) ownership.set(pid, await started.owns(pid));
    return ownership.get(pid) === true;
  }

  /** While the launch still runs, a window of its name may be that of another launch of the same app. */
  function isHandedOver(window: WindowInfo): boolean {
    if (!isNamesake(window)) return false;
    if (goneAt !== undefined || window.pid === null) return true;
    if (!firstSeen.has(window.id)) firstSeen.set(window.id, performance.now());
    const wasRunning = before.some((old) => old.pid === window.pid);
    return wasRunning && performance.now() - (firstSeen.get(window.id) ?? 0) > HAND_OVER_MS;
  }

  async function look(): Promise<Opened | undefined> {
    if (status === 0 && goneAt === undefined && !await started.isAlive()) goneAt = performance.now();
    const windows = await desk.windows();
    for (const { pid } of goneAt === undefined ? [] : windows) {
      if (!processes.has(pid)) processes.set(pid, (await listProcesses(["-p", String(pid)], ["comm"], signal))[0]);
    }
    const current = (await desk.workspaces())?.current;
    const isOpen = ({ shown, workspace, states }: WindowInfo): boolean =>
      shown || states.includes("minimized") || (workspace !== null && workspace !== current);
    const fresh = windows.filter((window) => isOpen(window) && !before.some((old) => sameWindow(old, window)));
    const own: WindowInfo[] = [];
    for (const window of fresh) if (await isOwn(window)) own.push(window);
    const window = foremost(own) ?? (status ? undefined : foremost(fresh.filter(isHandedOver)));
    if (window) return { window, reused: false };
    if (status) throw exitedFirst(launch, status);
    if (goneAt === undefined) return undefined;

    const namesakes = windows.filter(isNamesake);
    if (performance.now() - goneAt < (namesakes.length > 0 ? HAND_OVER_MS : AFTER_EXIT_MS)) return undefined;
    const answered = namesakes.find((now) => before.some((old) => sameWindow(old, now) && old.title !== now.title)) ??
      namesakes.find(({ active }) => active);
    if (answered) return { window: answered, reused: true };
    throw exitedFirst(launch, 0);
  }

  const opened = await until(look, { limitMs, signal, wakeup });
  if (opened) return opened;
  if (goneAt !== undefined) throw exitedFirst(launch, 0);
  const hint =
    "It is still running. Look with `ccdesk windows`; give a longer timeout, or --no-wait if it has no window.";
  throw failure("timeout", `showed no window within ${limitMs / 1000} s`, launch, hint);
}
