import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { playPerson } from "../fixtures/person.ts";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../support/sandbox.ts";

Deno.test("a busy person", async (t) => {
  await using desktop = await startDesktop();
  desktop.cleanUp.defer(async () => void await desktop.run(["screen", "stop", "background"]));
  const form = await startForm(desktop);
  await using person = await playPerson(desktop.env);
  const signs = async () =>
    (await desktop.json(["busy"])).reasons.map(({ kind }) => kind).filter((kind) => kind !== "input");
  const fill = async (change: string) => {
    await desktop.witness(["wmctrl", "-ir", form.state().id, "-b", `${change},fullscreen`]);
    await becomes(async () => (await signs()).includes("fullscreen"), change === "add");
  };
  const agent = ["--agent", "ann", "--yield-ms", "0"];
  const decide = async (
    ...flags: string[]
  ) => (await person.nudge(), desktop.run(["decide", "Book <b>a</b> table", ...flags]));

  await t.step("is known by their input, a game or a vault in front, and a player", async () => {
    await person.nudge();
    assertEquals((await desktop.json(["busy"])).reasons.map(({ kind }) => kind), ["input"]);
    const entry = desktop.write(
      "home/.local/share/applications/form.desktop",
      "[Desktop Entry]\nType=Application\nName=F\nExec=f\nCategories=Game;\n",
    );
    assertEquals(await signs(), ["game"]);
    Deno.removeSync(entry);
    desktop.configure('[forbidden]\nwindows = ["form"]');
    assertEquals(await signs(), ["forbidden"]);
    desktop.configure("");
  });

  await t.step("is not waited for where nobody can be asked", async () => {
    const { code, stderr } = await decide();
    assertEquals(code, 20);
    assertStringIncludes(stderr, "could not be asked");
    desktop.configure('[busy]\nbehaviour = "later"');
    assertEquals((await decide()).code, 21);
    desktop.configure("");
  });

  await t.step("keeps an agent off a fullscreen video, but not off a fullscreen editor", async () => {
    await fill("add");
    await desktop.ok([...agent, "type", "a"]);
    const player = desktop.spawn([PYTHON, `${FIXTURES}/player.py`]);
    await eventually(() => player.output().includes("ready"));
    assertEquals(await signs(), ["fullscreen", "playing"]);
    await desktop.fails(15, [...agent, "type", "x", "--force"]);
    await desktop.fails(15, [...agent, "set-value", "Name", "x"]);
    await desktop.ok([...agent, "--on-my-screen", "type", "b"]);
    await desktop.ok(["type", "c"]);
    await becomes(() => form.state().name, "abc");
    assertEquals(JSON.parse((await decide("--json")).stdout).asked, false);
  });

  await t.step("has a server move to the background, which one with a screen of its own cannot leave", async () => {
    const mcp = await startMcp(desktop, ["--tools", "+choose_screen,+status"]);
    assertStringIncludes(await mcp.ok("status"), '"cinema" is playing');
    assertStringIncludes(await mcp.ok("choose_screen", { task: "x" }), "Work in the background");
    await mcp.ok("launch", { command: "xterm -T Behind" });
    assertEquals((await desktop.json(["--background", "windows"])).windows.map(({ title }) => title), ["Behind"]);
    const confined = await startMcp(desktop, ["--background", "--tools", "all"]);
    await confined.fails(1, "choose_screen", { task: "x" });
    await confined.fails(10, "batch", { steps: [{ tool: "choose_screen", task: "x" }] });
    assert(!(await confined.ok("status")).includes("person"));
  });

  await t.step("answers a notification, which no input of ccdesk's can answer", async () => {
    await fill("remove");
    const choice = desktop.write("choice", "");
    desktop.spawn(["dunst", "-config", desktop.write("dunstrc", `[global]\ndmenu = /bin/grep -m1 -Ff ${choice}\n`)]);
    const shown = async () => Number(await desktop.witness(["dunstctl", "count", "displayed"]));
    await becomes(shown, 0);
    assertEquals((await decide("--timeout", "0.2")).code, 20);
    for (const [label, code] of [["Later", 21], ["Background", 20], ["My screen", 0]] as const) {
      desktop.write("choice", `#${label} `);
      await becomes(shown, 0);
      const deciding = decide();
      await becomes(shown, 1);
      await desktop.fails(12, ["click", 5, 5]);
      await desktop.witness(["dunstctl", "context"]);
      assertEquals((await deciding).code, code);
    }
    await fill("add");
    await desktop.ok([...agent, "type", "d", "--window", "Form"]);
    await becomes(() => form.state().name, "abcd");
  });
});
