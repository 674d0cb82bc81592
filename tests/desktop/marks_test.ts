import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { centre, contains } from "../../backends/geometry.ts";
import { startIconSheet } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { becomes } from "../support/sandbox.ts";

Deno.test("marks are refs to elements and to read text, and leave out what is covered or forbidden", async () => {
  await using desktop = await startDesktop();
  desktop.configure('[forbidden]\nwindows = ["Vault"]\n');
  await startForm(desktop, { title: "Under", at: "20,40", buttons: ["Covered"] });
  const withTree = await startForm(desktop, { title: "Tree", at: "20,40", buttons: ["Alpha"] });
  const without = await startForm(desktop, {
    title: "Plain",
    at: "440,40",
    buttons: ["Bravo"],
    env: { NO_AT_BRIDGE: "1" },
  });
  await startForm(desktop, { title: "Vault", at: "860,40", buttons: ["Secret"] });
  await desktop.ok(["wait-idle", "--settle-ms", 300]);

  const { marks } = await desktop.json(["screenshot", "--marks"]);
  const named = (name: string) => marks.filter((mark) => mark.name === name);
  assertEquals(["Alpha", "Bravo", "Covered", "Secret"].map((name) => named(name).map(({ role }) => role)), [
    ["button"],
    ["text"],
    [],
    [],
  ]);
  await desktop.ok(["click-element", named("Bravo")[0].ref]);
  await becomes(() => without.state().pressed, ["Bravo"]);
  await desktop.ok(["click-element", named("Alpha")[0].ref]);
  await becomes(() => withTree.state().pressed, ["Alpha"]);
});

Deno.test("where there is no tree, icons get marks, also without Tesseract", async () => {
  await using desktop = await startDesktop();
  await desktop.ok(["move", 0, 0]);
  const sheet = await startIconSheet(desktop);
  const markOf = (marks, name: string) => marks.find(({ box }) => contains(sheet.boxOf(name), centre(box)));
  await desktop.ok(["wait-idle", "--settle-ms", 300]);

  const bare = await desktop.json(["screenshot", "--marks"], { env: { PATH: desktop.dir } });
  assertStringIncludes(bare.notes.join(), "tesseract");
  for (const { marks } of [bare, await desktop.json(["screenshot", "--marks"])]) {
    const missed = sheet.icons.filter(({ name }) => !markOf(marks, name)).map(({ name }) => name);
    assert(missed.length <= sheet.icons.length / 10, missed.join());
  }
  await desktop.ok(["click-element", markOf(bare.marks, "edit-cut-symbolic").ref]);
  await becomes(() => sheet.state().clicked, ["edit-cut-symbolic"]);
});
