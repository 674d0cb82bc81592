// Made by scripts/generate, from scripts/client/runtime.ts and the commands' definitions.
// @ts-self-types="./index.d.ts"
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
export class CcdeskError extends Error {
    code;
    hint;
    details;
    constructor(error, details = {}) {
        super(error.message);
        [this.code, this.name, this.hint, this.details] = [error.code, error.name, error.hint ?? "", details];
    }
}
class Child {
    process;
    ended;
    #lines;
    constructor({ executable, ...options }, words) {
        const flags = Object.entries(options).flatMap(([name, value]) => value === undefined ? [] : [`--${name}=${value}`]);
        const program = executable ?? fileURLToPath(new URL("../bin/ccdesk", import.meta.url));
        this.process = spawn(program, [words[0], "--json", ...flags, ...words.slice(1)]);
        let said = "";
        this.process.stderr.on("data", (bytes) => said = (said + String(bytes)).slice(-2000));
        this.process.stdin.on("error", () => { });
        this.ended = new Promise((resolve) => {
            this.process.on("error", ({ message }) => resolve(message));
            this.process.on("close", (status) => resolve(`It ended with status ${status}. ${said}`.trim()));
        });
        this.#lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
    }
    async read() {
        const { done, value } = await this.#lines.next();
        if (done)
            return undefined;
        const { error, ...rest } = JSON.parse(value);
        if (error)
            throw new CcdeskError(error, rest);
        return rest;
    }
}
class Line {
    screen;
    #options;
    #child;
    #turn = Promise.resolve();
    #streams = new Set();
    constructor(options, words = []) {
        this.#options = options;
        this.screen = "screen" in options ? options.screen : undefined;
        this.#child = new Child(options, ["repl", "--keep-going", "--with-stdin", ...words]);
    }
    call(command, args = {}) {
        const answer = this.#turn.then(async () => {
            const step = JSON.stringify({ ...args, tool: command }, (_key, value) => value ?? null);
            this.#child.process.stdin.write(`${step}\n`);
            const result = await this.#child.read();
            if (result)
                return result;
            throw new CcdeskError({
                code: 9,
                name: "unavailable",
                message: `ccdesk is not running. ${await this.#child.ended}`,
            });
        });
        this.#turn = answer.catch(() => { });
        return answer;
    }
    events({ window } = {}) {
        const { agent, executable } = this.#options;
        const child = new Child({ agent, executable, screen: this.screen }, ["events", ...window ? ["--", window] : []]);
        let isClosed = false;
        const ready = child.read().then(() => { });
        ready.catch(() => { });
        const events = {
            ready,
            close: async () => {
                isClosed = true;
                this.#streams.delete(events);
                child.process.kill();
                child.process.stdout.resume();
                await child.ended;
            },
            async *[Symbol.asyncIterator]() {
                try {
                    await ready;
                    for (let event; (event = await child.read());)
                        yield event;
                }
                catch (error) {
                    if (!isClosed)
                        throw error;
                }
                finally {
                    await events.close();
                }
            },
        };
        this.#streams.add(events);
        return events;
    }
    async close() {
        await Promise.all([...this.#streams].map((events) => events.close()));
        await this.#turn;
        this.#child.process.stdin.end();
        await this.#child.ended;
    }
    [Symbol.asyncDispose]() {
        return this.close();
    }
}
export class Desk extends Line {
    tree(args) {
        return this.call("tree", args);
    }
    clickElement(args) {
        return this.call("click-element", args);
    }
    setValue(args) {
        return this.call("set-value", args);
    }
    select(args) {
        return this.call("select", args);
    }
    chooseFile(args) {
        return this.call("choose-file", args);
    }
    focus(args) {
        return this.call("focus", args);
    }
    menu(args) {
        return this.call("menu", args);
    }
    table(args) {
        return this.call("table", args);
    }
    read(args) {
        return this.call("read", args);
    }
    clickText(args) {
        return this.call("click-text", args);
    }
    find(args) {
        return this.call("find", args);
    }
    expect(args) {
        return this.call("expect", args);
    }
    screenshot(args) {
        return this.call("screenshot", args);
    }
    wait(args) {
        return this.call("wait", args);
    }
    waitChange(args) {
        return this.call("wait-change", args);
    }
    waitIdle(args) {
        return this.call("wait-idle", args);
    }
    iconSave(args) {
        return this.call("icon save", args);
    }
    iconList(args) {
        return this.call("icon list", args);
    }
    iconRemove(args) {
        return this.call("icon remove", args);
    }
    click(args) {
        return this.call("click", args);
    }
    move(args) {
        return this.call("move", args);
    }
    drag(args) {
        return this.call("drag", args);
    }
    scroll(args) {
        return this.call("scroll", args);
    }
    type(args) {
        return this.call("type", args);
    }
    key(args) {
        return this.call("key", args);
    }
    pointer(args) {
        return this.call("pointer", args);
    }
    windows(args) {
        return this.call("windows", args);
    }
    activate(args) {
        return this.call("activate", args);
    }
    window(args) {
        return this.call("window", args);
    }
    workspace(args) {
        return this.call("workspace", args);
    }
    monitors(args) {
        return this.call("monitors", args);
    }
    clipboard(args) {
        return this.call("clipboard", args);
    }
    launch(args) {
        return this.call("launch", args);
    }
    screenStart(args) {
        return this.call("screen start", args);
    }
    screenStop(args) {
        return this.call("screen stop", args);
    }
    screenRestart(args) {
        return this.call("screen restart", args);
    }
    screenList(args) {
        return this.call("screen list", args);
    }
    screenEnv(args) {
        return this.call("screen env", args);
    }
    screenWatch(args) {
        return this.call("screen watch", args);
    }
    test(args) {
        return this.call("test", args);
    }
    peek(args) {
        return this.call("peek", args);
    }
    shell(args) {
        return this.call("shell", args);
    }
    busy(args) {
        return this.call("busy", args);
    }
    decide(args) {
        return this.call("decide", args);
    }
    profilesStatus(args) {
        return this.call("profiles status", args);
    }
    profilesPolicy(args) {
        return this.call("profiles policy", args);
    }
    profilesClear(args) {
        return this.call("profiles clear", args);
    }
    recordStart(args) {
        return this.call("record start", args);
    }
    recordStop(args) {
        return this.call("record stop", args);
    }
    recordStatus(args) {
        return this.call("record status", args);
    }
    recordList(args) {
        return this.call("record list", args);
    }
    recordExport(args) {
        return this.call("record export", args);
    }
    flowRun(args) {
        return this.call("flow run", args);
    }
    flowCheck(args) {
        return this.call("flow check", args);
    }
    flowList(args) {
        return this.call("flow list", args);
    }
    tour(args) {
        return this.call("tour", args);
    }
    batch(args) {
        return this.call("batch", args);
    }
    stop(args) {
        return this.call("stop", args);
    }
    resume(args) {
        return this.call("resume", args);
    }
    status(args) {
        return this.call("status", args);
    }
    log(args) {
        return this.call("log", args);
    }
    version(args) {
        return this.call("version", args);
    }
    help(args) {
        return this.call("help", args);
    }
    doctor(args) {
        return this.call("doctor", args);
    }
    install(args) {
        return this.call("install", args);
    }
    uninstall(args) {
        return this.call("uninstall", args);
    }
    a11yStatus(args) {
        return this.call("a11y status", args);
    }
    a11yEnable(args) {
        return this.call("a11y enable", args);
    }
    a11yRevert(args) {
        return this.call("a11y revert", args);
    }
    firefox(args) {
        return this.call("firefox", args);
    }
    completions(args) {
        return this.call("completions", args);
    }
    man(args) {
        return this.call("man", args);
    }
}
async function connected(desk, first) {
    try {
        await first();
        return desk;
    }
    catch (error) {
        await desk.close();
        throw error;
    }
}
export function desktop(options = {}) {
    const desk = new Desk(options);
    return connected(desk, () => desk.call("version"));
}
export function privateScreen(options = {}) {
    const desk = new Desk(options, ["--headless"]);
    return connected(desk, async () => desk.screen = (await desk.call("screen env")).name);
}
