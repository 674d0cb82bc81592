import { assertEquals } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes } from "../support/sandbox.ts";

Deno.test("the names under a file manager's icons are read and clicked, though its tree has none", async () => {
  await using screen = await startScreen();
  const names = ["box", "alpha.txt", "charlie.txt"];
  for (const name of ["box/inside", ...names.slice(1)]) screen.write(`files/${name}`, "x");
  screen.spawn(["thunar", `${screen.dir}/files`]);
  await screen.ok([PATIENCE, "expect", "alpha.txt", "--window", "files"]);
  const { lines } = await screen.json(["read", "files"]);
  assertEquals(lines.map(({ text }) => text).filter((text) => names.includes(text)), names);

  await screen.ok([PATIENCE, "click-text", "charlie.txt"]);
  await screen.ok([PATIENCE, "menu", "files", "Edit", "Rename"]);
  await screen.ok([PATIENCE, "set-value", "field:", "delta.txt", "--window", "title:Rename"]);
  await screen.ok([PATIENCE, "click-element", "button:Rename"]);
  await becomes(() => [...Deno.readDirSync(`${screen.dir}/files`)].map(({ name }) => name).sort(), [
    "alpha.txt",
    "box",
    "delta.txt",
  ]);
});
