import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { formApp, startForm } from "../../support/form.ts";
import { becomes, CCDESK, eventually, PYTHON } from "../../support/sandbox.ts";
import { openPage, startPanel } from "./rig.ts";

/** Runs a command on a terminal, and types the code that shows there, or another. */
const AT_A_TERMINAL = `
import os, pty, re, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[2], sys.argv[2:])
shown = os.read(terminal, 999).decode()
os.write(terminal, (re.search(r"\\d{4}", shown)[0] + sys.argv[1] + "\\n").encode())
try:
    while True: print(os.read(terminal, 999).decode(), end="")
except OSError: pass`;

Deno.test("the panel in a hurry", async (t) => {
  await using screen = await startScreen("--no-gl");
  const panel = await startPanel(screen, ["--no-open"], { env: { CCDESK_SCREEN: undefined } });
  const [form, { page, complaints, button, go }] = await Promise.all([
    startForm(screen, { title: "C++ [Private]", buttons: ["Pay now"] }),
    openPage(screen, panel.link),
  ]);
  const config = () => Deno.readTextFileSync(`${screen.dir}/config/config.toml`);
  const doubleClick = async (name: string) => {
    await button(name).first().click({ trial: true });
    const { x, y } = await button(name).first().boundingBox();
    await page.mouse.click(x + 8, y + 8);
    // The hand's own pause, in which the page changes.
    await page.waitForTimeout(150);
    await page.mouse.click(x + 8, y + 8, { clickCount: 2 });
  };
  const clickOn = async (name: string) => {
    const [box, [x, y]] = [await page.getByLabel("Screen test", { exact: true }).boundingBox(), form.middleOf(name)];
    await page.mouse.click(box.x + x / 1280 * box.width, box.y + y / 800 * box.height);
  };

  await t.step("a title is plain text unless it is said to be more, and each removal can be undone", async () => {
    screen.configure('[forbidden]\nwindows = ["one", "two"]\n');
    await page.evaluate(() => location.hash = "#settings");
    await doubleClick("Remove: one");
    await page.getByText("Removed: one").waitFor();
    assertEquals(await page.evaluate(() => document.activeElement.tagName), "UL");
    // By key, as clicks at one place this close together would be a double click.
    await button("Remove: two").press("Enter");
    await page.getByText("Removed: two").waitFor();
    await button("Undo").press("Enter");
    await page.getByText("Removed: one").waitFor();
    await button("Undo").press("Enter");
    await becomes(config, '[forbidden]\nwindows = ["two", "one"]\n');
    await page.getByLabel("Part of a title").fill("C++ [Private]");
    await page.keyboard.press("Enter");
    await page.locator(".chips .quiet").getByText("C++ [Private]").waitFor();
    assertStringIncludes(config().replaceAll("\\\\", "\\"), String.raw`C\+\+ \[Private\]`);
    screen.configure("");
  });

  await t.step("a double click denies one question, and the log does not call that done", async () => {
    await go("Approvals");
    const first = screen.run(["--agent", "ann", "--timeout", 60, "click-element", "Pay now"]);
    await page.getByText("The agent ann").waitFor();
    const second = screen.start(["--agent", "bob", "--timeout", 60, "screen", "start", "other", "--share-home"]);
    await page.getByText("The agent bob").waitFor();
    await doubleClick("Deny");
    assertEquals((await first).code, 10);
    await page.getByRole("button", { name: "Deny", disabled: false }).waitFor();
    second.kill("SIGTERM");
    const approvals = () => screen.auditLog().filter(({ command }) => command === "panel approval");
    await becomes(() => approvals().map(({ agent, by, outcome }) => [agent ?? by, outcome]), [["person", "denied"], [
      "bob",
      "denied",
    ]]);
  });

  await t.step(
    "Take over takes no second click, owns up to an old picture, and loses no key at Hand back",
    async () => {
      await go("Screens");
      await doubleClick("Take over");
      await button("Hand back").waitFor();
      screen.configure("broken");
      await page.getByText("This picture is old").waitFor();
      screen.configure("");
      await page.getByText("This picture is old").waitFor({ state: "detached" });
      await clickOn("Name");
      for (let count = 0; count < 30; count++) await page.keyboard.press("Backspace");
      await page.keyboard.type("END");
      await button("Hand back").click();
      const handBack = await eventually(() => screen.auditLog().find(({ command }) => command === "panel hand-back"));
      assertEquals([form.state().name, form.state().clicks.length], ["END", 1]);
      assertMatch(handBack.result, /sent 3[2-4] inputs/);
      assert(handBack.duration_ms < 500);
      await becomes(() => page.evaluate(() => document.activeElement?.textContent), "Take over");
    },
  );

  await t.step("what the person does is recorded by name, without the password, and replays", async () => {
    await page.keyboard.press("Enter");
    await button("Record").click();
    await page.getByText("Recording what you do").waitFor();
    await clickOn("Email");
    await page.keyboard.type("zoe@examplx");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("e.org");
    await page.keyboard.press("Tab");
    await page.keyboard.type("hunter2");
    await clickOn("Submit");
    await button("Hand back").click();
    const path = await page.getByRole("status").locator("code").first().innerText();
    const flow = Deno.readTextFileSync(path);
    assertMatch(
      flow,
      /set-value:.*Email.*zoe@example.org.*set-value:.*Password.*\$\{password\}.*click-element:.*Submit/s,
    );
    assertEquals((await screen.exec(["grep", "-r", "hunter", "data", "config", "state"])).stdout, "");
    await form.process.stop();
    await button("Take over").click({ trial: true });
    const again = formApp(screen, { title: "C++ [Private]", at: "400,200" });
    await screen.ok(["launch", "--", ...again.argv]);
    await screen.ok(["set-value", "Name", "END"]);
    await screen.ok(["flow", "run", path], { env: { SECRET_PASSWORD: "other" } });
    await becomes(() => [again.state().submitted?.email, again.state().submitted?.password], [
      "zoe@example.org",
      "other",
    ]);
  });

  await t.step("Activity finds a command or an agent, keeps its filters, and fits a phone", async () => {
    await screen.ok(["focus", "Name"]);
    await screen.ok(["type", "--secret"], { stdin: "eleven char\n" });
    assertEquals(screen.auditLog().at(-1).arguments.text, { length: 11 });
    await screen.ok(["--agent", "busy", "repl"], { stdin: "pointer\n".repeat(225) });
    await go("Activity");
    await page.getByLabel("Agent").selectOption("ann");
    await page.getByLabel("Search").fill("click-element");
    await go("Health");
    await go("Activity");
    await becomes(
      async () =>
        (await page.locator("tbody tr").allInnerTexts()).map((row: string) => /ann.*click-element/s.test(row)),
      [true],
    );
    await page.setViewportSize({ width: 360, height: 640 });
    assert((await page.locator("td.wide").boundingBox()).width > 250);
    await page.setViewportSize({ width: 1100, height: 740 });
  });

  await t.step("a question goes with its screen, and Health follows STOP", async () => {
    await screen.ok(["launch", "--", ...formApp(screen, { buttons: ["Pay now"] }).argv]);
    const asking = screen.run(["--agent", "cy", "--timeout", 60, "click-element", "Pay now", "--window", "Form"]);
    await go("Approvals");
    await page.getByRole("heading", { name: "The agent cy" }).waitFor();
    await screen.ok(["screen", "stop", "test"]);
    assertEquals((await asking).code, 10);
    await becomes(() => page.locator("tbody .tag").first().innerText(), "Withdrawn");
    await go("Health");
    await page.getByRole("rowheader", { name: "stop" }).waitFor();
    await button("STOP").click();
    await page.getByText("on, so no input is sent").waitFor();
    assertEquals(complaints, []);
  });

  await t.step("a new link goes to whoever types the code that their terminal shows, and to nobody else", async () => {
    const again = [CCDESK, "panel", "--no-open"];
    assertMatch(await screen.witness(again), /^[^#]*on a terminal[^#]*$/);
    assertMatch(await screen.witness([PYTHON, "-c", AT_A_TERMINAL, "0", ...again]), /^[^#]*only for a person[^#]*$/);
    const code = (await screen.witness([PYTHON, "-c", AT_A_TERMINAL, "", ...again])).match(/#code=(\w+)/)![1];
    assertEquals((await (await panel.enter(code)).json()).token.length, 48);
  });
});
