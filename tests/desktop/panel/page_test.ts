import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { formApp, startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { openPage, startPanel } from "./rig.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

Deno.test("the panel's pages, in Chromium", async (t) => {
  await using desktop = await startDesktop();
  const panel = await startPanel(desktop);
  const [form, { page, requested, complaints, button, go }, mcp] = await Promise.all([
    startForm(desktop, { title: `Shop ${MARKUP}`, buttons: ["Pay now"] }),
    openPage(desktop, panel.link),
    startMcp(desktop, ["--yield-ms", "0", "--agent", "ann"]),
  ]);
  const rows = () => page.locator("tbody tr").allInnerTexts();
  const colourOf = (selector: string) =>
    page.locator(selector).first().evaluate((each) => getComputedStyle(each).backgroundColor);

  await t.step("Activity follows the log, filters it, marks denials and keeps text as text", async () => {
    await mcp.ok("type_text", { text: MARKUP });
    await mcp.fails(10, "press_key", { key: "alt+F4" });
    await eventually(async () => (await rows()).length === 2);
    const [denied, typed] = await rows();
    assertStringIncludes(denied, "Denied");
    assertStringIncludes(typed, `Shop ${MARKUP}`);
    assertEquals(await page.locator("main img").count(), 0);
    assert(await colourOf("tr.denied") !== await colourOf("tr.ok"));
    await page.getByLabel("Outcome").selectOption("denied");
    await becomes(rows, [denied]);
    await page.getByLabel("Outcome").selectOption("");
    await page.getByLabel("Search").fill('ONERROR=alert(1)>"}');
    await becomes(rows, [typed]);
    await page.getByRole("status").getByText("Working on your screen").waitFor();
  });

  await t.step("a reload keeps the page in, and the first Tab reaches STOP, which only a person lifts", async () => {
    await page.reload();
    await button("STOP").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await button("Resume").waitFor();
    await mcp.fails(13, "type_text", { text: "x" });
    await desktop.fails(13, ["resume"]);
    for (const [index, name] of ["Activity", "Screens", "Approvals", "Settings"].entries()) {
      await page.keyboard.press(`Alt+${index + 1}`);
      await page.getByRole("heading", { name, exact: true }).waitFor();
      assert(await button("STOP").isVisible());
    }
    await button("Resume").press("Enter");
    await button("Resume").waitFor({ state: "detached" });
    await mcp.ok("type_text", { text: "!" });
    await becomes(() => form.state().name, `${MARKUP}!`);
  });

  await t.step("Approvals shows the target, and each answer counts once", async () => {
    await go("Approvals");
    const refused = mcp.fails(10, "click_element", { ref: "Pay now" });
    await page.getByRole("heading", { name: `The agent ann wants to press “Pay now” in “Shop ${MARKUP}”.` }).waitFor();
    const picture = page.getByAltText("The window, with the target marked");
    await eventually(() => picture.evaluate((image) => image.naturalWidth > 100));
    const [whole, mark] = [await picture.boundingBox(), await page.locator(".mark").boundingBox()];
    const { frame } = (await desktop.json(["windows"])).windows[0];
    const marked = frame.y + (mark.y + mark.height / 2 - whole.y) / whole.height * frame.height;
    assert(Math.abs(marked - form.middleOf("Pay now")[1]) < 4, `the mark is at ${marked}`);
    await button("Deny").click();
    await refused;
    assertEquals(form.state().pressed, []);

    const allowed = mcp.ok("click_element", { ref: "Pay now" });
    await button("Allow once").click();
    await allowed;
    await becomes(() => form.state().pressed, ["Pay now"]);
    await becomes(() => page.locator("tbody .tag").allInnerTexts(), ["Allowed", "Denied"]);
  });

  await t.step("Settings changes config.toml and nothing else in it", async () => {
    const before =
      '\uFEFF# mine\r\n[guards]\r\nyield_ms = 0 # quick\r\n\r\n[forbidden]\r\nwindows = ["old"] # banks\r\n';
    desktop.configure(before);
    const saved = () =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(`${desktop.dir}/config/config.toml`));
    const { x, y } = form.state().boxes.Submit;
    await desktop.ok(["icon", "save", "submit", "--region", `${x - 4},${y - 4},40,24`]);
    await go("Settings");
    const patterns = page.getByLabel("Part of a title");
    await page.getByLabel("It is a regular expression").check();
    await patterns.fill("(broken");
    await patterns.press("Enter");
    await page.getByRole("alert").getByText("Nothing was changed").waitFor();
    assertEquals([saved(), await patterns.inputValue()], [before, "(broken"]);
    await patterns.fill("^shop");
    await patterns.press("Enter");
    await button("Remove: old").click();
    await page.getByLabel("Work in the background").click();
    await becomes(saved, `${before.replace("old", "^shop")}\r\n[busy]\r\nbehaviour = "background"\r\n`);
    await mcp.fails(10, "type_text", { text: "x" });
    await eventually(() => page.locator(".chips img").evaluate((image) => image.naturalWidth === 40));
    await button("Remove: submit").click();
    await becomes(() => [...Deno.readDirSync(`${desktop.dir}/data/icons`)], []);
  });

  await t.step("Take over sends the person's mouse and keys, and agents wait", async () => {
    // The person is no agent even so, and may fill in a password.
    desktop.configure("[guards]\nall_callers = true");
    const work = formApp(desktop);
    desktop.cleanUp.defer(async () => void await desktop.run(["screen", "stop", "--all"]));
    await desktop.ok(["screen", "start", "work", "--size", "1400x900", "--no-gl"]);
    await desktop.ok(["--screen", "work", "launch", "--", ...work.argv]);
    await go("Screens");
    const preview = page.getByAltText("What is on the screen work");
    await preview.waitFor();
    await button("Take over").click();
    await eventually(() => preview.evaluate((image) => image.naturalWidth === 1400));
    const [box, shown] = [
      await page.getByLabel("Screen work", { exact: true }).boundingBox(),
      await preview.getAttribute("src"),
    ];
    const [x, y] = work.middleOf("Email");
    await page.mouse.click(box.x + x / 1400 * box.width, box.y + y / 900 * box.height);
    await page.keyboard.type("Zoë ığx");
    for (const key of ["Backspace", "Tab"]) await page.keyboard.press(key);
    await page.keyboard.type("hunter2");
    await becomes(() => [work.state().email, work.state().password], ["Zoë ığ", "hunter2"]);
    await eventually(async () => await preview.getAttribute("src") !== shown);
    // A drag to the field's left end selects all of its text.
    await page.mouse.down();
    await page.mouse.move(box.x + (work.state().boxes.Email.x + 2) / 1400 * box.width, box.y + y / 900 * box.height);
    await page.mouse.up();
    await page.keyboard.type("new");
    await becomes(() => work.state().email, "new");
    const agent = ["--screen", "work", "--agent", "bob", "set-value", "Name", "Bob"];
    assertStringIncludes((await desktop.fails(12, agent)).message, "taken over");
    assertEquals(work.state().name, "");

    for (const key of ["F8", "Enter"]) await page.keyboard.press(key);
    await eventually(() => desktop.auditLog().some(({ command }) => command === "panel hand-back"));
    await desktop.ok(agent);
    await becomes(() => work.state().name, "Bob");
    assert(!/hunter|Zoë/.test(JSON.stringify(desktop.auditLog())));
    await button("Stop screen").click();
    await button("End it and its apps").click();
    await page.getByText("No private screen is running").waitFor();
  });

  await t.step("Health has the doctor's report", async () => {
    await go("Health");
    const { checks } = await desktop.json(["doctor"]);
    await becomes(() => page.getByRole("rowheader").allInnerTexts(), checks.map(({ name }) => name));
  });

  await t.step("it has a dark side, loads nothing from outside, and says when the panel has ended", async () => {
    const red = async () => Number((await colourOf("body")).match(/\d+/)[0]);
    assert(await red() > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    assert(await red() < 50);
    assertEquals(requested.filter((url) => !url.replace(/^blob:/, "").startsWith(`${panel.origin}/`)), []);
    assertEquals(complaints, []);
    await panel.process.stop();
    await page.getByText("The panel has ended").waitFor();
  });

  await t.step("it speaks the system's language, and a new panel has the history", async () => {
    const turkish = await startPanel(desktop, ["--no-open"], { env: { LANG: "tr_TR.UTF-8" } });
    await page.goto(turkish.link);
    await go("Onaylar");
    await becomes(() => page.locator("tbody .tag").allInnerTexts(), ["İzin verildi", "Reddedildi"]);
    assertStringIncludes((await rows())[0], "“Pay now” öğesine basmak istiyor");
    assert(await button("DURDUR").isVisible());
    assertEquals(await page.title(), "ccdesk panel");
  });
});
