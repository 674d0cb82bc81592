import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { writeProgram } from "../../support/files.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { assertCodes, assertUntouched, inputsTo, routesOf } from "./routes.ts";

Deno.test("an app gets nothing by any route", async (t) => {
  await using desktop = await startDesktop();
  const other = await startForm(desktop, { title: "Other", class: "other", at: "700,80" });
  const form = await startForm(desktop, { title: "Ledger 4711" });
  const { all, agents } = await routesOf(desktop);
  const inputs = inputsTo(form);
  const step = (name: string, check: () => Promise<unknown>) =>
    t.step(name, async () => {
      await check();
      await assertUntouched(desktop, form);
    });

  await step("under STOP", async () => {
    await desktop.ok(["stop"]);
    await assertCodes(all, 13, inputs);
    await assertCodes(all, 0, [{ tool: "list_windows" }]);
    await desktop.fails(10, ["resume", "--agent", "ann"]);
    await desktop.ok(["resume"]);
  });

  await step("when read-only", async () => assertCodes((await routesOf(desktop, ["--read-only"])).all, 10, inputs));

  await step("when it is not the title that was expected", () => {
    return assertCodes(all, 4, inputs.map((each) => ({ ...each, expect_title: "Other", force: true })));
  });

  await step("when it is not on the allow list", async () => {
    desktop.configure('[allow]\napps = ["other"]');
    await assertCodes(all, 10, inputs);
  });

  await step("when it is forbidden", async () => {
    desktop.configure("[forbidden]\nwindows = ['ledger \\d+']");
    await assertCodes(all, 10, [...inputs, { tool: "ui_tree" }, {
      tool: "activate_window",
      title_or_id: form.state().id,
    }]);
    desktop.configure('[forbidden]\napps = ["python3"]');
    writeProgram(desktop, "broken/ps", "echo 'ps: invalid option' >&2; exit 1");
    await desktop.fails(9, ["screenshot"], { env: { PATH: `${desktop.dir}/broken:${desktop.env.PATH}` } });
    await desktop.fails(10, ["type", "a"]);
    desktop.configure("");
  });

  await step("when the point is not in the window that was named", async () => {
    await assertCodes(all, 2, [{ ...inputs[0], window: "Other" }]);
  });

  await step("when an agent's window is another", async () => {
    await assertCodes(agents, 0, [{ tool: "activate_window", title_or_id: "Other" }]);
    await desktop.witness(["xdotool", "windowactivate", "--sync", form.state().id]);
    for (const [name, send] of Object.entries(agents)) {
      // Each caller was the last to act when the person moved the focus.
      await send({ tool: "activate_window", title_or_id: "Other" });
      await desktop.witness(["xdotool", "windowactivate", "--sync", form.state().id]);
      await assertCodes({ [name]: send }, 3, inputs.slice(0, 2));
    }
    assertStringIncludes(
      (await desktop.fails(3, ["--agent", "ann", "--yield-ms", "0", "click", ...form.middleOf("Submit")])).message,
      "Ledger 4711",
    );
  });

  await step("when an agent has not confirmed what would close it", async () => {
    await assertCodes(agents, 10, [
      { tool: "press_key", key: "Alt+F4", window: "Ledger" },
      { tool: "manage_window", title_or_id: "Ledger", action: "close" },
      { tool: "manage_window", title_or_id: "Ledger", action: "kill" },
    ]);
  });

  await t.step("and each of those routes does reach it otherwise", async () => {
    assertEquals(other.state().keys, []);
    await assertCodes(all, 0, inputs.map((each) => ({ ...each, window: "Ledger" })));
    await becomes(() => [form.state().pressed.length, form.state().name], [2 * Object.keys(all).length, "a"]);
  });
});

Deno.test("a forbidden window is in no picture, list, reading or log, even while it moves", async () => {
  await using desktop = await startDesktop({ size: "800x600" });
  await startForm(desktop, { at: "400,250" });
  desktop.spawn([
    "xterm",
    "-class",
    "KeePassXC",
    "-T",
    "Vault of Zoe",
    "-bg",
    "#ff0000",
    "-fa",
    "Sans",
    "-fs",
    "20",
    "-geometry",
    "14x4+0+0",
    "-e",
    "echo swordfish; exec sleep 600",
  ]);
  const id = await eventually(() => desktop.witness(["xdotool", "search", "--onlyvisible", "--name", "Vault of Zoe"]));
  const redIn = (file: string) => {
    return desktop.witness([
      "convert",
      file,
      "-fill",
      "black",
      "+opaque",
      "#ff0000",
      "-format",
      "%[fx:maxima.r]",
      "info:",
    ]);
  };
  await becomes(async () => (await desktop.witness(["scrot", "-o", "real.png"]), redIn("real.png")), "1");

  await desktop.ok(["screenshot", "still.png"]);
  assertEquals(await redIn("still.png"), "0");
  const seen = await desktop.ok(["read", "--ocr"]) + await desktop.ok(["windows"]) + await desktop.ok(["pointer"]);
  assertStringIncludes(seen, "Submit");
  await desktop.fails(6, ["activate", "Vault of Zoe", "--timeout", "0"]);
  await desktop.fails(10, ["key", "a", "--window", id]);
  const stored = await desktop.exec(["grep", "-rliE", "swordfish", `${desktop.dir}/run`, `${desktop.dir}/state`]);
  assertEquals([/swordfish|Vault of Zoe/i.test(seen), stored.stdout], [false, ""]);
  assertEquals(desktop.auditLog().at(-1).outcome, "denied");

  desktop.spawn([
    "sh",
    "-c",
    `while :; do for x in 0 150 300; do xdotool windowmove ${id} $x $((x / 3)) sleep 0.02; done; done`,
  ]);
  for (let round = 0; round < 10; round++) {
    await desktop.ok(["screenshot", "moving.png"]);
    assertEquals(await redIn("moving.png"), "0");
  }
});

Deno.test("a forbidden app is not started under another name", async () => {
  await using desktop = await startDesktop();
  const program = desktop.write("bin/keepassxc", `#!/bin/sh\ntouch ${desktop.dir}/started\n`);
  Deno.chmodSync(program, 0o700);
  Deno.symlinkSync(program, `${desktop.dir}/bin/notes`);
  desktop.write(
    "home/.local/share/applications/diary.desktop",
    `[Desktop Entry]\nType=Application\nName=Diary\nExec=${program}\n`,
  );
  const disguises = [["--", program], ["--", "bin/notes"], ["--", "env", "A=1", program], [
    "--",
    "sh",
    "-c",
    `true; ${program}`,
  ], ["--app", "Diary"]];
  for (const words of disguises) assertMatch((await desktop.fails(10, ["launch", ...words])).message, /forbidden app/);
  assert(![...Deno.readDirSync(desktop.dir)].some(({ name }) => name === "started"));
});
