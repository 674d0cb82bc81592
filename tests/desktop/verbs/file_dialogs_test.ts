import { assert, assertEquals, assertMatch } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";

for (const toolkit of ["gtk3", "gtk4", "qt6", "native"]) {
  const hasPortal = toolkit === "native";
  Deno.test(`choose-file answers the dialogs of ${hasPortal ? "a portal" : toolkit}`, async (test) => {
    await using screen = await (hasPortal ? startDesktop() : startScreen());
    await using _portal = "startPortal" in screen ? await screen.startPortal("gtk") : undefined;
    const files = ["first one.txt", "second.txt"].map((name) => screen.write(`papers/${name}`, name));
    const open = async (mode: string) => {
      const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/file_dialog.py`, toolkit, mode], {
        env: { GSK_RENDERER: "cairo", ...hasPortal && { GTK_USE_PORTAL: "1" } },
      });
      await screen.ok(["expect", "--window", "Pick", "--timeout", 60]);
      assertEquals((await screen.ok(["windows"])).includes("portal"), hasPortal);
      return { ...app, [Symbol.asyncDispose]: app.stop };
    };
    const cases = {
      open: [files[0]],
      many: files,
      save: [`${screen.dir}/papers/Zoë new.txt`],
      folder: [`${screen.dir}/papers`],
    };
    for (const [mode, paths] of Object.entries(cases)) {
      await test.step(mode, async () => {
        await using app = await open(mode);
        assertEquals((await screen.json(["choose-file", ...paths])).chosen, paths);
        await eventually(app.hasEnded);
        const heard = JSON.parse(app.output());
        // The portal hands them over in reverse.
        assertEquals(hasPortal ? heard.sort() : heard, paths);
      });
    }

    await test.step("a question about overwriting is left open", async () => {
      await using app = await open("save");
      await screen.ok(["record", "start", "asked"]);
      assertMatch((await screen.fails(17, ["choose-file", files[1]])).message, /already exists/);
      assert(!app.hasEnded());
      if (toolkit === "gtk3") await screen.ok(["click-element", "button:Replace"]);
      await screen.ok(["record", "stop"]);
    });

    if (toolkit === "gtk3") {
      await test.step("a recording of that question and its answer replays", async () => {
        await screen.ok(["record", "export", "asked", "--out", "asked.yaml"]);
        await using app = await open("save");
        await screen.ok(["flow", "run", "asked.yaml"]);
        await eventually(app.hasEnded);
        assertEquals(JSON.parse(app.output()), [files[1]]);
      });
    }

    await test.step("several files are refused by a dialog that takes one", async () => {
      await using app = await open("open");
      await screen.fails(17, ["choose-file", ...files]);
      assert(!app.hasEnded());
    });
  });
}

Deno.test("choose-file answers KDE's dialog, and types into no dialog of another kind", async () => {
  await using screen = await startScreen();
  const file = screen.write("papers/first one.txt", "");
  const kde = screen.spawn(["kdialog", "--getopenfilename", screen.dir], { env: { QT_QPA_PLATFORMTHEME: "kde" } });
  await screen.ok(["expect", "--window", "class:kdialog", "--timeout", 60]);
  await screen.ok(["choose-file", file]);
  await eventually(kde.hasEnded);
  assertEquals(kde.output(), `${file}\n`);

  const question = screen.spawn(["zenity", "--entry", "--title", "Save file as", "--text", "Name"]);
  await screen.ok(["expect", "--window", "Save file as", "--timeout", 60]);
  await screen.fails(6, ["choose-file", file, "--timeout", 1]);
  await screen.ok(["expect", "--element", "text field:", "--value", ""]);
  assert(!question.hasEnded());
});

Deno.test("choose-file answers the dialogs of FOX and Motif, which have no tree", async (test) => {
  await using screen = await startScreen();
  const [file] = ["first one.txt", "first.txt"].map((name) => screen.write(`papers/${name}`, `${name}\n`));
  const editors = {
    "FOX's list, and its field": ["xfwrite"],
    "Motif's filter, and its field": ["nedit"],
  };
  for (const [name, argv] of Object.entries(editors)) {
    await test.step(name, async () => {
      const [app, copy] = [screen.spawn(argv), `${screen.dir}/${argv[0]} copy.txt`];
      await using _closing = { [Symbol.asyncDispose]: () => app.stop() };
      await screen.ok(["activate", "untitled", "--timeout", 60]);
      await screen.ok(["key", "ctrl+o"]);
      await screen.ok(["choose-file", file, "--timeout", 30]);
      await screen.ok(["activate", "first one.txt", "--timeout", 30]);
      await screen.ok(["click-text", "File", "--whole", "--timeout", 30]);
      await screen.ok(["click-text", "Save As", "--timeout", 30]);
      await screen.ok(["choose-file", copy, "--timeout", 30]);
      await becomes(() => Deno.readTextFileSync(copy), "first one.txt\n");
    });
  }
});
