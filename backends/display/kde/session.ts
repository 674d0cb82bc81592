import { NEVER_ABORTED, once } from "../../os/wait.ts";
import type { DesktopAddress, Monitor, Point } from "../../types.ts";
import { Wayland } from "../wayland/client.ts";
import { type Layout, layoutOfMonitors } from "../wayland/outputs.ts";
import type { KWin } from "./kwin.ts";
import { type Report, type Scene, sceneOf } from "./scene.ts";
import { ScriptLink } from "./script_link.ts";
import { Xwayland } from "./xwayland.ts";

/** The connections to one Plasma desktop, each made on first use. */
export class Session implements AsyncDisposable {
  readonly owned = new AsyncDisposableStack();
  readonly script: ScriptLink;
  readonly xwayland: Xwayland;
  #wayland: Wayland | undefined;

  /** Only for input and for idle time: KWin 5.27 checksums an authorised program each time that it connects. */
  readonly wayland = once(async () =>
    this.#wayland = this.owned.use(await Wayland.connect(this.address.env, NEVER_ABORTED))
  );
  readonly isSix = once(() => this.script.ask<boolean>(["isSix"], NEVER_ABORTED));

  constructor(readonly address: DesktopAddress, readonly kwin: KWin) {
    this.owned.use(kwin);
    this.script = this.owned.use(new ScriptLink(kwin, address.stateDir));
    this.xwayland = this.owned.use(new Xwayland(address.env));
  }

  get closed(): boolean {
    return this.kwin.closed || this.#wayland?.closed === true;
  }

  async layout(signal: AbortSignal): Promise<Layout> {
    return layoutOfMonitors(await this.script.ask<Monitor[]>(["monitors"], signal));
  }

  /** In KWin's coordinates, rounded. */
  cursor(signal: AbortSignal): Promise<Point> {
    return this.script.ask<Point>(["cursor"], signal);
  }

  async scene(signal: AbortSignal): Promise<Scene> {
    const [report, isShowingDesktop] = await Promise.all([
      this.script.ask<Report>(["scene"], signal),
      this.kwin.property<boolean>("/KWin", "org.kde.KWin", "showingDesktop", signal),
    ]);
    return sceneOf(await this.isSix() ? { ...report, isShowingDesktop } : await this.xwayland.complete(report, signal));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.owned.disposeAsync();
  }
}
