// Clicks, trees and a server's start, at 1920x1080 with gtk3-widget-factory open and the default guards on.
import { assert, assertStringIncludes } from "@std/assert";
import { startScreen } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { cpuTicks, residentMiB } from "../support/processes.ts";
import { becomes, CCDESK, FIXTURES, PYTHON, ROOT } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";

await using screen = await startScreen("--size", "1920x1080");
const { window: factory } = await screen.json(["launch", "--timeout", "60", "--", "gtk3-widget-factory"]);
const form = await startForm(screen, { at: "1500,600" });
const mcp = await startMcp(screen);

/** A program that stays up and answers a line with a line. */
function converse(argv: string[], env = screen.appEnv) {
  const child = new Deno.Command(argv[0], {
    args: argv.slice(1),
    env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const [writer, reader] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()];
  return {
    async ask(line: string, until = "\n") {
      await writer.write(new TextEncoder().encode(`${line}\n`));
      let answer = "";
      while (!answer.includes(until)) {
        answer += (await reader.read()).value ?? assert(false, `${argv[0]} ended: ${answer}`);
      }
      return answer;
    },
    end: () => (child.kill(), child.status),
  };
}

const [x, y] = form.middleOf("terms");
let wasChecked = false;
const toggling = {
  before: () => Promise.resolve(wasChecked = form.state().terms),
  verify: () => becomes(() => form.state().terms, !wasChecked),
};
const xdotool = {
  name: "`xdotool mousemove X Y click 1`",
  ...toggling,
  run: () => screen.witness(["xdotool", "mousemove", `${x}`, `${y}`, "click", "1"]),
};
const click = { name: "CLI `click`", ...toggling, run: () => screen.ok(["click", x, y]) };

printHeading("Actions");
await compare(click, xdotool, { mark: 0.6 });
const empty = [Deno.execPath(), "run", "--no-config", "--no-lock", screen.write("empty.js", "")];
await compare(click, { name: "An empty Deno program", run: () => screen.witness(empty) }, { mark: 1.6 });
await compare(click, {
  ...xdotool,
  name: "`xdotool` without its pause",
  run: () => screen.witness(["xdotool", "mousemove", `${x}`, `${y}`, "click", "--delay", "0", "1"]),
});

let answer = "";
await compare(
  {
    name: "MCP `click_element`, with its changes",
    before: toggling.before,
    run: async () => answer = await mcp.ok("click_element", { ref: "I accept the terms", window: "title:Form" }),
    verify: () => (assertStringIncludes(answer, "\n~ "), toggling.verify()),
  },
  xdotool,
  { mark: 0.15, warmUps: 10 },
);
let keys = 0;
await compare(
  {
    name: "An MCP action that changes nothing",
    async before() {
      // The peer's click sets off an animation, and the first key after a click a focus ring.
      await screen.ok(["key", "F9"]);
      await screen.ok(["wait-idle", "--region", "1500,600,400,400", "--min-area", "0"]);
      keys = form.state().keys.length;
    },
    run: async () => answer = await mcp.ok("press_key", { key: "F9" }),
    verify: () => (assertStringIncludes(answer, "Nothing changed"), becomes(() => form.state().keys.length, keys + 1)),
  },
  xdotool,
  { mark: 1.5, runs: 11 },
);

const walker = converse([PYTHON, `${FIXTURES}/walk_shown.py`, String(factory.pid)]);
let nodes = 0;
await compare(
  {
    name: "MCP `ui_tree`",
    run: async () => answer = await mcp.ok("ui_tree", { window: factory.id }),
    verify: () => assert(answer.split("\n").length > 60, answer),
  },
  {
    name: "A PyGObject walk of the shown nodes",
    run: async () => nodes = Number(await walker.ask("")),
    verify: () => assert(nodes > 100),
  },
  { mark: 0.33, warmUps: 10 },
);
await walker.end();

const peer = `${ROOT}/.tools/peer`;
const install = [
  "install",
  "--prefix",
  peer,
  "--silent",
  "--no-audit",
  "--no-fund",
  "--prefer-offline",
  "--ignore-scripts",
  "computer-use-mcp@1.8.0",
];
assert((await new Deno.Command("npm", { args: install }).output()).success, "The peer could not be installed");
function starting(name: string, argv: string[]) {
  let server: ReturnType<typeof converse>;
  const request = (id: number, method: string, params = {}) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  return {
    name,
    async run() {
      server = converse(argv);
      await server.ask(request(1, "initialize", hello));
      await server.ask(request(2, "tools/list"), "inputSchema");
    },
    verify: () => server.end(),
  };
}
const peerServer = starting("`computer-use-mcp` 1.8.0", ["node", `${peer}/node_modules/computer-use-mcp/dist/main.js`]);
await compare(starting("MCP start to `tools/list`", [CCDESK, "mcp"]), peerServer, { mark: 0.3, runs: 11 });

for (let round = 0; round < 50; round++) await mcp.call("screenshot");
const busyMiB = residentMiB(mcp.pid);
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
await pause(3000);
const ticks = cpuTicks(mcp.pid);
await pause(5000);
console.log(
  `\nAfter all that and 50 screenshots, the server had ${busyMiB.toFixed(0)} MiB resident (mark: 150). ` +
    `Idle for 5 s, it used ${cpuTicks(mcp.pid) - ticks} ticks of CPU.`,
);
