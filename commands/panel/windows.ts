// Opens the page: as an app window where a browser has those, else in a tab.
import { basename } from "@std/path/posix";
import { DeskError } from "../../backends/errors.ts";
import { folder } from "../../backends/os/paths.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { NEVER_ABORTED, Wakeup } from "../../backends/os/wait.ts";
import type { BackendName } from "../../backends/types.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import { PANEL_CLASS } from "../../safety/windows/forbidden.ts";
import type { Board } from "./board.ts";
import type { Door } from "./door.ts";

const WITH_APP_WINDOWS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "brave-browser",
  "brave",
  "microsoft-edge",
  "vivaldi",
];
const WITH_TABS = ["xdg-open", "firefox", "firefox-esr"];
/** The code is among the browser's arguments, so it must not outlive a browser's start. */
const CODE_MS = 60_000;
/** A browser that has not failed by then is taken to be starting. */
const FAILING_MS = 4000;
const CLOSING_MS = 2000;

/** A profile of its own keeps the page from extensions, and from an agent that drives the person's browser. */
function appArguments(link: string): string[] {
  return [
    `--app=${link}`,
    `--class=${PANEL_CLASS}`,
    `--user-data-dir=${folder("runtime", "panel-browser")}`,
    ...[
      "--incognito",
      "--window-size=1100,780",
      "--no-first-run",
      "--no-default-browser-check",
      "--password-store=basic",
    ],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions"],
    ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
  ];
}

export class Windows implements AsyncDisposable {
  /** The browsers that run on the panel's own profile, which end with it. */
  readonly #own = new Set<Deno.ChildProcess>();

  constructor(
    private readonly url: string,
    private readonly door: Door,
    private readonly board: Board,
    private readonly backend: BackendName | undefined,
  ) {}

  async open(signal: AbortSignal): Promise<void> {
    const env = await sessionEnvironment(this.backend, signal);
    if (!env.DISPLAY && !env.WAYLAND_DISPLAY) {
      throw new DeskError("unavailable", "There is no desktop to open the panel on", {
        hint: "End the panel, and start it with --no-open.",
      });
    }
    const names = [...env.BROWSER?.split(":") ?? [], ...WITH_APP_WINDOWS, ...WITH_TABS];
    for (const program of new Set(names.flatMap((name) => findProgram(name) ?? []))) {
      if (await this.#openWith(program, env, signal)) return;
    }
    throw new DeskError("unavailable", "No browser could open the panel", {
      hint: "Install one, or name it in BROWSER.",
    });
  }

  async #openWith(program: string, env: Record<string, string>, signal: AbortSignal): Promise<boolean> {
    const settled = new Wakeup();
    const code = this.door.invite(CODE_MS, () => (this.board.windowOpened(), settled.notify()));
    const link = `${this.url}#code=${code}&own`;
    const isApp = WITH_APP_WINDOWS.includes(basename(program));
    const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
    const child = new Deno.Command(program, {
      args: isApp ? appArguments(link) : [link],
      env,
      detached: true,
      ...streams,
    }).spawn();
    if (isApp) this.#own.add(child);
    let hasFailed = false;
    child.status.then(({ success }) => {
      this.#own.delete(child);
      hasFailed = !success;
      settled.notify();
    });
    await settled.wait(FAILING_MS, signal);
    return !hasFailed;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const ended = new Wakeup();
    for (const child of this.#own) child.kill("SIGTERM");
    Promise.all([...this.#own].map(({ status }) => status)).then(ended.notify);
    await ended.wait(CLOSING_MS, NEVER_ABORTED);
  }
}
