// On the path of every call to a private screen: one file read, one lock test, few imports.
import { DeskError } from "../errors.ts";
import { didYouMean, quote } from "../text.ts";
import type { DesktopAddress } from "../types.ts";
import { appEnvironment } from "./environment.ts";
import { allScreens, isRunning, readScreen, type ScreenState } from "./state_file.ts";

export function noSuchScreen(name: string): DeskError {
  const running = allScreens().filter(isRunning).map((screen) => screen.name);
  const others = didYouMean(name, running) || (running.length > 0 ? `Running: ${running.join(", ")}.` : "");
  return new DeskError("no_screen", `The private screen ${quote(name)} is not running`, {
    hint: `${others} Start it with \`ccdesk screen start ${/^[\w-]+$/.test(name) ? name : "NAME"}\`.`.trim(),
  });
}

export function runningScreen(name: string): ScreenState {
  const screen = readScreen(name);
  if (!screen) throw noSuchScreen(name);
  if (isRunning(screen)) return screen;
  throw new DeskError("no_screen", `The private screen ${quote(name)} has crashed, and its apps are gone`, {
    hint: `Its logs are in ${screen.logs}. Start it again with \`ccdesk screen restart ${name}\`.`,
  });
}

export function stateDirOf(screen: ScreenState): string {
  return `${screen.folder}/state`;
}

export function addressOf(screen: ScreenState): DesktopAddress {
  const backend = screen.options.server === "wayland" ? "wlroots" : "x11";
  return { backend, screen: screen.name, env: appEnvironment(screen), stateDir: stateDirOf(screen) };
}

export function findScreen(name: string): DesktopAddress {
  return addressOf(runningScreen(name));
}

/** The running private screen that a DISPLAY value such as `:100` or `:100.0` names. */
export function screenOfDisplay(display: string): string | undefined {
  const number = Number(display.match(/^(?:unix)?:(\d+)(?:\.\d+)?$/)?.[1]);
  return allScreens().find((screen) => screen.display === `:${number}` && isRunning(screen))?.name;
}
