// Windows to test on, and witnesses of where they are.
import { connectX11 } from "../../../backends/display/x11/connect.ts";
import { openX11 } from "../../../backends/display/x11/display.ts";
import { mapWindow } from "../../../backends/display/x11/requests.ts";
import { managerCaughtUp } from "../../../backends/display/x11/windows/manager.ts";
import { Body, request } from "../../../backends/display/x11/wire.ts";
import type { Box } from "../../../backends/geometry.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { Desktop, type DesktopOptions } from "../../support/desktop.ts";
import { eventually, FIXTURES, prepared, PYTHON, type Sandbox } from "../../support/sandbox.ts";

/** A desktop without buses, which nothing here needs. */
export function startX(options: DesktopOptions = {}): Promise<Desktop> {
  return prepared(new Desktop(), async (desktop) => {
    Object.assign(desktop.env, {
      NO_AT_BRIDGE: "1",
      GSETTINGS_BACKEND: "memory",
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
    });
    await desktop.startServer(options);
    if (options.wm === "none") return;
    await desktop.startWindowManager(options.wm ?? "openbox");
    await using x11 = await connectX11(desktop.env, NEVER_ABORTED);
    await eventually(() => managerCaughtUp(x11, NEVER_ABORTED).then(() => true));
  });
}

export async function startPad(desktop: Sandbox, ...args: string[]) {
  const process = desktop.spawn([PYTHON, `${FIXTURES}/window_pad.py`, ...args]);
  const state = () => JSON.parse(process.output().split("\n").at(-2) ?? "");
  await eventually(() => state().active, 60_000);
  return { id: state().id as string, state, process };
}

export async function startXterm(desktop: Sandbox, title: string, ...args: string[]) {
  const file = `${desktop.dir}/${crypto.randomUUID()}`;
  const process = desktop.spawn(["xterm", "-T", title, ...args, "-e", "sh", "-c", `echo $WINDOWID >${file}; exec cat`]);
  const id = `0x${(await eventually(() => Number(Deno.readTextFileSync(file)) || undefined)).toString(16)}`;
  await eventually(() => isViewable(desktop, id));
  return { id, process };
}

/** A client in this process, for windows that no toolkit would make. */
export async function bareClient(desktop: Sandbox) {
  const x11 = desktop.cleanUp.use(await connectX11(desktop.env, NEVER_ABORTED));
  const setText = async (window: number, property: string, type: string, bytes: Uint8Array) => {
    const atoms = await x11.atoms([property, type], NEVER_ABORTED);
    const body = new Body().u32(window, atoms[property], atoms[type], 8, bytes.length).bytes(bytes);
    await x11.run([request("ChangeProperty", 18, 0, body)], NEVER_ABORTED);
  };
  const open = async (title: string, box: Box, { isPopup = false, colour = 0xffffff } = {}) => {
    const window = x11.newId();
    const body = new Body().u32(window, x11.root).u16(box.x, box.y, box.width, box.height, 0, 1)
      .u32(0, 1 << 1 | 1 << 9, colour, Number(isPopup));
    x11.send(request("CreateWindow", 1, 0, body));
    await setText(window, "_NET_WM_NAME", "UTF8_STRING", new TextEncoder().encode(title));
    await x11.run([mapWindow(window)], NEVER_ABORTED);
    const id = `0x${window.toString(16)}`;
    await eventually(() => isViewable(desktop, id));
    return id;
  };
  return { x11, open, setText };
}

/** The backend itself, for what no command shows. */
export async function openBackend(desktop: Sandbox) {
  const address = { backend: "x11", screen: null, env: desktop.env, stateDir: desktop.dir } as const;
  const display = desktop.cleanUp.use(await openX11(address, NEVER_ABORTED));
  return { display, windows: await display.capabilities.windows!() };
}

/** The inside of a window, as xwininfo sees it. */
export async function trueBox(desktop: Sandbox, id: string): Promise<Box> {
  const info = await desktop.witness(["xwininfo", "-id", id]);
  const [x, y, width, height, border] = [
    "Absolute upper-left X",
    "Absolute upper-left Y",
    "Width",
    "Height",
    "Border width",
  ]
    .map((label) => Number(info.match(`${label}: +(-?\\d+)`)?.[1]));
  return { x: x + border, y: y + border, width, height };
}

export async function isViewable(desktop: Sandbox, id: string): Promise<boolean> {
  return (await desktop.exec(["xwininfo", "-id", id])).stdout.includes("IsViewable");
}

export function xprop(desktop: Sandbox, id: string, property: string): Promise<string> {
  return desktop.witness(["xprop", ...id === "root" ? ["-root"] : ["-id", id], property])
    .then((line) => line.replace(/^.*? = ?/, ""));
}

export async function focusedId(desktop: Sandbox): Promise<string> {
  return `0x${Number(await desktop.witness(["xdotool", "getwindowfocus"])).toString(16)}`;
}
