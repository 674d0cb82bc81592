// The panel's own window, its tray icon and its notifications, with Debian's tray host and dunst.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findProgram } from "../../../backends/os/programs.ts";
import { startDesktop } from "../../support/desktop.ts";
import { writeProgram } from "../../support/files.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { QUIET_BROWSER, signIn, startPanel } from "./rig.ts";

Deno.test("the panel on a desktop", async (t) => {
  await using desktop = await startDesktop();
  desktop.configure('[forbidden]\ndefaults = false\n[allow]\napps = ["form", "ccdesk-panel"]');
  const BROWSER = writeProgram(
    desktop,
    "bin/chromium",
    `exec ${findProgram("chromium")} ${QUIET_BROWSER.join(" ")} "$@"`,
  );
  desktop.spawn(["dunst", "-config", desktop.write("dunstrc", "[global]\nmarkup = full\norigin = bottom-right\n")]);
  const [form, panel] = await Promise.all([
    startForm(desktop, { title: "<b>Shop</b>", buttons: ["Pay now"] }),
    startPanel(desktop, ["--tray"], { env: { BROWSER } }),
  ]);
  const { token, post, state } = await signIn(panel);
  const xdotool = (...words: (string | number)[]) => desktop.witness(["xdotool", ...words.map(String)]);
  const panelWindows = async () =>
    (await desktop.witness(["wmctrl", "-lx"])).split("\n").filter((line) => line.endsWith(" ccdesk panel")).map((
      line,
    ) => line.split(" ")[0]);
  /** Whether the tray host draws a pixel of that colour. */
  const trayShows = (colour: string) =>
    eventually(async () => {
      const corner = ["import", "-silent", "-window", "root", "-crop", "60x30+0+0", "-depth", "8", "txt:"];
      return (await desktop.witness(corner)).includes(colour);
    });
  /** The second item that is not greyed out. */
  const chooseFromMenu = async () => {
    const shown = async () =>
      (await desktop.exec(["xdotool", "search", "--onlyvisible", "--class", "gtk-sni-tray"])).stdout;
    const before = await shown();
    await xdotool("mousemove", 15, 15, "click", 3);
    await eventually(async () => await shown() !== before);
    await xdotool("key", "Home", "Down", "Return");
  };

  await t.step("the icon joins a tray that starts after it", async () => {
    await eventually(() => panel.process.errors().includes("no tray yet"));
    // It ends at once where its host has outrun its own watcher.
    desktop.spawn([
      "sh",
      "-c",
      "until gtk-sni-tray-standalone --watcher --top --beginning --size 30; do sleep 0.1; done",
    ]);
    await trayShows("#6B7280");
    assertEquals(await panelWindows(), []);
  });

  await t.step("it shows work in the background, and on the person's screen", async () => {
    desktop.cleanUp.defer(async () => void await desktop.run(["screen", "stop", "--all"]));
    await desktop.ok(["screen", "start", "work", "--no-gl", "--wm", "none"]);
    await desktop.ok(["--screen", "work", "clipboard", "set", "x"]);
    await trayShows("#15803D");
    await desktop.ok(["focus", "Email"]);
    await trayShows("#2563EB");
  });

  await t.step("a notification announces a question and opens the window, which then covers the target", async () => {
    const paid = desktop.ok(["click-text", "Pay now", "--timeout", "80"]);
    // Should the step fail before it waits for this, an unhandled failure would end the test without its clean-up.
    paid.catch(() => {});
    await trayShows("#D97706");
    const shown = () => desktop.witness(["dunstctl", "count", "displayed"]);
    await becomes(shown, "1");
    await desktop.witness(["dunstctl", "action"]);
    await eventually(async () => (await state()).windows === 1 && (await panelWindows()).length === 1, 60_000);
    assertEquals(form.state().pressed, []);
    await post("question/answer", { id: (await state()).pending[0].id, allow: true });
    await paid;
    await becomes(() => form.state().pressed, ["Pay now"]);
    await becomes(shown, "0");
    assertStringIncludes(await desktop.witness(["dunstctl", "history"]), "&lt;b&gt;Shop&lt;/b&gt;");
  });

  await t.step("the window is forbidden whatever the config says", async () => {
    const [id] = await panelWindows();
    await xdotool("windowactivate", "--sync", id);
    const { title, geometry: { x, y } } = (await desktop.json(["windows", "active"])).windows[0];
    assertEquals(title, "[hidden]");
    const tries = [["click", x + 60, y + 25, "--force"], ["key", "Tab", "Enter"], ["tree"], [
      "activate",
      "class:ccdesk-panel",
    ]];
    await Promise.all(tries.map((words) => desktop.fails(10, words)));
    await desktop.ok(["screenshot", "panel.png", "--region", `${x},${y},600,300`]);
    assertEquals(await desktop.witness(["convert", "panel.png", "-format", "%[max]", "info:"]), "0");
    assertEquals((await state()).stop, null);
  });

  await t.step("a second panel puts a new window in its place, and no process or file has the token", async () => {
    const [old] = await panelWindows();
    assertEquals((await desktop.json(["panel"])).already_running, true);
    await eventually(async () => (await panelWindows()).length === 1 && (await panelWindows())[0] !== old);
    const processes = await desktop.witness(["ps", "-ww", "-eo", "args"]);
    assert(!processes.includes(token));
    const code = processes.match(new RegExp(`${panel.origin}/#code=(\\w+)`))[1];
    assertEquals((await (await panel.enter(code)).json()).token, undefined);
    assertEquals(
      (await desktop.exec(["grep", "-rqF", "-D", "skip", "-f", "-", desktop.dir], { stdin: token })).code,
      1,
    );
  });

  await t.step("the tray's menu sets a person's STOP, and quits", async () => {
    await chooseFromMenu();
    await trayShows("#DC2626");
    assertEquals((await desktop.json(["status"])).by, "user");
    await chooseFromMenu();
    await eventually(panel.process.hasEnded);
    assertEquals((await panel.process.status).code, 0);
    await becomes(panelWindows, []);
  });
});
