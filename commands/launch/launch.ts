import { DeskError, usageError } from "../../backends/errors.ts";
import { formatBox } from "../../backends/geometry.ts";
import { absolutePath } from "../../backends/os/paths.ts";
import { until, Wakeup } from "../../backends/os/wait.ts";
import { splitWords } from "../../backends/os/words.ts";
import { parseSite } from "../../backends/profiles/sites.ts";
import { quote } from "../../backends/text.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import type { Desk } from "../../safety/types.ts";
import * as arg from "../kit/args.ts";
import { type Context, defineCommand } from "../kit/define.ts";
import { outcomeOf } from "../shared/input/options.ts";
import { waitOptions } from "../shared/options.ts";
import { MAX_WORKSPACES, requireWorkspaces } from "../shared/windows/workspaces.ts";
import { awaitWindow, type Launch, type Opened } from "./new_window.ts";

const WINDOW_LIMIT_MS = 30_000;
const FOCUS_LIMIT_MS = 300;
const CATCH_UP_LIMIT_MS = 5000;

/** A symbol, so that `--json` leaves it out. */
const TREE_TEXT = Symbol();

interface Launched {
  pid: number;
  window: WindowInfo | null;
  reused: boolean;
  log: string;
  outcome?: string;
  /** What `tree` gives, for an agent. */
  tree?: Record<string, unknown>;
  [TREE_TEXT]?: string;
}

function readCommand(given: unknown): string[] | string | undefined {
  if (typeof given === "string") return given;
  return Array.isArray(given) && given.every((word) => typeof word === "string") ? given : undefined;
}

function wordsOf(command: string[] | string | undefined): string[] {
  return typeof command === "string" ? splitWords(command) : command ?? [];
}

function variablesOf(settings: string[] = []): Record<string, string> {
  return Object.fromEntries(settings.map((setting) => {
    const [, name, value] = setting.match(/^([A-Za-z_]\w*)=(.*)$/s) ?? [];
    if (name) return [name, value];
    throw usageError(`--env takes NAME=VALUE, not ${quote(setting)}`, "For example: LANG=C.UTF-8");
  }));
}

/** The window as it is once its app has the focus, or has been refused it. Undefined when it has closed. */
async function afterFocus(desk: Desk, window: WindowInfo, signal: AbortSignal): Promise<WindowInfo | undefined> {
  const wakeup = new Wakeup();
  using _watching = await desk.watchWindows(wakeup.notify);
  let now: WindowInfo | undefined;
  await until(async () => {
    const windows = await desk.windows();
    now = windows.find((each) => sameWindow(each, window));
    return !now?.shown || windows.some(({ active, client }) => active && client === window.client) || undefined;
  }, { limitMs: FOCUS_LIMIT_MS, signal, wakeup });
  return now;
}

/** Waits until the app's window can take input. */
async function readyWindow(desk: Desk, launch: Launch, context: Context): Promise<Opened & { answersPings: boolean }> {
  const end = performance.now() + context.waitMs(WINDOW_LIMIT_MS);
  for (let limitMs = context.waitMs(WINDOW_LIMIT_MS);; limitMs = Math.max(0, Math.round(end - performance.now()))) {
    const opened = await awaitWindow(desk, launch, limitMs, context.signal);
    const answersPings = await desk.caughtUp(opened.window, Math.min(CATCH_UP_LIMIT_MS, end - performance.now()));
    const window = await afterFocus(desk, opened.window, context.signal);
    // One that has closed again was a splash screen that did not say so.
    if (window) return { ...opened, window, answersPings };
  }
}

async function sendTo(workspace: number, window: WindowInfo, desk: Desk): Promise<WindowInfo> {
  const sent = (await desk.act({ kind: "window", window, request: { type: "send", workspace } })).window;
  if (sent?.workspace === workspace) return sent;
  throw new DeskError("no_effect", `${quote(window.title)} opened, but did not move to workspace ${workspace}`, {
    hint: "See where it is with `ccdesk windows`.",
    details: { window: sent },
  });
}

export default defineCommand({
  name: "launch",
  summary: "Start an app and wait for its window",
  details: "The command runs without a shell and outlives ccdesk; its output goes to a log. An app that exits before " +
    "it shows a window is exit 17, with the end of that log. With --app, the words after -- are files for it to open.",
  args: {
    command: arg.optional(arg.custom(
      { type: "array", items: "string", description: "The program and its arguments", placeholder: "COMMAND" },
      "a command line",
      readCommand,
    )),
    app: arg.optional(arg.text("An installed app, by the name in the application menu or by its id", "NAME")),
    env: arg.optional(arg.list("Set a variable for the app", "K=V")),
    cwd: arg.optional(arg.path("The app's working folder", "DIR")),
    workspace: arg.optional(arg.integer("Put its window on this workspace", { min: 1, max: MAX_WORKSPACES })),
    signed_in: arg.flag("On a private screen, with your own data as far as the app's policy allows"),
    site: arg.withDefault(arg.list("With --signed-in, a site whose cookies and storage Firefox gets", "HOST"), []),
    wait: arg.flag("Wait for its window; --no-wait returns at once", true),
    ...waitOptions,
  },
  positional: ["command"],
  examples: [["--", "zenity", "--entry"], ["--app", "Mousepad", "--workspace", "2"], ["--no-wait", "--", "picom"], [
    "--signed-in",
    "--site",
    "example.org",
    "--",
    "firefox",
  ]],
  touches: { desktop: true },
  tool: {
    name: "launch",
    standard: true,
    description: "Start an app and wait for its window. Answers with that window's tree, so act on it next.",
    listed: { command: "Program and arguments; no shell", app: "Or an installed app's name" },
    asText: ["command"],
  },
  check({ command, app, env, workspace, wait, signed_in, site }) {
    if (site.map(parseSite).length > 0 && !signed_in) {
      throw usageError("--site names a site to be signed in to", "Add --signed-in.");
    }
    variablesOf(env);
    if (wordsOf(command).length === 0 && !app) {
      throw usageError("No command or app was given", "Give a command, such as xterm, or --app NAME.");
    }
    if (workspace !== undefined && !wait) {
      throw usageError("--workspace must wait for the window", "Leave --no-wait out.");
    }
  },
  async run(args, context): Promise<Launched> {
    const desk = await context.desk();
    const command = wordsOf(args.command);
    const signedIn = args.signed_in ? { sites: args.site.map(parseSite) } : undefined;
    const options = { env: variablesOf(args.env), signedIn, cwd: args.cwd && absolutePath(args.cwd) };
    const app = await desk.resolveApp(args.app ? { app: args.app, command } : { command }, options);
    if (args.workspace !== undefined) await requireWorkspaces(desk, args.workspace);
    const before = args.wait ? await desk.windows() : [];
    using started = (await desk.act({ kind: "launch", app, options })).started;
    if (!started) throw new TypeError("The desk launched an app and did not return it");
    const { pid, log } = started;
    if (app.ownData?.route === "copy" && app.ownData.isFirefox && args.site.length === 0) {
      context.note("Firefox got a new profile that is signed in to no site. Name sites with --signed-in --site HOST.");
    }
    if (!args.wait) {
      context.launched?.(app, started);
      return { pid, window: null, reused: false, log };
    }

    const { window: opened, reused, answersPings } = await readyWindow(desk, { app, started, before }, context);
    const window = args.workspace === undefined ? opened : await sendTo(args.workspace, opened, desk);
    desk.pin(window);
    context.launched?.(app, started);
    const tree = context.caller.kind === "agent"
      ? await (await import("./first_tree.ts")).firstTree(window, { argv: app.argv, answersPings }, context)
      : undefined;
    return { pid, window, reused, log, outcome: outcomeOf(true), tree: tree?.data, [TREE_TEXT]: tree?.text };
  },
  text({ pid, window, reused, [TREE_TEXT]: tree }) {
    if (!window) return `Started pid ${pid}`;
    const what = reused ? "Opened no new window; the app was already running in" : `Started pid ${pid} with`;
    const line = `${what} window ${window.id} ${quote(window.title)} ${formatBox(window.geometry)}`;
    return [line, tree].filter(Boolean).join("\n");
  },
});
