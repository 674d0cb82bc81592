// What the man page and the reference both say.
import { type ErrorName, EXIT_CODES } from "../../backends/errors.ts";
import type { Command, Registry } from "../kit/define.ts";
import { GLOBAL_VARIABLES } from "../kit/globals.ts";
import { flagRows, type HelpRow, positionalRows } from "../kit/help.ts";
import { loadAll } from "../kit/lookup.ts";

export const TAGLINE = "eyes and hands for the Linux desktop";

export const CONVENTIONS = [
  "Results go to stdout as short text; progress and errors go to stderr. With `--json`, stdout is one JSON object, " +
  "also on failure. `-` means stdin or stdout, and `--` ends the options.",
  "A duration is `500ms`, `2s`, `1m`, `24h`, `7d` or a number of seconds. Points and boxes are in screen pixels, from " +
  "0,0 at the top left of all monitors. Workspaces count from 1.",
  "A window is an id, `active`, `class:TEXT`, `title:TEXT`, `pid:N`, `/regex/`, or part of a title or class. An " +
  "element is a ref such as `e12`, a name such as `Email`, or a role and a name such as `button:Save`.",
];

const EXIT_MEANINGS: Record<ErrorName, string> = {
  usage: "Bad arguments, input or config",
  outside: "The point is outside the screen or window",
  wrong_window: "Input would reach another window",
  lock_mismatch: "The title or class did not match",
  ambiguous: "Several things match",
  not_found: "No such window, element or text",
  timeout: "A wait, or a frozen app, ran out of time",
  stale: "The window or element has gone, or the picture is out of date",
  unavailable: "No display, a missing program, or not possible on this desktop",
  denied: "Refused by policy, or not approved",
  flow_error: "A flow met an error screen",
  user_active: "A person is using the computer",
  stopped: "STOP is on",
  no_screen: "That private screen is not running",
  user_busy: "A person's game or video is on",
  app_policy: "The app cannot open on a private screen",
  no_effect: "The app or window manager did not take the value or request",
  internal: "A bug in ccdesk",
  interrupted: "Ended by SIGINT",
  terminated: "Ended by SIGTERM or SIGHUP",
};

export const EXIT_ROWS: HelpRow[] = [
  ["0", "Done"],
  ...Object.entries(EXIT_CODES).map(([name, code]): HelpRow => [`${code} ${name}`, EXIT_MEANINGS[name as ErrorName]]),
];

export const VARIABLE_ROWS: HelpRow[] = [
  ...Object.entries(GLOBAL_VARIABLES).map(([option, variable]): HelpRow => [variable, `The default of --${option}`]),
  ["CCDESK_DISCOVER", "0 keeps ccdesk from looking for a desktop that the environment does not name"],
  ["CCDESK_CONFIG_DIR", "Holds config.toml (default: ~/.config/ccdesk)"],
  ["CCDESK_DATA_DIR", "Holds icons, profiles and the homes of screens (default: ~/.local/share/ccdesk)"],
  ["CCDESK_STATE_DIR", "Holds audit.log and other logs (default: ~/.local/state/ccdesk)"],
  ["CCDESK_CACHE_DIR", "Holds what can be made again (default: ~/.cache/ccdesk)"],
  ["CCDESK_RUNTIME_DIR", "Holds refs, locks and screens (default: ccdesk in the login session's runtime folder)"],
  ["CCDESK_DEBUG", "1 prints the stack of an internal error"],
  ["NO_COLOR", "Turns colour off"],
];

/** In alphabetical order. */
export async function shownCommands(registry: Registry): Promise<Command[]> {
  return (await loadAll(registry)).filter(({ hidden }) => !hidden).sort((a, b) => a.name < b.name ? -1 : 1);
}

export function argumentRows(command: Command): HelpRow[] {
  return [...positionalRows(command), ...flagRows(command.args, command.positional)];
}
