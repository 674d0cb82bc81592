import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("an app with no tree, made with tkinter", async (t) => {
  await using screen = await startScreen();
  const pad = screen.spawn([PYTHON, `${FIXTURES}/tk_pad.py`]);
  const heard = (what: string) =>
    pad.output().split("\n").slice(0, -1).map((line) => JSON.parse(line)).filter((each) => each.what === what);
  await screen.ok([PATIENCE, "expect", "Street", "--window", "Tk pad"]);

  await t.step("--replace replaces where ctrl+a is Home, and says that it cannot be read back", async () => {
    const { verified, outcome } = await screen.json(["type", "Rome", "--replace", "--window", "Tk pad"]);
    await becomes(() => heard("City").at(-1)?.value, "Rome");
    assertEquals([verified, outcome], [null, "sent"]);
    await screen.fails(17, ["type", "!", "--verify"]);
  });

  await t.step("a text that swaps places under the pointer is followed", async () => {
    assertEquals((await screen.json([PATIENCE, "click-text", "Keep", "--window", "Tk pad"])).notes, undefined);
    await becomes(() => [heard("Keep").length, heard("Erase").length], [1, 0]);
  });

  await t.step("a text that is another once it is pressed is told of", async () => {
    const { notes } = await screen.json([PATIENCE, "click-text", "Archive", "--window", "Tk pad"]);
    await becomes(() => heard("Shred").length, 1);
    assertMatch(notes.join(), /changed as it was pressed/);
  });

  await t.step("a loop that polls the button sees each click that is held", async () => {
    for (let count = 1; count <= 5; count++) {
      const { outcome } = await screen.json(["click", 200, 230, "--relative", "--hold-ms", 200]);
      assertEquals(outcome, "sent");
      await becomes(() => heard("Poll").length, count);
    }
  });

  await t.step("text that an open menu would take is refused", async () => {
    await screen.ok([PATIENCE, "click-text", "Tools", "--window", "Tk pad"]);
    await screen.ok([PATIENCE, "expect", "Sort"]);
    assertMatch((await screen.fails(3, ["type", "xyz"])).message, /menu is open/);
    await screen.ok(["key", "Escape"]);
    assertEquals(heard("City").at(-1).value, "Rome!");
  });

  await t.step("the reason for its having no tree is its own", async () => {
    const { absent } = await screen.json(["tree", "Tk pad"]);
    assertEquals([/made with Tk/.test(absent.reason), /a11y enable/.test(absent.fix)], [true, false]);
  });
});

Deno.test("a word that changes while OCR reads it again is not clicked", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/tk_fickle.py`]);
  await screen.ok([PATIENCE, "expect", "Keep", "--window", "Fickle"]);
  const slowOcr = screen.write(
    "tesseract",
    `#!/bin/sh
    words=$(PATH=\${PATH#*:} tesseract "$@")
    cd ${screen.dir}
    case $words in *Keep*) [ ! -e hovered ] || { touch rename; until [ -e renamed ]; do sleep 0.01; done; } ;; esac
    printf '%s\\n' "$words"`,
  );
  Deno.chmodSync(slowOcr, 0o755);
  const env = { PATH: `${screen.dir}:${screen.env.PATH}` };
  await screen.fails(6, ["--timeout=5", "click-text", "Keep", "--window", "Fickle"], { env });
  assertEquals([Deno.statSync(`${screen.dir}/renamed`).isFile, app.output()], [true, ""]);
});
