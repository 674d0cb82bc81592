import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { contains } from "../../backends/geometry.ts";
import { readPicture, RED, regionOf, startTerminal } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";

Deno.test("wait-change sees what an action changed before the wait began, once, and no caret", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { env: { NO_AT_BRIDGE: "1" } });
  const { Name, Submit } = form.state().boxes;
  await desktop.ok(["wait-idle", "--min-area", 0]);
  await desktop.ok(["type", "Zoe"]);
  await becomes(() => form.state().name, "Zoe");
  await desktop.ok(["wait-idle", "--min-area", 0]);

  await desktop.fails(7, ["wait-change", "--region", regionOf(Submit), "--timeout", "400ms"]);
  const { changed, settled, since, changed_area } = await desktop.json(["wait-change"]);
  assertEquals([changed, settled, since], [true, true, "action"]);
  assert(contains(Name, changed_area) && changed_area.width < 50, JSON.stringify(changed_area));

  // Long enough for the caret to go off and on.
  const again = await desktop.fails(7, ["wait-change", "--timeout", "1500ms"]);
  assertEquals([again.changed, again.changed_area], [false, null]);
});

Deno.test("with a forbidden window on show the X server keeps no copy, and wait-change still answers", async () => {
  await using desktop = await startDesktop();
  desktop.configure('[forbidden]\nwindows = ["Vault"]\n');
  const vault = await startTerminal(desktop, "Vault", "-geometry", "40x10+700+50");
  const form = await startForm(desktop, { env: { NO_AT_BRIDGE: "1" } });
  await desktop.ok(["wait-idle", "--min-area", 0]);
  await desktop.ok(["type", "Zoe"]);
  vault.print("a secret");
  const { since, changed_area } = await desktop.json(["wait-change"]);
  assertEquals(since, "action");
  assert(contains(form.state().boxes.Name, changed_area) && changed_area.width < 50, JSON.stringify(changed_area));
  assert(!(await desktop.witness(["xprop", "-root"])).includes("_CCDESK_SCREEN_COPY"));

  await vault.process.stop();
  await desktop.ok(["type", "!"]);
  assertStringIncludes(await desktop.witness(["xprop", "-root"]), "_CCDESK_SCREEN_COPY");
});

Deno.test("a terminal's blinking cursor is no change, a ticker is idle, and scrolling is not", async () => {
  await using desktop = await startDesktop();
  const terminal = await startTerminal(desktop, "Log", "-bc", "-bcn", "60", "-bcf", "60");
  await desktop.ok(["wait-idle", "--min-area", 0]);
  assertEquals((await desktop.fails(7, ["wait-change", "--timeout", "600ms"])).since, "now");

  let tick = 0;
  let frame = () => `\r${tick++ % 10}`;
  const timer = setInterval(() => terminal.print(frame()), 20);
  desktop.cleanUp.defer(() => clearInterval(timer));
  assertEquals((await desktop.json(["wait-idle", "--settle-ms", 300])).settled, true);
  const ticking = await desktop.fails(7, ["wait-change", "--settle-ms", 900, "--timeout", "1s"]);
  assertEquals(ticking.settled, false);

  frame = () => `${String(tick++).repeat(20)}\n`;
  assertEquals((await desktop.fails(7, ["wait-idle", "--settle-ms", 900, "--timeout", "1s"])).settled, false);
  await desktop.fails(1, ["wait-idle", "--settle-ms", 900, "--timeout", "500ms"]);
});

Deno.test("an agent gets the changed pixels, and is told of the cheaper call", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { env: { NO_AT_BRIDGE: "1" } });
  const mcp = await startMcp(desktop);
  await desktop.ok(["wait-idle", "--min-area", 0]);
  assert(!(await mcp.ok("wait", { seconds: 0.01 })).includes("wait_for_change"));
  assert(!(await mcp.ok("screenshot")).includes("show_change"));

  const typed = await mcp.call("type_text", { text: "Zoe", show_change: true });
  assertEquals(form.state().name, "Zoe");
  const { width, height } = readPicture(typed.images[0]);
  assert(width > 80 && width < 140 && height < 120, `${width}x${height}`);
  assertStringIncludes(await mcp.ok("wait", { seconds: 0.01 }), "wait_for_change");
  assertStringIncludes(await mcp.ok("screenshot"), "show_change=true");
  assertStringIncludes(await mcp.ok("wait_for_change"), "Changed at");
  await mcp.fails(1, "wait", { seconds: 301 });

  const idle = await desktop.json(["key", "shift", "--changes"]);
  assertEquals(idle.screen_changed ?? idle.changes.screen_changed, false);
});

Deno.test("waits work at depths 16 and 30, and by polling where the server reports no damage", async () => {
  for (const options of [{ depth: 16, xvfbArgs: ["-extension", "DAMAGE"] }, { depth: 30 }]) {
    await using desktop = await startDesktop({ ...options, size: "640x480", wm: "none" });
    const terminal = await startTerminal(desktop, "Log", "-bg", "red", "-geometry", "40x10+20+20");
    await desktop.ok(["wait-idle", "--settle-ms", 200]);
    await desktop.ok(["move", 600, 400]);
    const waiting = desktop.json(["wait-change"]);
    terminal.print("hello");
    const { since, changed_area } = await waiting;
    assertEquals(since, "action");
    assert(changed_area.x >= 20 && changed_area.width < 60 && changed_area.height < 20, JSON.stringify(changed_area));
    assertEquals(readPicture((await desktop.run(["screenshot", "-"])).bytes).at(100, 100), RED);
  }
});
