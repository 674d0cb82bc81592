import { DeskError, isDeskError, usageError } from "../../backends/errors.ts";
import { absolutePath, folder, makeFolder } from "../../backends/os/paths.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import { oneLine } from "../../backends/text.ts";
import type { Pixels } from "../../backends/types.ts";
import { changedArea } from "../../backends/vision/compare.ts";
import { encodePng } from "../../backends/vision/png.ts";
import type { Desk } from "../../safety/types.ts";
import * as arg from "../kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "../kit/define.ts";
import { writeOutput } from "../shared/output/file.ts";
import { latestPeek, OWN_LABEL, peekPath, prune } from "./files.ts";

const REAL_STEM = "@real";
const LOCKERS = /^(i3lock|xsecurelock|xscreensaver|slock|xlock|alock|light-locker|kscreenlocker_greet)$/i;

const args = {
  name: arg.optional(arg.name("One private screen; by default that of --screen, else all that are running")),
  real: arg.flag("The real desktop instead"),
  out: arg.optional(arg.path("Save to this file, or to stdout for -")),
  dir: arg.optional(
    arg.path("Save in this folder, named by screen and time; by default in ccdesk's state folder", "DIR"),
  ),
  if_changed: arg.flag("Save nothing when the screen looks as in its last picture"),
  keep: arg.optional(arg.integer("Keep only this many pictures of each screen", { min: 1, max: 1_000_000 })),
  keep_for: arg.optional(arg.duration("Remove pictures older than this")),
  quiet: arg.flag("Print nothing unless it fails"),
  open: arg.flag("Show the pictures on the real desktop"),
};

type Args = ArgsOf<typeof args>;

interface Peek {
  name: string;
  path: string;
  /** Against the picture before it. True when there is none. */
  changed: boolean;
}

async function requireUnlocked(desk: Desk, signal: AbortSignal): Promise<void> {
  const { isSessionLocked } = await import("../../backends/dbus/services/session_lock.ts");
  const stack = desk.backend.capabilities.includes("windows") ? await desk.stack() : [];
  if (
    stack.some((window) => window.kind === "popup" && LOCKERS.test(window.class)) ||
    await isSessionLocked(desk.address.env, signal)
  ) {
    throw new DeskError("unavailable", "The desktop is locked", { hint: "Try again when it has been unlocked." });
  }
}

async function differsFrom(path: string | undefined, png: Uint8Array, pixels: Pixels): Promise<boolean> {
  try {
    if (path === undefined || path === "-" || !Deno.statSync(path).isFile) return true;
    const saved = Deno.readFileSync(path);
    if (saved.length === png.length && saved.every((byte, index) => byte === png[index])) return false;
    const { decodePng } = await import("../../backends/vision/png_decode.ts");
    const before = (await decodePng(saved, path, Math.max(pixels.width, pixels.height))).pixels;
    return before.width !== pixels.width || before.height !== pixels.height || changedArea(before, pixels) !== null;
  } catch {
    // It is missing, or is no picture of this screen.
    return true;
  }
}

/** `place` is a file with --out, else a folder. */
async function peekAt(
  screen: string | null,
  place: string,
  { out, if_changed }: Args,
  context: Context,
): Promise<Peek> {
  const desk = await context.desk(screen);
  if (screen === null) await requireUnlocked(desk, context.signal);
  const pixels = await desk.capture({ x: 0, y: 0, ...await desk.size() });
  const png = await encodePng(pixels, OWN_LABEL);
  const [name, stem] = [screen ?? "real", screen ?? REAL_STEM];
  const previous = out ? place : latestPeek(place, stem);
  const changed = await differsFrom(previous, png, pixels);
  if (previous && if_changed && !changed) return { name, path: previous, changed };
  const path = out ? place : peekPath(makeFolder(place), stem, new Date());
  if (path === "-") await context.write(png);
  else writeOutput(path, png);
  return { name, path, changed };
}

async function show(paths: string[], context: Context): Promise<void> {
  const desk = await context.desk(null);
  for (const path of paths) {
    const app = await desk.resolveApp({ command: ["xdg-open", path] }, { env: {} });
    using _viewer = (await desk.act({ kind: "launch", app, options: { env: {} } })).started;
  }
}

export default defineCommand({
  name: "peek",
  summary: "Save a picture of one or all private screens, or of the real desktop",
  details: "Made for cron: it needs no environment, writes each file whole, and removes only pictures that it saved. " +
    "No screen is exit 14, and a locked desktop exit 9. A blinking caret is not a change.",
  args,
  positional: ["name"],
  examples: [[], ["work", "--open"], ["--dir", "shots", "--if-changed", "--keep-for", "24h", "--quiet"]],
  touches: { looks: true, desktop: ({ open }) => open },
  check({ name, real, out, dir, keep, keep_for, open }) {
    if (name && real) throw usageError("Both a screen and --real were given", "Give one of them.");
    if (out && (dir || keep !== undefined || keep_for !== undefined)) {
      const hint = "Use --dir for a series.";
      throw usageError("--out names one file, so it does not go with --dir, --keep or --keep-for", hint);
    }
    if (out === "-" && open) throw usageError("--open needs a file", "Give --out a path.");
  },
  async run(args, context) {
    if (args.out === "-" && context.options.json) {
      throw usageError("stdout cannot take both a picture and JSON", "Give --out a path.");
    }
    const chosen = args.real ? null : args.name ?? context.options.screen ?? undefined;
    const screens = chosen === undefined ? allScreens().filter(isRunning).map(({ name }) => name) : [chosen];
    if (args.out && screens.length > 1) {
      const message = `--out takes one picture, but these screens are running: ${screens.join(", ")}`;
      throw new DeskError("ambiguous", message, { hint: "Name one of them, or use --dir." });
    }
    const place = args.out === "-" ? "-" : absolutePath(args.out ?? args.dir ?? folder("state", "peeks"));
    const peeks: Peek[] = [];
    const failures: DeskError[] = [];
    for (const screen of screens) {
      // One frozen screen must not cost the pictures of the others, and one that has just ended is no failure.
      await peekAt(screen, place, args, context).then((peek) => peeks.push(peek), (error: unknown) => {
        if (!isDeskError(error) || context.signal.aborted) throw error;
        if (chosen !== undefined || error.name !== "no_screen") failures.push(error);
      });
    }
    const removed = prune(place, {
      keep: args.keep,
      keepForMs: args.keep_for,
      covers: (stem) => chosen === undefined ? stem !== REAL_STEM : stem === (chosen ?? REAL_STEM),
      current: peeks.map(({ path }) => path),
    });
    if (failures.length > 0) throw failures[0];
    if (peeks.length === 0) {
      throw new DeskError("no_screen", "No private screen is running", {
        hint: "Start one with `ccdesk screen start work`, or give --real for the real desktop.",
      });
    }
    if (args.open) {
      await show(peeks.filter(({ changed }) => changed || !args.if_changed).map(({ path }) => path), context);
    }
    return { peeks, removed };
  },
  text({ peeks }, { quiet, out, if_changed }) {
    if (quiet || out === "-") return "";
    return peeks.map(({ path, changed }) => oneLine(path) + (if_changed && !changed ? " (unchanged)" : "")).join("\n");
  },
});
