import { assert, assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { formApp } from "../../support/form.ts";
import { becomes, eventually, FIXTURES, kill, PYTHON } from "../../support/sandbox.ts";
import { environmentOf, executable, isAlive } from "./support.ts";

function lateWindow(box, title: string, ...more: string[]) {
  const gate = `${box.dir}/gate-${title}`;
  return {
    argv: [PYTHON, `${FIXTURES}/late_window.py`, title, gate, ...more],
    waiting: () => eventually(() => Deno.statSync(`${gate}.waiting`).isFile),
    show: () => Deno.writeTextFileSync(gate, ""),
  };
}

Deno.test("launch", async (t) => {
  await using screen = await startScreen("--no-gl");

  await t.step("returns when the window can take typing", async () => {
    const form = formApp(screen);
    const { pid, window } = await screen.json(["launch", "--", ...form.argv]);
    await screen.witness(["xdotool", "type", "ready"]);
    await becomes(() => form.state().name, "ready");
    assertEquals([pid, Number(window.id)], [form.state().pid, Number(form.state().id)]);
  });

  await t.step("gives an agent the tree", async () => {
    const text = await screen.ok(["--agent", "ann", "launch", "--", "zenity", "--forms", "--add-entry", "Town"]);
    assertMatch(text, /e\d+ text field "Town"/);
  });

  await t.step("gives an agent the tree of an animated GTK 4 app, and of Chromium's page", async () => {
    const factory = await screen.json(["--agent", "ann", "launch", "--", "gtk4-widget-factory"]);
    kill(factory.pid);
    assert(factory.tree.elements.some(({ name }) => name === "checkbutton"));
    const flags = "gpu quic background-networking component-update sync".split(" ").map((part) => `--disable-${part}`);
    if (Deno.uid() === 0) flags.push("--no-sandbox");
    const page = screen.write("page.html", "<label>Street <input></label>");
    const chromium = [
      "chromium",
      ...flags,
      "--no-first-run",
      `--user-data-dir=${screen.dir}/profile`,
      `file://${page}`,
    ];
    const { pid, tree } = await screen.json(["--agent", "ann", "launch", "--", ...chromium]);
    kill(pid);
    assert(tree.elements.some(({ role, name }) => role === "text field" && name.trim() === "Street"));
  });

  await t.step("gives an app UTF-8 when the caller has no locale", async () => {
    const zenity = ["zenity", "--entry", "--entry-text", "Zoë"];
    const { log } = await screen.json(["launch", "--", ...zenity], { env: { LANG: undefined } });
    await screen.witness(["xdotool", "key", "Return"]);
    await eventually(() => assertStringIncludes(Deno.readTextFileSync(log), "Zoë\n") ?? true);
  });

  await t.step("passes words, variables and the folder without a shell", async () => {
    const words = ["$HOME", "a b", "; touch x", "*", "--json", ""];
    const script = `printf '%s\\n' "$@" "$GREETING" "$PWD" >out.tmp; mv out.tmp out`;
    await screen.ok([
      "launch",
      "--no-wait",
      "--cwd",
      "home",
      "--env",
      "GREETING=a=b c",
      "--",
      "sh",
      "-c",
      script,
      "sh",
      ...words,
    ]);
    await becomes(
      () => Deno.readTextFileSync(`${screen.dir}/home/out`),
      [...words, "a=b c", `${screen.dir}/home`, ""].join("\n"),
    );
  });

  await t.step("reports an app that exits first, with the end of its stderr", async () => {
    const error = await screen.fails(17, [
      "launch",
      "--",
      "sh",
      "-c",
      "seq 5000 >&2; printf '\\033[2Jno licence' >&2; exit 3",
    ]);
    assertMatch(error.message, /status 3.*5000\n.*\\u001b\[2Jno licence$/s);
    assert(error.message.length < 500);
    assertStringIncludes(Deno.readTextFileSync(error.log), "1\n2\n3\n");
    assertMatch((await screen.fails(17, ["launch", "--", "true"])).hint, /--no-wait/);
  });

  await t.step("says what is wrong with a command", async () => {
    await screen.fails(9, ["launch", "--", "no-such-program"]);
    assertMatch((await screen.fails(9, ["launch", "--", screen.write("plain", "")])).hint, /chmod/);
    await screen.fails(1, ["launch"]);
    await screen.fails(1, ["launch", "--env", "NOVALUE", "--", "xterm"]);
    await screen.fails(1, ["launch", "--cwd", "nowhere", "--", "xterm"]);
    assertMatch((await screen.fails(6, ["launch", "--app", "mosuepad"])).hint, /Mousepad/);
    assert(isAlive((await screen.fails(7, ["launch", "--timeout", "200ms", "--", "sleep", "600"])).pid));
  });

  await t.step("follows a wrapper that forks, leaves its session and drops its environment", async () => {
    const wrapper = executable(screen, "wrapper", 'env -i DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" setsid -f "$@"');
    const late = lateWindow(screen, "Forked");
    const launching = screen.json(["launch", "--", wrapper, ...late.argv]);
    await late.waiting();
    late.show();
    const { pid, window } = await launching;
    assertEquals(window.title, "Forked");
    assertNotEquals(window.pid, pid);
  });

  await t.step("takes neither a splash screen nor the window of another launch of the same app", async () => {
    const [slow, quick] = [lateWindow(screen, "Slow", "splash"), lateWindow(screen, "Quick")];
    const launching = screen.json(["launch", "--", ...slow.argv]);
    await slow.waiting();
    quick.show();
    assertEquals((await screen.json(["launch", "--", ...quick.argv])).window.title, "Quick");
    slow.show();
    assertEquals((await launching).window.title, "Slow");
  });

  await t.step("finds the window that a running single-instance app opens, or the one that it reuses", async () => {
    const first = await screen.json(["launch", "--app", "mousepad", "--", screen.write("one.txt", "")]);
    assertStringIncludes(first.window.title, "one.txt");
    const second = await screen.json([
      "launch",
      "--",
      "mousepad",
      "--opening-mode=window",
      screen.write("two.txt", ""),
    ]);
    assertEquals([second.window.pid, second.reused], [first.window.pid, false]);
    assertNotEquals(second.window.id, first.window.id);
    const third = await screen.json(["launch", "--", "mousepad", "--opening-mode=tab", screen.write("three.txt", "")]);
    assert(third.reused);
    assertStringIncludes(await screen.witness(["xdotool", "getwindowname", third.window.id]), "three.txt");
  });

  await t.step("starts a desktop entry as editors save it, on the workspace that was asked for", async () => {
    const lines = [
      "\ufeff[Desktop Entry]",
      "",
      "Name=Notebook",
      "Name[tr]=Ödev Defteri",
      'Exec=xterm -T "%c 100%%" -e cat %U',
      "Type=Application",
    ];
    screen.write("home/.local/share/applications/notes.desktop", lines.join("\r\n"));
    await screen.fails(6, ["launch", "--app", "notes", "--workspace", "9"]);
    const { window } = await screen.json(["launch", "--app", "odev defteri", "--workspace", "3"]);
    const rows = (await screen.witness(["wmctrl", "-l"])).split("\n").filter((row) => row.endsWith("Notebook 100%"));
    assertEquals(rows.map((row) => row.split(/\s+/, 2).map(Number)), [[Number(window.id), 2]]);
  });
});

Deno.test("launch on a person's desktop keeps their environment, and the app outlives the call", async () => {
  await using desktop = await startDesktop();
  const { pid, window } = await desktop.json(["launch", "--", "xterm", "-T", "Theirs", "-e", "cat"], {
    env: { TMUX: "kept" },
  });
  desktop.cleanUp.defer(() => kill(pid));
  assertEquals(Number(await desktop.witness(["xdotool", "search", "--name", "Theirs"])), Number(window.id));
  const { HOME, TMUX } = environmentOf(pid);
  assertEquals([HOME, TMUX], [desktop.env.HOME, "kept"]);
  await desktop.fails(10, ["shell", "touch ran"]);
  assertNotEquals((await desktop.exec(["ls", "ran"])).code, 0);
});
