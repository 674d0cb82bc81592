// KWin tells of its windows only to scripts that run inside it. This end loads script.js, and answers its questions
// with requests.
import source from "./script.js" with { type: "text" };
import { DeskError } from "../../errors.ts";
import { DBusError, type Message } from "../../dbus/bus.ts";
import { removeIfThere, writeAtomic } from "../../os/files.ts";
import { NEVER_ABORTED, once, Wakeup } from "../../os/wait.ts";
import { oneLine } from "../../text.ts";
import { answerOf } from "../wayland/socket.ts";
import { type KWin, kwinGone } from "./kwin.ts";

const SCRIPTING = { path: "/Scripting", interface: "org.kde.kwin.Scripting" } as const;
/** KWin gives up on a question after 25 s, so an idle script gets an empty answer before then. */
const KEEP_ALIVE_MS = 10_000;
const ABANDONED_MS = 22_000;
const GONE_CHECK_MS = 100;

type Answer = { value?: unknown; error?: string };

interface Request {
  words: unknown[];
  resolve(answer: Answer): void;
}

/** One run of the script. */
class Script implements AsyncDisposable {
  readonly #name = `org.ccdesk.KWin.s${crypto.randomUUID().replaceAll("-", "")}`;
  readonly #queued: Request[] = [];
  readonly #hasQueued = new Wakeup();
  readonly #ending = new AbortController();
  #sent: Request[] = [];
  #askedAt: number | undefined;

  constructor(private readonly kwin: KWin, private readonly onChange: () => void) {}

  /** After this process, or the machine, has slept through KWin's patience. */
  get isAbandoned(): boolean {
    return this.#askedAt !== undefined && Date.now() - this.#askedAt > ABANDONED_MS;
  }

  async start(stateDir: string, signal: AbortSignal): Promise<void> {
    const { kwin } = this;
    const fromKWin = ({ sender, destination }: Message): void => {
      if (sender === kwin.owner && destination === this.#name) return;
      throw new DBusError("org.freedesktop.DBus.Error.AccessDenied", "Only ccdesk's script in KWin may call this");
    };
    kwin.bus.serve("/", "org.ccdesk.KWin", {
      Next: {
        returns: "s",
        run: async ([answers], message) => (fromKWin(message), [await this.#next(String(answers))]),
      },
      Changed: { run: (_, message) => (fromKWin(message), this.onChange()) },
    });
    const path = `${stateDir}/${this.#name}.js`;
    writeAtomic(path, `const CALLER = "${this.#name}";\n${source}`);
    try {
      const [, [id] = []] = await Promise.all([
        kwin.bus.requestName(this.#name, signal),
        kwin.call<[number]>({ ...SCRIPTING, member: "loadScript", signature: "ss", body: [path, this.#name] }, signal),
      ]);
      const run = (path: string) => kwin.call({ path, interface: "org.kde.kwin.Script", member: "run" }, signal);
      await Promise.all([`/${id}`, `/Scripting/Script${id}`].map(run));
      // An id is only the count of scripts, so after one was unloaded it can be another's. `start` runs all that wait.
      if (this.#askedAt === undefined) await kwin.call({ ...SCRIPTING, member: "start" }, signal);
      await this.ask(["isSix"], signal);
    } finally {
      removeIfThere(path);
    }
  }

  async #next(answers: string): Promise<string> {
    this.#askedAt = Date.now();
    (JSON.parse(answers) as Answer[]).forEach((answer, index) => this.#sent[index].resolve(answer));
    while (this.#queued.length === 0 && await this.#hasQueued.wait(KEEP_ALIVE_MS, this.#ending.signal));
    this.#sent = this.#queued.splice(0);
    return JSON.stringify(this.#sent.map(({ words }) => words));
  }

  async ask(words: unknown[], signal: AbortSignal): Promise<unknown> {
    if (this.kwin.closed) throw kwinGone();
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const request = { words, resolve };
    this.#queued.push(request);
    this.#hasQueued.notify();
    const check = setInterval(() => this.kwin.closed && reject(kwinGone()), GONE_CHECK_MS);
    try {
      const { value, error } = await answerOf(promise, signal);
      if (error === undefined) return value;
      throw new DeskError("unavailable", `ccdesk's script failed in KWin: ${oneLine(error)}`, {
        hint: "It is written for KWin 5.27 and 6. Report this, with the output of kwin_wayland --version.",
      });
    } finally {
      clearInterval(check);
      // What was given up on must not be done later.
      if (this.#queued.includes(request)) this.#queued.splice(this.#queued.indexOf(request), 1);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const unload = { ...SCRIPTING, member: "unloadScript", signature: "s", body: [this.#name] };
    await this.kwin.call(unload, AbortSignal.timeout(1000)).catch(() => {});
    this.#ending.abort();
  }
}

/** Loads the script on first use, and again when it has been lost. */
export class ScriptLink implements AsyncDisposable {
  readonly #watchers = new Set<() => void>();
  #script: Script | undefined;
  #started = once(() => this.#start());

  constructor(private readonly kwin: KWin, private readonly stateDir: string) {}

  async #start(): Promise<Script> {
    const lost = this.#script;
    const script = this.#script = new Script(this.kwin, () => this.#watchers.forEach((watcher) => watcher()));
    await lost?.[Symbol.asyncDispose]();
    await script.start(this.stateDir, NEVER_ABORTED);
    if (this.#watchers.size > 0) await script.ask(["watch"], NEVER_ABORTED);
    return script;
  }

  /** `words` are the name of one of the script's REQUESTS, and its arguments. */
  async ask<Value>(words: unknown[], signal: AbortSignal): Promise<Value> {
    if (this.#script?.isAbandoned) this.#started = once(() => this.#start());
    return await (await answerOf(this.#started(), signal)).ask(words, signal) as Value;
  }

  async watch(onChange: () => void, signal: AbortSignal): Promise<Disposable> {
    const watcher = (): void => onChange();
    using stack = new DisposableStack();
    this.#watchers.add(watcher);
    stack.defer(() => this.#watchers.delete(watcher));
    await this.ask(["watch"], signal);
    return stack.move();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#script?.[Symbol.asyncDispose]();
  }
}
