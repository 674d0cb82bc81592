// The focus of an agent's own keyboard. Window managers know of one focus only, so it is set past them.
import { DeskError } from "../../../errors.ts";
import { intersect } from "../../../geometry.ts";
import { quote } from "../../../text.ts";
import type { Point, WindowInfo, Windows } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { NO_FOCUS, raiseWindow, setInputFocus } from "../requests.ts";
import { managerCaughtUp, managerMessage } from "../windows/manager.ts";
import { Body, type Request, request } from "../wire.ts";
import { remindManager, renewFocusAfterPerson } from "./two_focuses.ts";

const FROM_PAGER = 2;
const BUTTON_PRESS_MASK = 1 << 2;
const [SYNCHRONOUS, ASYNCHRONOUS] = [0, 1];
const [SYNC_POINTER, REPLAY_POINTER] = [1, 2];

/** The window, or the modal dialog that takes its keys. The app would pass them on, unseen by the guards. */
function keyTaker(window: WindowInfo, all: WindowInfo[]): WindowInfo {
  const modal = all.find(({ owner, shown, states }) => owner === window.id && shown && states.includes("modal"));
  return modal ? keyTaker(modal, all.filter((each) => each !== modal)) : window;
}

export class OwnFocus {
  private constructor(
    private readonly x11: Connection,
    private readonly shared: Connection,
    private readonly windows: Windows,
    private readonly watchForPerson: (window: number) => void,
  ) {}

  /** `x11` and `windows` have the agent's devices, and `shared` the person's. */
  static async open(x11: Connection, shared: Connection, windows: Windows, signal: AbortSignal): Promise<OwnFocus> {
    return new OwnFocus(x11, shared, windows, await renewFocusAfterPerson(x11, shared, signal));
  }

  /** When the window goes, the keyboard has no focus. */
  async #focus(window: WindowInfo, signal: AbortSignal): Promise<void> {
    // It fails only for a window that has just gone, and every caller reads the focus back.
    this.x11.send(setInputFocus(Number(window.id), NO_FOCUS));
    this.watchForPerson(Number(window.id));
    await this.x11.sync(signal);
    await remindManager(this.shared, signal);
  }

  async activate(id: string, signal: AbortSignal): Promise<WindowInfo | null> {
    const { x11, windows } = this;
    const all = await windows.list(signal);
    const window = all.find((each) => each.id === id);
    if (!window) return null;
    if (!window.shown) {
      const problem = `The window ${quote(window.title, 80)} is minimized or on another workspace`;
      throw new DeskError("wrong_window", `${problem}, and bringing it up would move the person's focus`, {
        hint: "If that is wanted, use `ccdesk window` to restore it, or `ccdesk workspace`.",
      });
    }
    // Only where it must be: some managers give the person's focus to a window that is raised.
    const above = all.slice(0, all.indexOf(window));
    if (above.some(({ shown, owner, frame }) => shown && owner !== id && intersect(frame, window.frame))) {
      const { _NET_RESTACK_WINDOW } = await x11.atoms(["_NET_RESTACK_WINDOW"], signal);
      // Managers heed one or the other.
      x11.send(raiseWindow(Number(id)));
      x11.send(managerMessage(x11, Number(id), _NET_RESTACK_WINDOW, [FROM_PAGER]));
      await managerCaughtUp(x11, signal);
    }
    await this.#focus(keyTaker(window, all), signal);
    return (await windows.list(signal)).find((each) => each.id === id) ?? null;
  }

  /** The manager gives a new dialog only the person's focus. */
  async followDialogs(signal: AbortSignal): Promise<void> {
    const all = await this.windows.list(signal);
    const active = all.find((each) => each.active);
    const taker = active && keyTaker(active, all);
    if (taker && taker !== active) await this.#focus(taker, signal);
  }

  /** Whether the app that has the focus shows a menu or the like. */
  async hasPopup(signal: AbortSignal): Promise<boolean> {
    const stack = await this.windows.stack(signal);
    const client = stack.find(({ active }) => active)?.client;
    return stack.some((each) => each.kind === "popup" && each.client === client);
  }

  /**
   * Focuses the window at a point, and gives a way to press a button there that the manager does not hear of.
   * Click-to-focus is a grab of the manager's on the window. A press that is caught in a grab of our own on that window,
   * and then replayed, skips it. While the app holds the pointer for a menu, our grab fails and the rest does nothing.
   */
  async readyPress(point: Point, signal: AbortSignal): Promise<(press: Request) => Request[]> {
    const window = await this.windows.at(point, signal);
    if (!window || window.kind === "popup") return (press) => [press];
    if (window.kind !== "shell" && !window.active) await this.#focus(window, signal);
    const grab = new Body().u32(Number(window.id)).u16(BUTTON_PRESS_MASK).u8(SYNCHRONOUS, ASYNCHRONOUS).u32(0, 0, 0);
    const allow = (mode: number): Request => request("AllowEvents", 35, mode, new Body().u32(0));
    const ungrab = request("UngrabPointer", 27, 0, new Body().u32(0));
    return (press) => [request("GrabPointer", 26, 0, grab), allow(SYNC_POINTER), press, allow(REPLAY_POINTER), ungrab];
  }
}
