// What KWin keeps from its scripts and Xwayland knows: the keymap, and on 5.27 the menus and the content of X windows.
import { isDeskError } from "../../errors.ts";
import type { Box, Selection, WindowInfo } from "../../types.ts";
import { killApp } from "../wayland/kill.ts";
import { layoutOfMonitors } from "../wayland/outputs.ts";
import { connectX11 } from "../x11/connect.ts";
import type { Connection } from "../x11/connection.ts";
import { killClient } from "../x11/requests.ts";
import { readScene } from "../x11/windows/scene.ts";
import { takeSurvey } from "../x11/windows/survey.ts";
import { Body, request } from "../x11/wire.ts";
import type { Report, Reported } from "./scene.ts";

export class Xwayland implements AsyncDisposable {
  #connecting: Promise<Connection | undefined> | undefined;

  constructor(private readonly env: Record<string, string>) {}

  /** Undefined when there is none, or DISPLAY is another server. KWin starts it again after a crash. */
  async connection(signal: AbortSignal): Promise<Connection | undefined> {
    const earlier = this.#connecting;
    const x11 = await earlier?.catch(() => undefined);
    if (x11 && !x11.closed) return x11;
    if (this.#connecting === earlier) this.#connecting = this.#connect(signal);
    return await this.#connecting;
  }

  async #connect(signal: AbortSignal): Promise<Connection | undefined> {
    if (!this.env.DISPLAY) return undefined;
    try {
      await using opening = new AsyncDisposableStack();
      const x11 = opening.use(await connectX11(this.env, signal));
      if ((await takeSurvey(x11, signal)).manager?.name !== "KWin") return undefined;
      opening.move();
      return x11;
    } catch (error) {
      if (!isDeskError(error, "unavailable")) throw error;
    }
  }

  /** KWin 5.27 goes on owning an emptied selection for X apps, and GTK's context menus then do not open. */
  async disown(selection: Selection, signal: AbortSignal): Promise<void> {
    const x11 = await this.connection(signal);
    if (!x11) return;
    const { CLIPBOARD, PRIMARY } = await x11.atoms(["CLIPBOARD", "PRIMARY"], signal);
    const body = new Body().u32(0, selection === "primary" ? PRIMARY : CLIPBOARD, 0);
    await x11.run([request("SetSelectionOwner", 22, 0, body)], signal);
  }

  /**
   * KWin may give the pid that an X window claims, which is another process's when the app is in a sandbox or on another
   * machine. So the window's connection is cut. Without its id, the server must know that pid as a client's.
   */
  async kill(window: WindowInfo, x11Id: number | undefined, signal: AbortSignal): Promise<void> {
    const x11 = await this.connection(signal);
    if (x11 && x11Id !== undefined) {
      x11.send(killClient(x11Id));
      return await x11.sync(signal);
    }
    const clients = x11 ? [...(await takeSurvey(x11, signal)).pids.values()] : [];
    killApp({ ...window, pid: clients.find((pid) => pid === window.pid) ?? null });
  }

  /** A report of KWin 5.27 with what it lacks. */
  async complete(report: Report, signal: AbortSignal): Promise<Report> {
    const x11 = await this.connection(signal);
    if (!x11) return report;
    const survey = await takeSurvey(x11, signal);
    const xWindows = await readScene(survey);
    const { origin, size } = layoutOfMonitors(report.monitors);
    // X apps that scale themselves get a screen of real pixels.
    const scale = Math.round(120 * survey.screen.width / (origin.x + size.width)) / 120;
    const logical = ({ x, y, width, height }: Box): Box => {
      return { x: x / scale, y: y / scale, width: width / scale, height: height / scale };
    };
    const managed = (id: string | null): Reported | undefined =>
      report.windows.find(({ x11Id }) => id !== null && x11Id === Number(id));
    const withContent = report.windows.map((window) => {
      const info = xWindows.find((each) => each.window === window.x11Id)?.info;
      return info ? { ...window, content: logical(info.geometry), pid: info.pid ?? window.pid } : window;
    });
    const top = Math.max(0, ...report.windows.map(({ height }) => height)) + xWindows.length;
    const popups = xWindows.filter(({ info, isDrawn }) => isDrawn && info.kind === "popup" && !managed(info.id))
      .map(({ info, role }, index): Reported => ({
        id: info.id,
        caption: info.title,
        resourceClass: info.class,
        resourceName: info.instance,
        isX11: true,
        pid: info.pid ?? 0,
        frame: logical(info.frame),
        buffer: logical(info.buffer),
        height: top - index,
        desktops: [],
        shownDesktop: 1,
        isInActivity: true,
        owner: managed(info.owner)?.id,
        flags: [role === "notice" ? "tooltip" : "popupWindow"],
      }));
    return { ...report, windows: [...popups, ...withContent] };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#connecting?.catch(() => undefined))?.[Symbol.asyncDispose]();
  }
}
