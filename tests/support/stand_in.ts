// A desktop that records what reaches it and does nothing, under the real gate, guards and dispatcher.
import { contains } from "../../backends/geometry.ts";
import { blank } from "../../backends/vision/pixels.ts";
import { dispatch } from "../../commands/kit/dispatch.ts";
import { parseCommandLine } from "../../commands/kit/flags.ts";
import { readCliArguments } from "../../commands/kit/validate.ts";
import { listeners } from "../../commands/listeners.ts";
import { registry } from "../../commands/registry.ts";
import { AuditEntry } from "../../safety/audit/entry.ts";
import { newCall } from "../../safety/call.ts";
import { Connection } from "../../safety/desktop/connection.ts";
import { openDesk } from "../../safety/desk.ts";
import type { Action, Caller } from "../../safety/types.ts";
import type { Element, Pacing, Point, WindowInfo } from "../../backends/types.ts";
import { Sandbox } from "./sandbox.ts";

export function windowAt(id: string, x: number, more: Partial<WindowInfo> = {}): WindowInfo {
  const box = { x, y: 0, width: 200, height: 200 };
  const place = { geometry: box, frame: box, buffer: box, workspace: 1, active: false, shown: true, states: [] };
  return {
    id,
    title: id,
    class: id,
    instance: "",
    pid: null,
    kind: "normal",
    owner: null,
    client: id,
    ...place,
    ...more,
  };
}

export function element(role: string, name: string): Element {
  return { id: name, role, name, value: null, states: [], box: { x: 0, y: 0, width: 100, height: 100 }, depth: 0 };
}

/** Makes this test file's own code see the sandbox's variables. Setting them would reach other files' tests too. */
export function useEnvironment(sandbox: Sandbox) {
  const { get, toObject } = Deno.env;
  Object.assign(Deno.env, { get: (name: string) => sandbox.env[name], toObject: () => ({ ...sandbox.env }) });
  sandbox.cleanUp.defer(() => void Object.assign(Deno.env, { get, toObject }));
  return sandbox;
}

export class StandIn extends Sandbox {
  /** Topmost first. */
  windows = [windowAt("editor", 0, { pid: null }), windowAt("mail", 200)];
  focusedId = "editor";
  /** What has the focus and what is under any point. Null plays a window with no tree. */
  element: Element | null = element("text field", "Notes");
  alsoUnder: Element[] = [];
  isMultiline = false;
  focusLooks = 0;
  personIdleMs = () => 1e9;
  afterCharacter = (_count: number) => {};
  readonly sent: string[] = [];
  readonly connection: Connection;

  constructor({ screen = null as string | null, knowsWindows = true } = {}) {
    super();
    useEnvironment(this);
    const record = (what: string) => Promise.resolve(void this.sent.push(what));
    const list = () => Promise.resolve(this.windows.map((each) => ({ ...each, active: each.id === this.focusedId })));
    const find = async (test: (window: WindowInfo) => boolean) => (await list()).find(test) ?? null;
    const idle = () => Promise.resolve({ [Symbol.dispose]() {} });
    const paced = async (items: string[], pacing: Pacing) => {
      for (const [index, item] of items.entries()) {
        await pacing.checkpoint(index);
        await record(item);
        this.afterCharacter(index + 1);
      }
    };
    const drivers = {
      pointer: {
        position: () => Promise.resolve({ x: 10, y: 10 }),
        approach: () => Promise.resolve(),
        ...Object.fromEntries(["moveTo", "click", "scroll"].map((name) => [name, () => record(name)])),
        grip: async () => (await record("drag"), { carry() {}, dropHere() {}, async [Symbol.asyncDispose]() {} }),
      },
      keyboard: {
        prepare: () => Promise.resolve(),
        type: (text: string, _: unknown, pacing: Pacing) => paced([...text], pacing),
        press: (combos: { key: string }[], _: unknown, pacing: Pacing) => paced(combos.map(({ key }) => key), pacing),
        down: async ({ key }) => (await record(key), { async [Symbol.asyncDispose]() {} }),
        hold: async () => (await record("hold"), { async [Symbol.asyncDispose]() {} }),
      },
      windows: knowsWindows && {
        list: async () => (await list()).filter(({ kind }) => kind !== "popup"),
        stack: list,
        focused: () => find(({ active }) => active),
        at: (point: Point) => find(({ frame }) => contains(frame, point)),
        watch: idle,
        caughtUp: () => Promise.resolve(true),
        perform: async (id: string, { type }: { type: string }) => {
          await record(`${type} ${id}`);
          if (type === "activate") this.focusedId = id;
          return find((each) => each.id === id);
        },
      },
      workspaces: {
        state: () =>
          Promise.resolve({ current: 1, count: 4, names: [], workArea: { x: 0, y: 0, width: 600, height: 400 } }),
        perform: () => record("workspace"),
      },
      clipboard: { get: () => Promise.resolve({ kind: "text", text: "copied" }), set: () => record("clipboard") },
      capture: {
        grab: (box: { width: number; height: number }) => Promise.resolve({ ...box, bgrx: blank(box).bgrx.fill(255) }),
      },
      idle: { personIdleMs: () => Promise.resolve(this.personIdleMs()) },
    };
    const capabilities = Object.entries(drivers).filter(([, driver]) => driver).map(([name, driver]) => {
      return [name, () => Promise.resolve(driver)];
    });
    const display = {
      name: "stand-in",
      closed: false,
      size: () => Promise.resolve({ width: 600, height: 400 }),
      capabilities: Object.fromEntries(capabilities),
      async [Symbol.asyncDispose]() {},
    };
    const elements = {
      tree: () =>
        Promise.resolve({
          elements: this.element ? [...this.alsoUnder, this.element] : [],
          omitted: [],
          absent: !this.element,
        }),
      focused: () => (this.focusLooks++, Promise.resolve(this.element)),
      probe: () => Promise.resolve(null),
      scroller: () => Promise.resolve(null),
      refresh: () => Promise.resolve(this.element),
      handling: () =>
        Promise.resolve({ actions: ["click"], invoke: "best", multiline: this.isMultiline, range: null, options: [] }),
      text: () => Promise.resolve(""),
      isRenamed: () => Promise.resolve(false),
      isOverlaid: () => Promise.resolve(false),
      watch: idle,
    };
    this.connection = Object.assign(new Connection({ backend: "x11", screen, env: {}, stateDir: this.dir }, display), {
      accessibility: () =>
        Promise.resolve({ of: () => elements, perform: async () => (await record("element"), true) }),
      apps: () =>
        Promise.resolve({
          resolve: ({ command = ["app"] }) =>
            Promise.resolve({ argv: command, program: command[0], names: command, identity: command }),
          start: () => record("launch"),
        }),
    });
  }

  static caller(more: Partial<Caller> = {}): Caller {
    return {
      kind: "script",
      via: "cli",
      name: null,
      readOnly: false,
      allowLaunch: true,
      approved: false,
      confirmKeys: [],
      ...more,
    };
  }

  /** A desk as a command with those arguments would get it. */
  async desk(caller: Partial<Caller> = {}, args: Record<string, unknown> = {}) {
    const subject = { caller: StandIn.caller(caller), screen: null, command: "test", privateArguments: [] };
    const call = { ...newCall(subject.caller, args, new AuditEntry(undefined, subject)), mayAct: true };
    this.cleanUp.defer(() => call.audit.finish(""));
    return Object.assign(await openDesk(this.connection, call, new AbortController().signal), { call });
  }

  /** The name of the error that refused the action, or "sent". */
  async outcome(action: Action, caller: Partial<Caller> = {}, args: Record<string, unknown> = {}): Promise<string> {
    try {
      await (await this.desk(caller, args)).act(action);
      return "sent";
    } catch (error) {
      return (error as Error).name;
    }
  }

  /** With "x" for any file that a command reads. */
  session(caller: Partial<Caller> = {}) {
    const { screen } = this.connection.address;
    return {
      caller: StandIn.caller(caller),
      conversation: { maxEdge: Infinity, scaledShots: [] },
      options: { screen, json: false },
      registry,
      listeners,
      desktops: { connect: () => Promise.resolve(this.connection) },
      screen: () => Promise.resolve(screen),
      readInput: () => Promise.resolve(new TextEncoder().encode("x")),
      write: () => Promise.resolve(),
    };
  }

  /** A whole command line. */
  async command(words: string[], caller: Partial<Caller> = {}) {
    const { command, input } = await parseCommandLine(words, registry);
    const request = { command, signal: new AbortController().signal, timeoutMs: 0, progress() {} };
    return dispatch(this.session(caller), { ...request, readArgs: () => readCliArguments(command, input) });
  }
}
