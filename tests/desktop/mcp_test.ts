import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, Sandbox } from "../support/sandbox.ts";

const DEFAULT_TOOLS =
  "activate_window batch choose_file click click_element click_text clipboard doctor drag launch list_monitors " +
  "list_windows manage_window move press_key read_text screenshot scroll select_text set_value type_text ui_tree wait wait_for " +
  "wait_for_change";

const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;
const line = (id: number | undefined, method: string, params = {}) =>
  JSON.stringify({ jsonrpc: "2.0", id, method, params });
const HELLO = line(1, "initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "t", version: "1" },
});

Deno.test("the tool list needs no display, keeps its names, and fits its budget", async () => {
  await using sandbox = new Sandbox();
  const { client } = await startMcp(sandbox, ["--headless"]);
  const { tools } = await client.listTools();
  assertEquals(tools.map(({ name }) => name).sort().join(" "), DEFAULT_TOOLS);
  const size = bytesOf(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  assert(size <= 13_000, `${size} bytes`);
  assert(bytesOf(client.getInstructions()) <= 1000);
  assertEquals((await sandbox.json(["screen", "list"])).screens, []);
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]));
  assertEquals(hints.read_text, false, "its scroll turns the wheel");
  assertEquals([hints.ui_tree, hints.screenshot, hints.click, hints.batch, hints.clipboard], [
    true,
    true,
    false,
    false,
    false,
  ]);
});

Deno.test("every tool's schema is flat, and --tools chooses among them", async () => {
  await using sandbox = new Sandbox();
  const namesWith = async (...args: string[]) => (await (await startMcp(sandbox, args)).client.listTools()).tools;
  for (
    const { name, inputSchema, outputSchema, _meta } of await namesWith("--tools", "all", "--always-load", "--headless")
  ) {
    assert(
      !/anyOf|oneOf|allOf|\$ref|prefixItems/.test(JSON.stringify(inputSchema)) && bytesOf(inputSchema) < 4000,
      name,
    );
    for (const { type, items } of Object.values(inputSchema.properties)) {
      assert(typeof type === "string" && (type !== "array" || items), name);
    }
    assertEquals([outputSchema, _meta], [undefined, { "anthropic/alwaysLoad": true }]);
  }
  assertEquals((await namesWith("--tools", "ui_tree,menu")).map(({ name }) => name).sort(), ["menu", "ui_tree"]);
  const mcp = await startMcp(sandbox, ["--tools", "-clipboard,+menu"]);
  assertStringIncludes(await mcp.fails(1, "clipboard", { action: "get" }), "--tools");
  await mcp.fails(10, "batch", { steps: [{ tool: "clipboard", action: "get" }] });
  assertStringIncludes((await sandbox.fails(1, ["mcp", "--tools", "ui_tre"])).hint, "Did you mean ui_tree?");
});

Deno.test("stdout has only JSON-RPC, whatever comes in, and the server ends with its stdin", async () => {
  await using sandbox = new Sandbox();
  const requests = [
    line(0, "server/discover"),
    HELLO,
    "junk",
    "",
    '{"id": 5}',
    line(2, "tools/call", { name: "wait", arguments: { seconds: 0.05 } }),
  ];
  const answers = (await sandbox.ok(["mcp"], { stdin: requests.join("\r\n") })).trimEnd().split("\n").map((each) =>
    JSON.parse(each)
  );
  const codes = Object.fromEntries(answers.map(({ id, error }) => [id, error?.code ?? "ok"]));
  assertEquals(codes, { 0: -32601, 1: "ok", null: -32700, 5: -32600, 2: "ok" });
});

Deno.test("a server on a person's desktop", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);

  await t.step("runs calls in the order that they came", async () => {
    await Promise.all([..."abcdef"].map((text) => mcp.ok("type_text", { text })));
    await becomes(() => form.state().name, "abcdef");
  });

  await t.step("says what is wrong with a call in the tools' own words", async () => {
    assertMatch(await mcp.fails(1, "set_value", { reff: "Name", text: "a" }), /^\[1\] usage: .*\nDid you mean ref\?/);
    assertStringIncludes(await mcp.fails(1, "screenshot", { path: `${desktop.dir}/out.png` }), 'no argument "path"');
    assertStringIncludes(await mcp.fails(1, "wait_for", { text: "x", timeout: 301 }), "300 s");
    assertStringIncludes(await mcp.fails(6, "activate_window", { title_or_id: "Nowhere", timeout: 0 }), "Form");
    assertMatch(await mcp.fails(8, "click_element", { ref: "e9999" }), /`ui_tree`/);
    await mcp.fails(2, "click", { x: 5000, y: 5 });
  });

  await t.step("takes a number for text, and null for what is left out", async () => {
    await mcp.ok("set_value", { ref: "Email", text: 42, window: null });
    await becomes(() => form.state().email, "42");
  });

  await t.step("sends nothing for a call that is cancelled in the same breath", async () => {
    const press = line(2, "tools/call", { name: "press_key", arguments: { key: "F9" } });
    const stdin = [HELLO, press, line(undefined, "notifications/cancelled", { requestId: 2 })]
      .concat(line(3, "tools/call", { name: "list_windows" }), "").join("\n");
    const before = desktop.auditLog().length;
    assertStringIncludes(await desktop.ok(["mcp"], { stdin }), '"id":3');
    assertEquals(desktop.auditLog().slice(before).map(({ command }) => command).sort(), ["mcp", "windows"]);
  });

  await t.step("stops typing when its call is cancelled", async () => {
    const cancel = new AbortController();
    await mcp.ok("type_text", { text: "", replace: true });
    const call = { name: "type_text", arguments: { text: "x".repeat(1000), delay_ms: 20 } };
    const typing = mcp.client.callTool(call, undefined, { signal: cancel.signal }).catch(() => {});
    await eventually(() => form.state().keys.filter((key: string) => key === "x").length > 3);
    cancel.abort();
    await typing;
    await mcp.ok("press_key", { key: "F9" });
    await becomes(() => [form.state().keys.at(-1), form.state().held], ["F9", []]);
    assert(form.state().keys.length < 500);
  });

  await t.step("starts no app unless it was allowed to", async () => {
    const command = `sh -c 'touch ${desktop.dir}/started; exec xterm'`;
    assertStringIncludes(await mcp.fails(10, "launch", { command }), "--allow-launch");
    await mcp.fails(10, "batch", { steps: [{ tool: "launch", command }] });
    assertEquals([...Deno.readDirSync(desktop.dir)].filter(({ name }) => name === "started"), []);
    const { text } = await (await startMcp(desktop, ["--allow-launch", "--yield-ms", "0"])).call("launch", { command });
    desktop.cleanUp.defer(() => Deno.kill(Number(text.match(/pid (\d+)/)![1])));
    assert(Deno.statSync(`${desktop.dir}/started`).isFile);
  });
});
