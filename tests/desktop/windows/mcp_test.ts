import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startMcp } from "../../support/mcp.ts";
import { bareClient, focusedId, isViewable, startX, trueBox } from "./rig.ts";

const BOX = { x: 100, y: 100, width: 300, height: 200 };

Deno.test("an agent lists, activates, moves and closes windows, and closing needs confirm", async () => {
  await using desktop = await startX();
  const id = await (await bareClient(desktop)).open("Ledger", BOX);
  await (await bareClient(desktop)).open("Other", BOX);
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);
  assertStringIncludes(await mcp.ok("list_windows"), `${id} "Ledger"`);
  assertStringIncludes(await mcp.ok("list_monitors"), "1280x800");
  await mcp.ok("activate_window", { title_or_id: "ledger" });
  assertEquals(await focusedId(desktop), id);
  await mcp.ok("manage_window", { title_or_id: id, action: "move", x: 30, y: 60 });
  assertEquals(await trueBox(desktop, id), { ...BOX, x: 30, y: 60 });
  await mcp.fails(10, "manage_window", { title_or_id: id, action: "close" });
  assertEquals(await isViewable(desktop, id), true);
  await mcp.ok("manage_window", { title_or_id: id, action: "close", confirm: true });
  assertEquals(await isViewable(desktop, id), false);
});

Deno.test("an agent gets a long clipboard in pages that add up to it, and - is only a dash", async () => {
  await using desktop = await startX({ wm: "none" });
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);
  await mcp.ok("clipboard", { action: "set", text: "-" });
  assertEquals(await desktop.witness(["xclip", "-out", "-selection", "clipboard"]), "-");
  await mcp.fails(1, "clipboard", { action: "set" });

  const text = `a${"😎".repeat(3000)}`;
  await mcp.ok("clipboard", { action: "set", text });
  const pages = [await mcp.ok("clipboard", { action: "get" }), await mcp.ok("clipboard", { action: "get", page: 2 })];
  assertMatch(pages[0], /page 1 of 2/);
  assertEquals(pages.map((page) => page.split("\n")[0]).join(""), text);
  await mcp.fails(1, "clipboard", { action: "get", page: 3 });
});
