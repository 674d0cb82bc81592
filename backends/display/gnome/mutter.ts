// Mutter's own remote-desktop and screen-cast sessions, which ask for no consent and show a stop button in the top bar.
import { type Call, PROPERTIES, type Variants } from "../../dbus/bus.ts";
import { NEVER_ABORTED } from "../../os/wait.ts";
import { delivered, type Notice, sessionEnded } from "../portal/session.ts";
import type { Shell } from "./shell.ts";

type Service = "RemoteDesktop" | "ScreenCast";

export const HIDDEN_CURSOR = [["cursor-mode", ["u", 0]]];

export class MutterSession implements AsyncDisposable {
  #closed = false;
  #listening: Disposable | undefined;

  private constructor(private readonly shell: Shell, private readonly object: Omit<Call, "member">) {}

  static async create(shell: Shell, service: Service, options: Variants, signal: AbortSignal): Promise<MutterSession> {
    const name = `org.gnome.Mutter.${service}`;
    const manager = { destination: name, path: `/org/gnome/Mutter/${service}`, interface: name };
    const args = service === "ScreenCast" ? { signature: "a{sv}", body: [Object.entries(options)] } : {};
    const [path] = await shell.call<[string]>({ ...manager, member: "CreateSession", ...args }, signal);
    return new MutterSession(shell, { destination: name, path, interface: `${name}.Session` });
  }

  get closed(): boolean {
    return this.#closed;
  }

  async start(signal: AbortSignal): Promise<void> {
    const filter = { sender: this.object.destination, path: this.object.path, member: "Closed" };
    this.#listening = await this.shell.bus.subscribe(filter, () => this.#closed = true, signal);
    await this.ask(["Start", "", []], signal);
  }

  ask<Reply extends unknown[]>([member, signature, body]: Notice, signal: AbortSignal): Promise<Reply> {
    return this.shell.call<Reply>({ ...this.object, member, signature, body }, signal);
  }

  async property<Value>(name: string, signal: AbortSignal): Promise<Value> {
    const get = { interface: PROPERTIES, member: "Get", signature: "ss" };
    return (await this.shell.call<[Value]>({ ...this.object, ...get, body: [this.object.interface, name] }, signal))[0];
  }

  /** Sends them in order, in one write. */
  async notify(...notices: Notice[]): Promise<void> {
    if (this.#closed) throw sessionEnded();
    const calls = notices.map(([member, signature, body]) =>
      this.shell.bus.call({ ...this.object, member, signature, body }, { signal: NEVER_ABORTED })
    );
    await delivered(calls, () => this.#closed);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#listening?.[Symbol.dispose]();
    if (this.#closed) return;
    this.#closed = true;
    // It also ends with the connection.
    await this.shell.bus.call({ ...this.object, member: "Stop" }, { signal: NEVER_ABORTED, limitMs: 1000 })
      .catch(() => {});
  }
}
