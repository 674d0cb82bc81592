import * as z from "zod/mini";
import { fromJsonLines } from "../json.ts";
import { readEnd } from "../os/logs.ts";
import type { DesktopAddress } from "../types.ts";
import { readScreen, type ScreenState } from "./state_file.ts";

export interface Notification {
  /** When it came, as `Date.now()` counts. */
  timeMs: number;
  app: string;
  title: string;
  body: string;
}

const LONGEST_FIELD = 2000;
/** Every action of an agent's reads the log, so only its end is read. */
const READ_BYTES = 64 * 1024;

function notificationLog(screen: ScreenState): string {
  return `${screen.logs}/notifications.log`;
}

export function logNotification(screen: ScreenState, app: string, title: string, body: string): void {
  const cut = (text: string): string => text.slice(0, LONGEST_FIELD).toWellFormed();
  const entry = { format: 1, time: new Date().toISOString(), app: cut(app), title: cut(title), body: cut(body) };
  Deno.writeTextFileSync(notificationLog(screen), `${JSON.stringify(entry)}\n`, { append: true, mode: 0o600 });
}

/** What the apps of a private screen have announced after that time, oldest first. None on a person's desktop. */
export function notificationsSince(address: DesktopAddress, sinceMs: number): Notification[] {
  const screen = address.screen === null ? undefined : readScreen(address.screen);
  if (!screen) return [];
  const entry = z.object({ time: z.string(), app: z.string(), title: z.string(), body: z.string() });
  return fromJsonLines(readEnd(notificationLog(screen), READ_BYTES), entry)
    .map(({ time, app, title, body }) => ({ timeMs: Date.parse(time), app, title, body }))
    .filter(({ timeMs }) => timeMs > sinceMs);
}
