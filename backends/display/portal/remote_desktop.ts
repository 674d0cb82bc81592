// Input through the RemoteDesktop portal. Its restore token lets a later session start with no dialog.
import { DeskError, isDeskError } from "../../errors.ts";
import type { Bus, Variants } from "../../dbus/bus.ts";
import { readState, removeIfThere, writeState } from "../../os/files.ts";
import { takeLock } from "../../os/locks.ts";
import { folder } from "../../os/paths.ts";
import { NEVER_ABORTED } from "../../os/wait.ts";
import { askPortal, newToken, PORTAL } from "./request.ts";
import { delivered, type Notice, sessionEnded } from "./session.ts";

const REMOTE_DESKTOP = "org.freedesktop.portal.RemoteDesktop";
const SESSION = "org.freedesktop.portal.Session";
const KEYBOARD_AND_POINTER = 3;
const MONITORS = 1;
const UNTIL_REVOKED = 2;
const TURN_LIMIT_MS = 50_000;
const PURPOSE = "control the keyboard and the pointer";

export interface PortalStream {
  node: number;
  /** The compositor's coordinates of its monitor. */
  position?: [number, number];
}

export interface PortalOptions {
  /** Such as "gnome". A token is good only on the desktop that gave it. */
  desktop: string;
  /** Also shares the monitors, which absolute pointer motion needs. */
  monitors: boolean;
}

interface Started {
  devices?: number;
  restore_token?: string;
  streams?: [number, Pick<PortalStream, "position">][];
}

/** It is opaque: only the portal can tell a good one. */
function readToken(path: string): Variants | undefined {
  const { version, token } = readState<{ version?: number; token?: unknown }>(path) ?? {};
  return version === 1 && typeof token === "string" ? { restore_token: ["s", token] } : undefined;
}

export class PortalSession implements AsyncDisposable {
  streams: PortalStream[] = [];
  #closed = false;
  #listening: Disposable | undefined;

  private constructor(private readonly bus: Bus, private readonly path: string) {}

  /** May wait for a person to answer a dialog. A refusal is `denied`. */
  static async open(bus: Bus, options: PortalOptions, signal: AbortSignal): Promise<PortalSession> {
    const { session_handle } = await askPortal<{ session_handle: string }>(bus, {
      portal: "RemoteDesktop",
      member: "CreateSession",
      options: { session_handle_token: newToken() },
      purpose: PURPOSE,
    }, signal);
    await using opening = new AsyncDisposableStack();
    const session = opening.use(new PortalSession(bus, session_handle));
    await session.#start(options, signal);
    opening.move();
    return session;
  }

  /** True once a person or the desktop has ended it. */
  get closed(): boolean {
    return this.#closed || this.bus.closed;
  }

  /** Sends them in order. Leave out the session and the options that each method starts with. */
  async notify(...notices: Notice[]): Promise<void> {
    if (this.#closed) throw sessionEnded();
    const calls: Promise<unknown>[] = [];
    for (const [member, signature, body] of notices) {
      const call = { member, signature: `oa{sv}${signature}`, body: [this.path, {}, ...body] };
      calls.push(this.bus.call({ ...PORTAL, interface: REMOTE_DESKTOP, ...call }, { signal: NEVER_ABORTED }));
      // The portal handles each call in a thread, and shuffles those that arrive together.
      await Promise.allSettled(calls.slice(-1));
    }
    await delivered(calls, () => this.#closed);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#listening?.[Symbol.dispose]();
    if (this.closed) return;
    this.#closed = true;
    const close = { destination: PORTAL.destination, path: this.path, interface: SESSION, member: "Close" };
    // It also ends with the connection.
    await this.bus.call(close, { signal: NEVER_ABORTED, limitMs: 1000 }).catch(() => {});
  }

  async #start({ desktop, monitors }: PortalOptions, signal: AbortSignal): Promise<void> {
    const ask = <Results>(portal: string, member: string, options: Variants, ...more: string[]): Promise<Results> => {
      const call = { signature: `o${"s".repeat(more.length)}`, body: [this.path, ...more] };
      return askPortal(this.bus, { portal, member, options, purpose: PURPOSE, ...call }, signal);
    };
    const filter = { sender: PORTAL.destination, path: this.path, interface: SESSION, member: "Closed" };
    this.#listening = await this.bus.subscribe(filter, () => this.#closed = true, signal);
    // A token serves once, so two calls that start together take turns.
    using _turn = await takeLock(`${folder("runtime")}/portal.lock`, TURN_LIMIT_MS, signal);
    const tokenPath = `${folder("state")}/portal-${desktop}.json`;
    const select = (token?: Variants): Promise<unknown> =>
      ask("RemoteDesktop", "SelectDevices", {
        types: ["u", KEYBOARD_AND_POINTER],
        persist_mode: ["u", UNTIL_REVOKED],
        ...token,
      });
    const token = readToken(tokenPath);
    // It refuses the whole call for a token of a form that it does not know.
    await select(token).catch((error: unknown) =>
      token && isDeskError(error, "unavailable") ? select() : Promise.reject(error)
    );
    if (monitors) await ask("ScreenCast", "SelectSources", { types: ["u", MONITORS], multiple: ["b", true] });
    removeIfThere(tokenPath);
    const { devices = 0, restore_token, streams = [] } = await ask<Started>("RemoteDesktop", "Start", {}, "");
    if ((devices & KEYBOARD_AND_POINTER) !== KEYBOARD_AND_POINTER) {
      throw new DeskError("denied", `The person did not allow ccdesk to ${PURPOSE}`, {
        hint: "In the dialog that the next try opens, they must switch remote interaction on.",
      });
    }
    if (restore_token) writeState(tokenPath, { version: 1, token: restore_token });
    this.streams = streams.map(([node, { position }]) => ({ node, position }));
  }
}
