import { assert, assertEquals, assertRejects } from "@std/assert";
import { startMcp } from "../../support/mcp.ts";
import { CCDESK, eventually, Sandbox } from "../../support/sandbox.ts";
import { element, StandIn } from "../../support/stand_in.ts";

const DAY_MS = 86_400_000;
const dayOf = (daysAgo: number) => new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);

Deno.test("each call is one line, with its outcome and window", async () => {
  await using desk = new StandIn();
  await desk.command(["type", "x".repeat(300)]);
  await assertRejects(() => desk.command(["click", "5", "5"], { kind: "agent", name: "ann", readOnly: true }));
  await assertRejects(() => desk.command(["click", "5000", "5"]));
  await assertRejects(() => desk.command(["click", "five", "5"]));
  const lines = desk.auditLog();
  assertEquals(lines.map(({ agent, command, outcome }) => [agent, command, outcome]), [
    [null, "type", "ok"],
    ["ann", "click", "denied"],
    [null, "click", "error"],
    [null, "click", "error"],
  ]);
  assertEquals([lines[0].arguments.text, lines[0].window.title, lines[0].version], [
    `${"x".repeat(200)}…`,
    "editor",
    1,
  ]);
  assertEquals([...Deno.readDirSync(`${desk.dir}/state`)].map(({ name }) => name), ["audit.log"]);
});

Deno.test("what may be a secret is logged by its length alone", async () => {
  await using desk = new StandIn();
  const attempt = (words: string[], caller = {}) => desk.command(words, caller).catch(() => {});
  await attempt(["clipboard", "set", "hunter2"]);
  await attempt(["clipboard", "get"]);
  await attempt(["set-value", "Nowhere", "hunter2"]);
  await attempt(["type", "hunter2"], { readOnly: true });
  await attempt(["launch", "--env", "TOKEN=hunter2", "--", "app"]);
  desk.afterCharacter = (count) => void (count === 3 && (desk.element = element("password field", "PIN")));
  await attempt(["type", "me\thunter2"]);
  await attempt(["type", "hunter2"]);
  await attempt(["set-value", "PIN", "hunter2"]);
  await attempt(["key", "h", "u", "n", "t", "e", "r", "2"]);
  await attempt(["batch", "--steps", '[{"tool": "type", "text": "hunter2"}, {"tool": "key", "key": "h u n t e r 2"}]']);
  const log = Deno.readTextFileSync(`${desk.dir}/state/audit.log`);
  assert(!/h\W*u\W*n\W*t\W*e\W*r|copied/.test(log), log);
  assertEquals(desk.auditLog()[6].arguments.text, { length: 7 });
});

Deno.test("--approved is logged, and so are an agent's tries at it and at a tool that is off", async () => {
  await using sandbox = new Sandbox();
  await sandbox.ok(["version", "--approved"]);
  await sandbox.fails(10, ["click", "1", "1", "--approved", "--agent", "ann"]);
  const mcp = await startMcp(sandbox);
  await mcp.fails(1, "shell", { command: "true" });
  await mcp.fails(1, "batch", { steps: [{ tool: "wait", seconds: 0 }, { tool: "wait_for", text: "a", timeout: 301 }] });
  assertEquals(sandbox.auditLog().map((line) => [line.agent, line.command, line.arguments.approved, line.outcome]), [
    [null, "version", true, "ok"],
    ["ann", "click", undefined, "denied"],
    ["mcp", "shell", undefined, "error"],
    ["mcp", "batch", undefined, "error"],
  ]);
});

Deno.test("lines stay whole under many writers, also across midnight, and seven days are kept", async () => {
  await using sandbox = new Sandbox();
  for (const daysAgo of [7, 8]) sandbox.write(`state/audit.log.${dayOf(daysAgo)}`, "");
  await sandbox.ok(["status"]);
  const yesterday = new Date(Date.now() - DAY_MS);
  Deno.utimeSync(`${sandbox.dir}/state/audit.log`, yesterday, yesterday);
  await Promise.all(Array.from({ length: 12 }, () => sandbox.ok(["version"])));
  assertEquals(sandbox.auditLog().map(({ command }) => command), Array(12).fill("version"));
  const files = [...Deno.readDirSync(`${sandbox.dir}/state`)].map(({ name }) => name).sort();
  assertEquals(files, ["audit.log", `audit.log.${dayOf(7)}`, `audit.log.${dayOf(1)}`]);
  assertEquals((await sandbox.json(["log"])).entries.map(({ command }) => command), [
    "status",
    ...Array(12).fill("version"),
  ]);
});

Deno.test("log filters a long file, follows new calls, and prints screen text inertly", async () => {
  await using sandbox = new Sandbox();
  const line = (index: number) =>
    JSON.stringify({
      version: 1,
      time: new Date().toISOString(),
      agent: index % 2 ? "ann" : null,
      screen: null,
      command: "click",
      arguments: { x: index },
      window: { id: "1", title: "a\nforged \x1b[2J line", class: "" },
      outcome: index % 1000 === 1 ? "denied" : "ok",
      result: "",
    });
  sandbox.write(
    "state/audit.log",
    `${Array.from({ length: 5000 }, (_, index) => line(index)).join("\r\n")}\n\nnot json\n`,
  );
  const denied = await sandbox.json(["log", "--outcome", "denied", "--agent", "ann"]);
  assertEquals(denied.entries.map((entry) => entry.arguments.x), [1, 1001, 2001, 3001, 4001]);
  assertEquals((await sandbox.json(["log", "--lines", "9999"])).entries.length, 5000);
  const text = await sandbox.ok(["log", "--lines", "2"]);
  assertEquals([text.split("\n").length, text.includes("\x1b")], [3, false]);

  const follower = sandbox.spawn([CCDESK, "log", "--follow", "--lines", "1"]);
  await eventually(() => follower.output().includes("4999"));
  await sandbox.ok(["version"]);
  await eventually(() => follower.output().includes("script@desktop version"));
});
