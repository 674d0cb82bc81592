// Starting and stopping screens by name. Calls for one name take turns.
import { DeskError } from "../errors.ts";
import { removeIfThere } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import { folder } from "../os/paths.ts";
import { until } from "../os/wait.ts";
import { quote } from "../text.ts";
import { boot, type BootedScreen, findPrograms, tearDown } from "./boot.ts";
import { noSuchScreen, runningScreen } from "./find.ts";
import { DEFAULT_OPTIONS, differences, withOptions } from "./options.ts";
import { isRunning, readScreen, type ScreenOptions, type ScreenState, stateFileOf } from "./state_file.ts";

const TURN_LIMIT_MS = 90_000;

export interface StartedScreen extends BootedScreen {
  alreadyRunning: boolean;
}

async function takeTurn(name: string, signal: AbortSignal): Promise<Disposable> {
  const turn = await takeLock(`${folder("runtime", "screen-names")}/${name}.lock`, TURN_LIMIT_MS, signal);
  if (turn) return turn;
  throw new DeskError("timeout", `Another call is still starting or stopping the screen ${quote(name)}`, {
    hint: "Try again when it has ended.",
  });
}

function requireLasting(screen: ScreenState): void {
  if (screen.lasting || !isRunning(screen)) return;
  throw new DeskError("usage", `The screen ${quote(screen.name)} belongs to another process, and will end with it`, {
    hint: `Choose another name, or end it with \`ccdesk screen stop ${screen.name}\`.`,
  });
}

/** Starts the screen unless it is running. Disposal ends it only if this call started it and it is not lasting. */
export async function startScreen(
  name: string,
  given: Partial<ScreenOptions>,
  lasting: boolean,
  signal: AbortSignal,
): Promise<StartedScreen> {
  const options = withOptions(DEFAULT_OPTIONS, given);
  using _turn = await takeTurn(name, signal);
  const old = readScreen(name);
  if (!old || !isRunning(old)) {
    if (old) await tearDown(old);
    return { ...await boot({ name, options, named: true, lasting }, signal), alreadyRunning: false };
  }
  if (!lasting) requireLasting(old);
  const wanted = withOptions(old.options, { ...given, wm: given.wm === old.wm ? undefined : given.wm });
  const different = differences(old.options, wanted);
  if (different.length > 0) {
    throw new DeskError("usage", `The screen ${quote(name)} is already running with ${different.join("; ")}`, {
      hint: `Choose another name, or give the options to \`ccdesk screen restart ${name}\`, which ends its apps.`,
    });
  }
  return { record: old, alreadyRunning: true, [Symbol.asyncDispose]: () => Promise.resolve() };
}

/** Also clears away one that has crashed. */
export async function stopScreen(name: string, signal: AbortSignal): Promise<ScreenState> {
  using _turn = await takeTurn(name, signal);
  const screen = readScreen(name);
  if (!screen) {
    removeIfThere(stateFileOf(name));
    throw noSuchScreen(name);
  }
  await tearDown(screen);
  return screen;
}

/** With the options that it had, except those given. */
export async function restartScreen(
  name: string,
  given: Partial<ScreenOptions>,
  signal: AbortSignal,
): Promise<ScreenState> {
  using _turn = await takeTurn(name, signal);
  const old = readScreen(name);
  const options = withOptions(old?.options ?? DEFAULT_OPTIONS, given);
  if (old) {
    requireLasting(old);
    findPrograms(options);
    await tearDown(old);
  }
  return (await boot({ name, options, named: true, lasting: true }, signal)).record;
}

/** Returns when the screen has been stopped, and throws when it has crashed. */
export async function screenEnded(screen: ScreenState, signal: AbortSignal): Promise<void> {
  await until(() => !isRunning(screen) || undefined, { limitMs: Infinity, signal, everyMs: 200 });
  // A stop holds the turn until the record is gone.
  using _turn = await takeTurn(screen.name, signal);
  if (readScreen(screen.name)?.family === screen.family) runningScreen(screen.name);
}
