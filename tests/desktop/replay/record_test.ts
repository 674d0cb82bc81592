import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { chromium } from "playwright-core";
import { parse } from "yaml";
import { findProgram } from "../../../backends/os/programs.ts";
import { browserCommand } from "../../fixtures/pads.ts";
import { startDesktop } from "../../support/desktop.ts";
import { filesUnder } from "../../support/files.ts";
import { formApp, startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, CCDESK, eventually, kill, type Sandbox } from "../../support/sandbox.ts";

const SECRET = "correct-horse";
const MARKUP = "</pre></script><img src=x onerror=alert(1)> $(id) ${a}";

function storedSteps(sandbox: Sandbox, name: string) {
  const lines = Deno.readTextFileSync(`${sandbox.dir}/data/recordings/${name}/steps.jsonl`).split("\n");
  const steps = lines.filter(Boolean).map((line) => JSON.parse(line)).filter(({ id }) => id);
  return [...new Map(steps.map((step) => [step.id, step])).values()];
}

async function exported(sandbox: Sandbox, name: string, extension: string) {
  return Deno.readTextFileSync((await sandbox.json(["record", "export", name, "--out", `${name}.${extension}`])).path);
}

function filesWithSecret(sandbox: Sandbox) {
  return filesUnder(`${sandbox.dir}/data`).filter((path) => Deno.readTextFileSync(path).includes(SECRET));
}

/** The brightest value in that box of a recorded picture. */
function brightest(sandbox: Sandbox, name: string, picture: string, { x, y, width, height }) {
  const path = `${sandbox.dir}/data/recordings/${name}/${picture}`;
  return sandbox.witness(["convert", path, "-crop", `${width}x${height}+${x}+${y}`, "-format", "%[max]", "info:"]);
}

Deno.test("a recording of several callers", async ({ step }) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { buttons: ["Twin", "Twin"] });
  const mcp = await startMcp(desktop, ["--yield-ms", "0", "--tools", "+record"]);
  await mcp.ok("record", { action: "start", name: "job" });
  await desktop.fails(1, ["record", "start", "other"]);
  const { elements } = await desktop.json(["tree"]);
  const ref = (name: string) => elements.findLast((each) => each.name === name && each.role !== "label").ref;
  await mcp.ok("batch", {
    steps: [{ tool: "set_value", ref: ref("Name"), text: MARKUP }, { tool: "click_element", ref: ref("Twin") }],
  });
  await desktop.fails(6, ["click-element", "Absent", "--timeout", "0"]);
  await desktop.ok(["click", ...form.middleOf("terms")]);
  await desktop.ok(["set-value", "Email", "-"], { stdin: "007\n" });
  await desktop.ok(["set-value", "Password", SECRET]);
  await desktop.ok(["click", 104, 104]);
  await mcp.ok("click_element", { ref: "Ask" });
  await desktop.ok(["expect", "--window", "Question", "--timeout", "60"]);
  await desktop.ok(["type", "forty-two", "--submit"]);
  await desktop.ok(["expect", "--window", "Question", "--gone", "--timeout", "60"]);
  await desktop.ok(["click-element", "Submit"]);
  await desktop.ok(["expect", "Thanks", "--timeout", "60"]);
  assertEquals((await desktop.json(["record", "status"])).recording.on, true);
  assertEquals((await desktop.json(["record", "stop"])).steps, 14);
  await desktop.ok(["move", 1, 1]);
  assertEquals((await desktop.json(["record", "list"])).recordings.map(({ on, steps }) => [on, steps]), [[false, 14]]);
  const { geometry } = storedSteps(desktop, "job")[1].hit.window;
  await form.process.stop();

  await step("its flow has names, expectations and a variable for the secret, and no look or failure", async () => {
    const window = "class:Form.py";
    const flow = parse(await exported(desktop, "job", "yaml"));
    assertEquals(flow.secrets, { password: "SECRET_PASSWORD" });
    assertEquals(flow.steps.slice(0, 9), [
      { "set-value": "text field:Name", text: MARKUP.replace("${", () => "$${"), window },
      { "click-element": "button:Twin", nth: 2, window },
      { "click-element": "check box:I accept the terms", window },
      { expect: { element: "check box:I accept the terms", state: "checked", window } },
      { "set-value": "Email", text: "007", window },
      { "set-value": "Password", text: "${password}", window },
      { click: [104 - geometry.x, 104 - geometry.y], window, relative: true },
      { "click-element": "Ask", window },
      { expect: { window: "title:Question" } },
    ]);
    assertEquals(filesWithSecret(desktop), []);
  });

  for (const [extension, argv] of [["yaml", [CCDESK, "flow", "run", "job.yaml"]], ["sh", ["./job.sh"]]] as const) {
    await step(`its .${extension} does the same to a window elsewhere`, async () => {
      await exported(desktop, "job", extension);
      const again = await startForm(desktop, { at: "500,200", buttons: ["Twin", "Twin"] });
      await desktop.witness([...argv], { env: { CCDESK, SECRET_PASSWORD: "it's new" } });
      await becomes(() => again.state().submitted, { name: MARKUP, email: "007", password: "it's new", terms: true });
      assertEquals([again.state().answer, again.state().pressed], ["forty-two", ["Twin", "Ask", "Submit"]]);
      await again.process.stop();
    });
  }

  await step("its page steps by keyboard in Chromium, marks the target, and keeps text as text", async () => {
    assert(!(await exported(desktop, "job", "html")).includes(SECRET));
    const args = browserCommand(desktop, "chromium").filter((word) => /^--(disable|no)-/.test(word));
    const options = { executablePath: findProgram("chromium"), args, env: desktop.env, timeout: 120_000 };
    await using browser = await chromium.launchPersistentContext(`${desktop.dir}/profile`, options);
    const page = await browser.newPage();
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`file://${desktop.dir}/job.html`);
    const shown = page.locator("section:visible");
    await page.keyboard.press("ArrowRight");
    assertStringIncludes(await shown.innerText(), MARKUP);
    assertEquals(await page.locator("img, script").count(), 1);
    await page.keyboard.press("ArrowRight");
    const mark = await shown.locator("rect.mark").evaluate((rect) => [rect.x.baseVal.value, rect.y.baseVal.value]);
    const twin = elements.findLast(({ name }) => name === "Twin").box;
    assertEquals(mark, [twin.x - 4, twin.y - 4]);
    assertEquals(await shown.locator("use").evaluateAll((uses) => uses.map((use) => use.getBBox().width)), [
      1280,
      1280,
    ]);
    await page.locator("nav a.failed").click();
    await eventually(async () => assertMatch(await shown.innerText(), /\[6\] not_found: .*Absent/) ?? true);
    await page.keyboard.press("End");
    assertMatch(await shown.innerText(), /^14\. expect Thanks/);
    assertEquals(requests.filter((url) => !url.startsWith("data:")), [`file://${desktop.dir}/job.html`]);
  });
});

Deno.test("what a recording leaves out, and what it survives", async ({ step }) => {
  await using desktop = await startDesktop();
  desktop.configure('[forbidden]\nwindows = ["vault"]');
  const vault = await startForm(desktop, { title: "My vault", class: "safe", at: "700,80" });
  let form = await startForm(desktop);

  await step("a forbidden window is black, and so is an app from when it shows a secret", async () => {
    await desktop.ok(["record", "start", "hidden"]);
    await desktop.ok(["focus", "Name"]);
    await desktop.run(["expect", "--element", "Password", "--value", SECRET, "--timeout", "0"]);
    await desktop.ok(["type", "--secret"], { stdin: SECRET });
    await desktop.ok(["click-element", "Submit"]);
    await desktop.ok(["expect", "Thanks", "--timeout", "60"]);
    await desktop.fails(7, ["expect", "--element", "Name", "--value", "x", "--timeout", "0"]);
    await desktop.ok(["expect", "--element", "Name", "--value", SECRET]);
    await desktop.ok(["record", "stop"]);
    const [focus, _expect, type, submit] = storedSteps(desktop, "hidden");
    const at = (picture: string, box) => brightest(desktop, "hidden", picture, box);
    const [field, hiddenField] = [form.state().boxes.Name, vault.state().boxes.Name];
    assert(Number(await at(focus.after.picture, field)) > 0);
    const black = [
      at(focus.after.picture, hiddenField),
      at(type.after.picture, field),
      at(submit.after.picture, field),
    ];
    assertEquals(await Promise.all(black), ["0", "0", "0"]);
    assertEquals(filesWithSecret(desktop), []);
    assert(!JSON.stringify(storedSteps(desktop, "hidden")).includes("My vault"));
    await desktop.ok(["record", "start", "later"]);
    await desktop.ok(["focus", "Name"]);
    await desktop.ok(["record", "stop"]);
    assertEquals(filesWithSecret(desktop), []);
  });

  await form.process.stop();
  form = await startForm(desktop);

  await step("a killed call and a torn line lose nothing before them", async () => {
    await desktop.ok(["record", "start", "crash"]);
    await desktop.ok(["set-value", "Email", "kept"]);
    await desktop.ok(["focus", "Email"]);
    const typing = desktop.start(["type", "x".repeat(500), "--delay-ms", "200"]);
    await eventually(() => form.state().email.includes("x"));
    typing.kill("SIGKILL");
    await typing.done;
    assertMatch(storedSteps(desktop, "crash")[0].changes, /"kept"/);
    assertMatch(storedSteps(desktop, "crash")[2].error.message, /killed/);
    Deno.writeTextFileSync(`${desktop.dir}/data/recordings/crash/steps.jsonl`, '\n{"id":"to', { append: true });
    await desktop.ok(["set-value", "Email", "after"]);
    const texts = parse(await exported(desktop, "crash", "yaml")).steps.flatMap(({ text }) => text ?? []);
    assertEquals(texts, ["kept", "after"]);
    await desktop.ok(["record", "stop"]);
  });

  await step("at its size cap it gives up pictures, then ends, and the calls go on", async () => {
    await desktop.ok(["record", "start", "small", "--max-mb", "0.01"]);
    const steps = Array.from(
      { length: 6 },
      (_, index) => ({ tool: "set-value", ref: "Email", text: `${index}`.repeat(900) }),
    );
    await desktop.ok(["batch", "--steps", JSON.stringify(steps)]);
    await becomes(() => form.state().email, steps[5].text);
    const { on, full, bytes, steps: count } = (await desktop.json(["record", "list"])).recordings.at(-1);
    assertEquals([on, full, bytes <= 0.01 * 2 ** 20, count > 0], [false, true, true, true]);
  });

  await step("where there is no tree, a click is known by the text under it", async () => {
    const plain = await startForm(desktop, {
      title: "Plain",
      class: "plain",
      at: "300,420",
      env: { NO_AT_BRIDGE: "1" },
    });
    await desktop.ok(["record", "start", "pixels"]);
    await desktop.ok(["click", ...plain.middleOf("Submit")]);
    await desktop.ok(["record", "stop"]);
    assertEquals(parse(await exported(desktop, "pixels", "yaml")).steps, [{
      "click-text": "Submit",
      window: "title:Plain",
    }]);
  });

  await step("an icon's file is not taken for a text on stdin, and a saved flow is not hidden by another", async () => {
    const { box } = await desktop.json(["expect", "--window", "title:Plain", "Submit", "--timeout", "60"]);
    await desktop.ok(["screenshot", "icon.png", "--region", Object.values(box).join()]);
    await desktop.ok(["record", "start", "icon"]);
    await desktop.ok(["expect", "--element", "icon:icon.png"]);
    await desktop.ok(["record", "stop"]);
    assertEquals(storedSteps(desktop, "icon").map((each) => each.arguments), [{ element: "icon:icon.png" }]);
    desktop.write("config/flows/icon.yml", "- key: a");
    await desktop.fails(1, ["record", "export", "icon", "--save"]);
  });

  await step("mcp --record ends with its server, also a killed one", async () => {
    const mcp = await startMcp(desktop, ["--record", "--allow-launch", "--yield-ms", "0"]);
    const { argv } = formApp(desktop, { title: "Launched" });
    const pid = Number((await mcp.ok("launch", { command: argv, env: [`TOKEN=${SECRET}`] })).match(/pid (\d+)/)![1]);
    desktop.cleanUp.defer(() => kill(pid));
    const { name } = (await desktop.json(["record", "status"])).recording;
    kill(mcp.pid);
    await becomes(async () => (await desktop.json(["record", "status"])).recording, null);
    assertEquals(parse(await exported(desktop, name, "yaml")).steps[0].env, ["TOKEN=${token}"]);
    assertEquals(filesWithSecret(desktop), []);
  });
});

Deno.test("clicks at points in an open menu are known by its items", async () => {
  await using desktop = await startDesktop();
  desktop.spawn(["mousepad", "--disable-server"]);
  await desktop.ok(["record", "start", "menu"]);
  for (const element of ["menu:Search", "menu item:Go to"]) {
    const { box } = await desktop.json(["expect", "--window", "Mousepad", "--element", element, "--timeout", "60"]);
    await desktop.ok(["click", box.x + 9, box.y + 9]);
  }
  const { steps } = parse(await exported(desktop, "menu", "yaml"));
  assertEquals(steps.flatMap((step) => step["click-element"] ?? []), ["menu:Search", "menu item:Go to..."]);
});

Deno.test("a recorded action's pixels are compared, both for the recording and for wait-change", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  await desktop.ok(["record", "start", "hover"]);
  await desktop.ok(["wait-idle", "--min-area", 0]);
  await desktop.ok(["move", ...form.middleOf("Submit")]);
  assertMatch(storedSteps(desktop, "hover").at(-1).changes, /^screen_changed: /);
  const { changed, since } = await desktop.json(["wait-change"]);
  assertEquals([changed, since], [true, "action"]);
});
