// How a named MCP server shows on a desktop: its drawn cursor, and perhaps a pointer and a keyboard of its own.
import type { Cursor } from "../../backends/display/x11/agents/cursor.ts";
import type { Agents } from "../../backends/display/x11/agents/masters.ts";
import { openDisplay } from "../../backends/display/open.ts";
import { DeskError, messageOf } from "../../backends/errors.ts";
import { centre, contains } from "../../backends/geometry.ts";
import { makeFolder } from "../../backends/os/paths.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import type { DesktopAddress, Point, WindowInfo } from "../../backends/types.ts";
import { Connection } from "./connection.ts";
import { isKeyboard, pointsOf } from "../facts/facts.ts";
import { Seat } from "./seat.ts";
import type { Action } from "../types.ts";

export interface Presence {
  name: string;
  /** As 0xRRGGBB. Null for no cursor. */
  colour: number | null;
  ownPointer: boolean;
}

/** A server lives for days, and its cursor must not lie on the person's work for that long. */
const LINGER_MS = 60_000;

/** Shows where an agent acts. No failure of it fails an action. */
class DrawnCursor implements AsyncDisposable {
  #cursor: Cursor | undefined;
  #point: Point | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #hasComplained = false;

  constructor(private readonly address: DesktopAddress, private readonly look: { name: string; colour: number }) {}

  #placeFor(action: Action, receiver: WindowInfo | null): Point | undefined {
    if (action.kind === "element" && action.element.box && action.window.shown) return centre(action.element.box);
    if (!isKeyboard(action) || !receiver) return pointsOf(action).at(-1);
    return this.#point && contains(receiver.frame, this.#point) ? this.#point : centre(receiver.geometry);
  }

  async follow(action: Action, receiver: WindowInfo | null, note: (text: string) => void): Promise<void> {
    const point = this.#placeFor(action, receiver);
    if (!point) return;
    this.#point = point;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this[Symbol.asyncDispose](), LINGER_MS);
    await (this.#queue = this.#queue.then(async () => {
      const { openCursor } = await import("../../backends/display/x11/agents/cursor.ts");
      this.#cursor ??= await openCursor(this.address, this.look, NEVER_ABORTED);
      await this.#cursor.moveTo(point, NEVER_ABORTED);
    }).catch(async (error: unknown) => {
      if (!this.#hasComplained) note(`No cursor is drawn: ${messageOf(error)}.`);
      this.#hasComplained = true;
      await this.#hide();
    }));
  }

  async #hide(): Promise<void> {
    const cursor = this.#cursor;
    this.#cursor = undefined;
    await cursor?.[Symbol.asyncDispose]();
  }

  /** The next action brings it back. */
  async [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#timer);
    await (this.#queue = this.#queue.then(() => this.#hide()));
  }
}

export interface OwnPointers extends Agents {
  /** The window manager's name, if there is one. */
  manager: string | null;
}

/** Removes the devices that dead agents left on an X11 desktop. */
export async function tidyOwnPointers({ env, stateDir }: DesktopAddress, signal: AbortSignal): Promise<OwnPointers> {
  const [{ connectX11 }, { removeDeadMasters }, { takeSurvey }] = await Promise.all([
    import("../../backends/display/x11/connect.ts"),
    import("../../backends/display/x11/agents/masters.ts"),
    import("../../backends/display/x11/windows/survey.ts"),
  ]);
  await using x11 = await connectX11(env, signal);
  const [agents, { manager }] = await Promise.all([removeDeadMasters(x11, stateDir, signal), takeSurvey(x11, signal)]);
  return { ...agents, manager: manager?.name ?? null };
}

export async function connectAs(presence: Presence, address: DesktopAddress, signal: AbortSignal): Promise<Connection> {
  const { name, colour, ownPointer } = presence;
  const isX11 = address.backend === "x11";
  const cursor = isX11 && colour !== null ? new DrawnCursor(address, { name, colour }) : undefined;
  if (!ownPointer) {
    // This agent needs no devices, so a desktop that has no way to list them is in order.
    if (isX11) await tidyOwnPointers(address, signal).catch(() => signal.throwIfAborted());
    return new Connection(address, await openDisplay(address, signal), { cursor });
  }
  if (!isX11) {
    throw new DeskError("unavailable", `--own-pointer needs X11, and this is a Wayland desktop (${address.backend})`, {
      hint: "Leave it out, or use a private screen.",
    });
  }
  const { openWithOwnDevices } = await import("../../backends/display/x11/agents/own_display.ts");
  const stateDir = makeFolder(`${address.stateDir}/agent-${name}`);
  const sharedSeat = new Seat(address.stateDir);
  const takeSharedSeat = (signal: AbortSignal): Promise<Disposable> => sharedSeat.take(signal);
  const display = await openWithOwnDevices(address, { name, stateDir, takeSharedSeat }, signal);
  return new Connection(address, display, { cursor, sharedSeat, ownSeat: new Seat(stateDir) });
}
