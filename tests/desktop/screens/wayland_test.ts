import { assert, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { exists } from "../../../backends/os/files.ts";
import { startScreen } from "../../support/desktop.ts";
import { formApp } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { startWitness } from "../../support/widgets.ts";
import { HARD_TEXT } from "../contract/input.ts";
import { openPage, startPanel } from "../panel/rig.ts";
import { PATIENCE } from "../tasks/task.ts";
import { environmentOf, leftovers, pidOf, screenProcesses, screensSandbox } from "./support.ts";

Deno.test("GTK 4's switch and drop-down are set on Wayland", async () => {
  await using screen = await startScreen("--server", "wayland", "--size", "1280x1000");
  const signals = await startWitness(screen, "gtk4");
  for (const [name, value] of [["Power", true], ["Item", "Item 20"]] as const) {
    await screen.ok([PATIENCE, "set-value", name, String(value), "--window", "Witness"]);
    await becomes(() => signals().findLast(({ widget }) => widget === name)?.value, value);
  }
});

Deno.test("on a Wayland screen", async (t) => {
  await using screen = await startScreen("--server", "wayland");

  await t.step("keys that no window takes are said to have gone nowhere", async () => {
    assertMatch((await screen.json(["type", "lost"])).notes.join(), /No window has the keyboard/);
  });

  await t.step("a short word is clicked by OCR, though the pointer is in the picture", async () => {
    // Its menu titles gain a frame under the pointer.
    await screen.ok(["launch", PATIENCE, "--", "xfwrite", screen.write("note.txt", "")]);
    for (const words of ["File", "Save As"]) await screen.ok(["--timeout=20", "click-text", words]);
    await eventually(async () => (await screen.witness(["swaymsg", "-t", "get_tree"])).includes("Save Document"));
  });

  await t.step("a GTK app is sent through Xwayland", async () => {
    const { window } = await screen.json([
      "launch",
      PATIENCE,
      "--env",
      "GDK_BACKEND=x11",
      "--",
      ...formApp(screen).argv,
    ]);
    const { nodes } = JSON.parse(await screen.witness(["swaymsg", "-t", "get_tree"]));
    const floating = nodes.flatMap(({ nodes }) => nodes).flatMap(({ floating_nodes }) => floating_nodes);
    assertEquals(floating.find(({ name }) => name === window.title).shell, "xwayland");
  });
});

Deno.test("a private screen on sway", async (t) => {
  await using screen = await startScreen("--server", "wayland", "--size", "1000x700");
  const form = formApp(screen);

  await t.step("launches a Wayland app, works it by its tree, and replays the recording", async () => {
    await screen.ok(["record", "start", "signup"]);
    await screen.ok(["launch", "--", ...form.argv]);
    assertMatch(await screen.witness(["swaymsg", "-t", "get_tree"]), /"shell": "xdg_shell"/);
    const name = HARD_TEXT.split("\t")[0];
    await screen.ok(["focus", "Name"]);
    await screen.ok(["type", name]);
    await screen.ok(["click-element", "button:Submit"]);
    await becomes(() => form.state().submitted?.name, name);
    await screen.ok(["record", "stop"]);
    await screen.ok(["record", "export", "signup", "--out", "signup.yaml"]);
    const { pid } = form.state();
    await screen.ok(["screen", "restart", "test"]);
    await screen.ok(["flow", "run", "signup.yaml"]);
    await becomes(() => [form.state().pid !== pid, form.state().submitted?.name], [true, name]);
  });

  await t.step("peek pictures it", async () => {
    await screen.ok(["peek", "test", "--out", "peek.png"]);
    assertMatch(await screen.witness(["identify", "-format", "%wx%h %k", "peek.png"]), /^1000x700 \d{2,}$/);
  });

  await t.step("the panel shows it, and takes it over", async () => {
    const { page, button, go } = await openPage(
      screen,
      (await startPanel(screen, ["--no-open"], { env: screen.env })).link,
    );
    await go("Screens");
    await button("Take over").click();
    const preview = page.getByAltText("What is on the screen test");
    await eventually(() => preview.evaluate((image) => image.naturalWidth === 1000));
    const shown = await page.getByLabel("Screen test", { exact: true }).boundingBox();
    const { box } = (await screen.json(["tree", "Form"])).elements.findLast(({ name }) => name === "Email");
    await page.mouse.click(shown.x + (box.x + 40) / 1000 * shown.width, shown.y + (box.y + 15) / 700 * shown.height);
    await page.keyboard.type("Zoë");
    await becomes(() => form.state().email, "Zoë");
    await button("Hand back").click();
    await eventually(() => screen.auditLog().some(({ command }) => command === "panel hand-back"));
  });

  await t.step("an X11 app runs on its Xwayland, which lets nobody in without the cookie", async () => {
    await screen.ok(["launch", "--", "xterm", "-e", `cat >${screen.dir}/typed`]);
    await screen.ok(["type", "Grüße", "--submit"]);
    await becomes(() => Deno.readTextFileSync(`${screen.dir}/typed`), "Grüße\n");
    const { display } = (await screen.json(["screen", "list"])).screens[0];
    const { XAUTHORITY } = environmentOf(form.state().pid);
    await screen.witness(["xdpyinfo"], { env: { DISPLAY: display, XAUTHORITY } });
    assertNotEquals((await screen.exec(["xdpyinfo"], { env: { DISPLAY: display, XAUTHORITY: "/dev/null" } })).code, 0);
  });

  await t.step("it has no window manager to choose, and no VNC", async () => {
    await screen.fails(1, ["screen", "start", "other", "--server", "wayland", "--wm", "i3"]);
    assertMatch((await screen.fails(9, ["screen", "watch"])).hint, /panel/);
  });
});

Deno.test("a Wayland screen leaves nothing when its server or its sway is killed", async () => {
  await using box = screensSandbox();
  const mcp = await startMcp(box, ["--headless", "--server", "wayland"]);
  // The shells that end a screen with its server stay as long as that does.
  const apps = () => screenProcesses(box).filter(({ name }) => name !== "sh");
  const traces = async () => {
    await mcp.ok("launch", { command: "xterm" });
    const { DISPLAY, SWAYSOCK } = environmentOf(pidOf(box, "xterm"));
    assert(exists(SWAYSOCK));
    const [lock, sway] = [`/tmp/.X${DISPLAY.slice(1)}-lock`, pidOf(box, "sway")];
    const holdsLock = () => exists(lock) && parseInt(Deno.readTextFileSync(lock)) === sway;
    assert(holdsLock());
    return () => [exists(SWAYSOCK.replace(/\/ipc$/, "")), holdsLock(), apps()];
  };
  const first = await traces();
  kill(pidOf(box, "sway"));
  await becomes(first, [false, false, []]);
  const second = await traces();
  kill(mcp.pid);
  await becomes(second, [false, false, []]);
  await becomes(() => [screenProcesses(box), leftovers(box)], [[], []]);
});
