// The session that the keyboard and the pointer share, from the first input until the connection ends.
import { isDeskError } from "../../errors.ts";
import { DBusError } from "../../dbus/bus.ts";
import { NEVER_ABORTED, sleep, until } from "../../os/wait.ts";
import type { Point } from "../../types.ts";
import { sessionEnded } from "../portal/session.ts";
import { asOwnInput } from "../wayland/own_input.ts";
import { settle } from "../wayland/settle.ts";
import type { Gnome } from "./desktop.ts";
import type { Stage } from "./monitors.ts";
import { type InputEvent, openMutterRemote, openPortalRemote, type Remote } from "./remote.ts";

const SEAT = { capabilities: 0, pointer: 1, keyboard: 2 } as const;
/** On no layout, so it makes Mutter plug a keyboard in and reaches no app. */
const NO_KEY = 0x110ffff;
/** Xwayland, which binds the devices for its apps, cannot be watched. */
const XWAYLAND_BINDS_MS = 100;

/** Each event that makes Mutter plug that device in. */
const WAKING: Record<"pointer" | "keyboard", InputEvent[]> = {
  pointer: [{ type: "nudge" }],
  keyboard: [true, false].map((isDown) => ({ type: "keysym", code: NO_KEY, isDown })),
};

export class Control implements AsyncDisposable {
  #open: { remote: Remote; stage: Stage } | undefined;
  #devices = 0;

  constructor(private readonly gnome: Gnome) {
    gnome.wayland.require("wl_seat", 1, "Sending input", (event) => {
      if (event.opcode === SEAT.capabilities) this.#devices = event.uint();
    });
  }

  /** A session that a person has stopped fails one call, and the next starts another. */
  async remote(signal: AbortSignal): Promise<Remote> {
    const stage = await this.gnome.layout(signal);
    const isCurrent = this.#open?.stage === stage;
    if (this.#open && isCurrent && !this.#open.remote.closed) return this.#open.remote;
    await this[Symbol.asyncDispose]();
    if (isCurrent) throw sessionEnded();
    this.#open = { remote: await this.#connect(stage, signal), stage };
    return this.#open.remote;
  }

  /**
   * On a seat without such a device, apps learn of it only when the session's first event plugs it in, and miss that
   * event. So it is plugged in first, and the app is given time to bind it.
   */
  async ready(device: "pointer" | "keyboard", point: Point | null, signal: AbortSignal): Promise<void> {
    const { wayland, stateDir, receiver } = this.gnome;
    await this.remote(signal);
    const isThere = async () => (await wayland.sync(signal), (this.#devices & SEAT[device]) !== 0 || undefined);
    if (await isThere()) return;
    await asOwnInput(stateDir, () => this.send(WAKING[device]));
    await until(isThere, { limitMs: 2000, signal });
    const window = await receiver(point, signal);
    if (window?.instance) await sleep(XWAYLAND_BINDS_MS, signal);
    await settle(window, signal);
  }

  /** It never starts a session: that could put a dialog between the guards' last look and the input. */
  async send(events: InputEvent[]): Promise<void> {
    try {
      if (!this.#open) throw sessionEnded();
      await this.#open.remote.send(events);
    } catch (error) {
      if (this.#open?.remote.closed) await this[Symbol.asyncDispose]();
      if (isDeskError(error, "denied", "unavailable")) await this.gnome.shell.requireUnlocked(NEVER_ABORTED);
      throw error;
    }
    // Mutter answers when it has queued an event. On a busy machine, only the extension can tell when that is passed on.
    await this.gnome.wayland.sync(NEVER_ABORTED);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const remote = this.#open?.remote;
    this.#open = undefined;
    await remote?.[Symbol.asyncDispose]();
  }

  async #connect(stage: Stage, signal: AbortSignal): Promise<Remote> {
    const { env, shell } = this.gnome;
    if (env.CCDESK_GNOME_PORTAL === "1") return await this.#askPortal(stage, signal);
    try {
      return await openMutterRemote(shell, stage, signal);
    } catch (error) {
      const isKeptOut = isDeskError(error) && error.cause instanceof DBusError &&
        /AccessDenied$/.test(error.cause.name);
      if (!isKeptOut) throw error;
      return await this.#askPortal(stage, signal);
    }
  }

  async #askPortal(stage: Stage, signal: AbortSignal): Promise<Remote> {
    await using opening = new AsyncDisposableStack();
    const remote = opening.use(await openPortalRemote(this.gnome.shell, stage, signal));
    // Its answer comes before its dialog has given the focus back.
    const hasLeft = async () => !(await this.gnome.receiver(null, signal))?.class.includes("portal") || undefined;
    await until(hasLeft, { limitMs: 1000, signal });
    opening.move();
    return remote;
  }
}
