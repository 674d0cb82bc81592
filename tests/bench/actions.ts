// An action that changes nothing, a server's start and its memory, at 1920x1080 with gtk3-widget-factory open.
import { assert, assertStringIncludes } from "@std/assert";
import { startScreen } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { cpuTicks, residentMiB } from "../support/processes.ts";
import { becomes, CCDESK } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";
import { converse, installPeers, PEERS } from "./peers/programs.ts";

await installPeers();
await using screen = await startScreen("--size", "1920x1080");
await screen.ok(["launch", "--timeout", "60", "--", "gtk3-widget-factory"]);
const form = await startForm(screen, { at: "1500,600" });
const mcp = await startMcp(screen);

printHeading("Actions");
function pressingF9(name: string, run: () => Promise<unknown>) {
  let keys = 0;
  return {
    name,
    async before() {
      // The first key brings up a focus ring.
      await screen.ok(["key", "F9"]);
      await screen.ok(["wait-idle", "--region", "1500,600,400,400", "--min-area", "0"]);
      keys = form.state().keys.length;
    },
    run,
    verify: () => becomes(() => form.state().keys.length, keys + 1),
  };
}
await compare(
  pressingF9(
    "An MCP action that changes nothing",
    async () => assertStringIncludes(await mcp.ok("press_key", { key: "F9" }), "Nothing changed"),
  ),
  pressingF9("`xdotool key`", () => screen.witness(["xdotool", "key", "--delay", "0", "F9"])),
  { runs: 11 },
);

function starting(name: string, argv: string[]) {
  let server: ReturnType<typeof converse>;
  const ask = (id: number, method: string, params = {}) => server.ask({ jsonrpc: "2.0", id, method, params });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  return {
    name,
    async run() {
      server = converse(argv, screen.appEnv);
      await ask(1, "initialize", hello);
      assert((await ask(2, "tools/list")).tools.length > 0);
    },
    verify: () => server[Symbol.asyncDispose](),
  };
}
const peerServer = starting("`computer-use-mcp` 1.8.0", [
  "node",
  `${PEERS}/node_modules/computer-use-mcp/dist/main.js`,
]);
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
