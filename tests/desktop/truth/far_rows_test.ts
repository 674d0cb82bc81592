import { assertEquals } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

async function start(command: string[], firstCell: string) {
  const screen = await startScreen();
  const app = screen.spawn(command);
  const ok = (...args: string[]) => screen.ok([PATIENCE, ...args, "--window", "Far"]);
  await ok("expect", "--element", firstCell);
  return { screen, ok, last: () => app.output().trimEnd().split("\n").at(-1) };
}

Deno.test("scrolling to a row of a GTK 3 table leaves its selection alone", async () => {
  const { screen, ok, last } = await start([PYTHON, `${FIXTURES}/far_rows.py`], "r0 c0");
  await using _screen = screen;
  await ok("click-element", "r262 c0");
  await becomes(last, "262");
  await ok("scroll", "--to", "r10 c0");
  await ok("expect", "--element", "r10 c0", "--is", "visible");
  await ok("click-element", "r399 c7", "--hold", "ctrl");
  await becomes(last, "262 399");
  // The last row lies beneath a scroll bar that floats over it.
  await ok("click-text", "r399 c6");
  await becomes(last, "399");
  await ok("click-element", "r3 c1", "--nth", "1");
  await ok("click-element", "r60 c0", "--hold", "shift");
  await becomes(() => last()?.split(" ").length, 58);
  assertEquals(last()?.startsWith("3 4 "), true);
});

Deno.test("the cells of a Swing table are reached out of view, and its check boxes set", async () => {
  const { screen, ok, last } = await start(["java", `${FIXTURES}/FarRows.java`], "Item 1");
  await using _screen = screen;
  await ok("click-element", "Item 100");
  await becomes(last, "row 100");
  for (const [cell, value] of [["B30", "far"], ["C31", "true"], ["C110", "true"]]) {
    await ok("set-value", `${cell}:${cell}`, value);
    await becomes(last, `${cell.slice(1)}=${value}`);
  }
});
