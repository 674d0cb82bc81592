// What the contract needs of a desktop, and the apps that it is judged by.
import { assert } from "@std/assert";
import { decode } from "fast-png";
import { eventually, FIXTURES, PYTHON, type Sandbox } from "../../support/sandbox.ts";

/** A running desktop with one monitor, whose new windows take the focus, and on which accessibility is on. */
export interface Rig {
  desktop: Sandbox;
  /** In logical pixels. */
  monitor: { width: number; height: number; scale: number };
  /** A person uses the mouse until disposal. */
  keepBusy(): Promise<AsyncDisposable>;
  /** The clipboard's text, read without ccdesk. */
  readClipboard(): Promise<string>;
}

/** One thing that every backend does. It stops the apps that it starts. */
export type Behaviour = (rig: Rig) => Promise<void>;

/** The lines so far that are whole. */
function jsonLines(text: string) {
  return text.split("\n").slice(0, -1).map((line) => JSON.parse(line));
}

/** Stops an app, and waits until its window has gone. */
export function closing(desktop: Sandbox, process: ReturnType<Sandbox["spawn"]>): AsyncDisposable {
  const isGone = async () => !(await desktop.json(["windows"])).windows.some(({ pid = 0 }) => pid === process.pid);
  return { [Symbol.asyncDispose]: () => process.stop().then(() => eventually(isGone)).then(() => {}) };
}

/** ccdesk's row for the window of that title, once it is the active one. */
export function activeWindow(desktop: Sandbox, title: string) {
  return eventually(async () => {
    const { windows } = await desktop.json(["windows"]);
    return windows.find((window: { title: string; active: boolean }) => window.title === title && window.active);
  }, 60_000);
}

export async function openTargetPad(desktop: Sandbox, title = "Target pad", env?: Record<string, string>) {
  const process = desktop.spawn([PYTHON, `${FIXTURES}/target_pad.py`, title], { env });
  const state = () => jsonLines(process.output()).at(-1);
  await eventually(() => state().drawn, 60_000);
  return { state, process, window: await activeWindow(desktop, title), ...closing(desktop, process) };
}

export async function openEventPad(desktop: Sandbox) {
  const log = Deno.makeTempFileSync({ dir: desktop.dir });
  const process = desktop.spawn([PYTHON, `${FIXTURES}/event_pad.py`, log]);
  const events = (type: string) => jsonLines(Deno.readTextFileSync(log)).filter((event) => event.type === type);
  await activeWindow(desktop, "Event pad");
  // A compositor may give a new window its title bar, and with it another place, only after its first frame.
  // One that takes no pictures says so with 9.
  const { code, stderr } = await desktop.run(["wait-idle"]);
  assert(code === 0 || code === 9, stderr);
  return { events, window: await activeWindow(desktop, "Event pad"), ...closing(desktop, process) };
}

export async function openTextPad(desktop: Sandbox, toolkit = "gtk3", env?: Record<string, string>) {
  const log = Deno.makeTempFileSync({ dir: desktop.dir });
  const argv = [PYTHON, `${FIXTURES}/text_pad.py`, toolkit, log];
  const process = desktop.spawn(argv, { env: { GSK_RENDERER: "cairo", ...env } });
  const text = () => jsonLines(Deno.readTextFileSync(log)).at(-1).text;
  await eventually(() => text() === "", 60_000);
  await activeWindow(desktop, "Text pad");
  return { text, process, ...closing(desktop, process) };
}

/** A screenshot, with the box around its pure red pixels. */
export async function look(desktop: Sandbox, ...args: string[]) {
  const result = await desktop.json(["screenshot", `${desktop.dir}/look.png`, ...args]);
  const { width, height, data, channels } = decode(Deno.readFileSync(result.path));
  const colourAt = (x: number, y: number) => [...data.subarray((y * width + x) * channels).subarray(0, 3)];
  const [xs, ys]: number[][] = [[], []];
  for (let index = 0; index < width * height; index++) {
    const at = index * channels;
    if (data[at] < 200 || data[at + 1] > 110 || data[at + 2] > 110 || data[at + 1] !== data[at + 2]) continue;
    xs.push(index % width);
    ys.push(Math.floor(index / width));
  }
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const red = xs.length === 0 ? undefined : { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
  return { ...result, width, height, colourAt, red };
}

/** A picture in which the target pad's square has been drawn, and has stopped moving. */
export function lookForTarget(desktop: Sandbox, ...args: string[]) {
  let last = "";
  return eventually(async () => {
    const picture = await look(desktop, ...args);
    const before = last;
    last = JSON.stringify(picture.red ?? null);
    return picture.red && last === before && picture;
  });
}
