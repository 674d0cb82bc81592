import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { decodePng } from "../../../backends/vision/png_decode.ts";
import { startDesktop } from "../../support/desktop.ts";
import { filesUnder } from "../../support/files.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, PYTHON } from "../../support/sandbox.ts";

const JUNIT_CASES = `import json, sys, xml.etree.ElementTree as xml
print(json.dumps([[case[0].tag, case[0].text] for case in xml.parse(sys.argv[1]).iter("testcase")]))`;
const SECRET = "correct-horse";
/** Longer than any result quotes. */
const TOKEN = SECRET.repeat(30);

Deno.test("flows", async ({ step }) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { buttons: ["Buy now"] });
  const run = (flow: string, ...flags: string[]) => ["flow", "run", desktop.write("f.yaml", flow), ...flags];
  const presses = (label: string) => form.state().pressed.filter((each: string) => each === label).length;

  await step("a mistake on the last line, or a missing value, stops the first step", async () => {
    const flow = "vars: {who: }\nsteps:\n  - set-value: [Name, early]\n";
    assertEquals((await desktop.fails(1, run(`${flow}  - key: Nope`, "--var", "who=1"))).line, 4);
    assertMatch((await desktop.fails(1, run(flow))).hint, /--var who=/);
    assertEquals(form.state().name, "");
  });

  await step("variables and secrets are filled in, with progress by step", async () => {
    const flow =
      'vars: {who: nobody}\nsecrets: {pin: PIN}\nsteps:\n- set-value: [Name, "${who}"]\n- set-value: [Email, "-"]\n' +
      "- focus: Password\n- type: ${pin}\n- click-element: Submit\n";
    const { code, stderr } = await desktop.run(run(flow, "--var", "who=$(id) 007", "--timeout=60"), {
      env: { PIN: SECRET },
    });
    assertEquals([code, stderr.split("\n")[1]], [0, "[2/5] line 5: set-value Email"]);
    await becomes(() => form.state().submitted, { name: "$(id) 007", email: "-", password: SECRET, terms: false });
    assert(!JSON.stringify(await desktop.fails(1, run(flow, "--var", `pin=${SECRET}`))).includes(SECRET));
    await desktop.fails(10, run(flow, "--agent", "ann"), { env: { PIN: SECRET } });
  });

  await step("a failure names its line and what was there, also in JUnit, with artifacts", async () => {
    const flow =
      `steps:\n- set-value: [Name, "</failure>&\\x7f"]\n- expect: {element: Name, value: Ann, timeout: 0}\n- key: a`;
    const { message } = await desktop.fails(7, run(flow, "--junit", "ci/report.xml", "--artifacts", "ci"));
    assertMatch(message, /f\.yaml:3: .*(Ann.*<\/failure>|<\/failure>.*Ann)/);
    const cases = JSON.parse(await desktop.witness([PYTHON, "-c", JUNIT_CASES, "ci/report.xml"]));
    assertEquals(cases.map(([tag]: string[]) => tag), ["system-out", "failure", "skipped"]);
    assertStringIncludes(cases[1][1], message);
    assertStringIncludes(Deno.readTextFileSync(`${desktop.dir}/ci/windows.txt`), 'button "Submit"');
    await decodePng(Deno.readFileSync(`${desktop.dir}/ci/screenshot.png`), "it", 2000);
  });

  await step("a secret that an app shows back is in no result, report or log", async () => {
    const flow =
      'secrets: {pin: PIN}\nsteps:\n- set-value: [Name, "${pin}"]\n- expect: {element: Name, value: A, timeout: 0}';
    const error = await desktop.fails(7, run(flow, "--junit", "ci/report.xml", "--artifacts", "ci"), {
      env: { PIN: TOKEN },
    });
    await becomes(() => form.state().name, TOKEN);
    assertStringIncludes(error.message, "[secret]");
    const files = filesUnder(`${desktop.dir}/ci`);
    assertEquals(files.map((path) => path.split("/").pop()), ["report.xml", "run.json", "windows.txt"]);
    const texts = [...files, `${desktop.dir}/state/audit.log`].map((path) => Deno.readTextFileSync(path));
    assertEquals([JSON.stringify(error), ...texts].filter((text) => text.includes(SECRET)), []);
  });

  await step("--approved is a script's word, and no flow can give it", async () => {
    await desktop.fails(10, run("- click-element: Buy now"));
    await desktop.fails(1, run("- click-element: Buy now\n  approved: true"));
    await desktop.ok(run("- click-element: Buy now", "--approved"));
    await becomes(() => presses("Buy now"), 1);
  });

  await step("rules answer each screen once, until the goal shows", async () => {
    const flow = `repeat_after: 60s\ntimeout: 60s\nscreens:
      - when: {window: Question}
        do: [set-value: [Answer, yes], click-element: button:OK, expect: {window: Question, gone: true}, click-element: Later]
      - {when: {element: Submit}, do: [click-element: Ask]}
      - {name: Done, when: {element: "label:Done later", window: Form}, goal: true}`;
    const { goal, rounds } = await desktop.json(run(flow));
    assertEquals([goal, rounds, form.state().answer, presses("Ask")], ["Done", 2, "yes", 1]);
  });

  await step("an error screen is exit 11, and the bounds are exit 7", async () => {
    const error = "{when: Done later, error: Too late}";
    const both = await desktop.fails(11, run(`screens: [{when: Submit, goal: true}, ${error}]`));
    assertStringIncludes(both.message, "Too late");
    await desktop.fails(11, run(`timeout: 0\nsteps: [click-element: Absent]\nscreens: [${error}]`));
    const never = "{when: {window: Never}, goal: true}";
    const again = `screens: [${never}, {when: {window: Form}, do: [click-element: Later]}]`;
    assertMatch((await desktop.fails(7, run(`max_rounds: 2\nrepeat_after: 0\n${again}`))).message, /in 2 rounds/);
    await becomes(() => presses("Later"), 3);
    const endless = `max_time: 300ms\nscreens: [${never}, {when: {window: Form}, do: [wait: 600]}]`;
    assertMatch((await desktop.fails(7, run(endless))).message, /within 0.3 s/);
  });

  const mcp = await startMcp(desktop, ["--tools", "+run_flow,+tour", "--yield-ms", "0"]);
  await step("run_flow runs only saved flows, with the server's tools and guards", async () => {
    desktop.write("config/flows/greet.yaml", 'vars: {who: }\nsteps: [set-value: [Name, "Hi ${who}"]]');
    desktop.write("config/flows/hidden.yml", "- focus: Name");
    desktop.write("config/flows/pin.yaml", "- set-value: [Password, a]");
    const outside = desktop.write("config/outside.yaml", "- set-value: [Email, outside]");
    await mcp.ok("run_flow", { name: "greet", var: { who: "Ann" } });
    await becomes(() => form.state().name, "Hi Ann");
    for (const name of [outside, "../outside", "f.yaml", "-"]) {
      assertMatch(await mcp.fails(1, "run_flow", { name }), /greet/);
    }
    await mcp.fails(1, "run_flow", { name: "greet", var: ["who=x"], junit: "x.xml" });
    for (const name of ["hidden", "pin"]) await mcp.fails(10, "run_flow", { name });
    assertEquals((await desktop.json(["flow", "list"])).flows.map(({ name }) => name), ["greet", "hidden", "pin"]);
  });

  await step("a tour gives one sheet, on which OCR finds each state under its label", async () => {
    const states = ["Alpha", "Omega"].map((label) => ({
      label: `Page ${label}`,
      window: "Form",
      // Plain tesseract reads nothing inside a focus ring.
      steps: [{ tool: "set_value", ref: "Name", text: `${label}bet` }, { tool: "set_value", ref: "Email", text: "" }],
    }));
    const sheet = await desktop.json([
      "tour",
      desktop.write("tour.json", JSON.stringify(states)),
      "--out",
      "sheet.png",
    ]);
    for (const [index, { box: { x, y, width, height } }] of sheet.states.entries()) {
      await desktop.witness([
        "convert",
        "sheet.png",
        "-crop",
        `${width}x${height}+${x}+${y}`,
        "-resize",
        "200%",
        "state.png",
      ]);
      assertStringIncludes(
        await desktop.witness(["tesseract", "state.png", "-", "--psm", "11"]),
        states[index].steps[0].text,
      );
    }
    const { images, text } = await mcp.call("tour", { states });
    assertEquals([images.length, text.split("\n").slice(1, 3)], [1, ["1. Page Alpha", "2. Page Omega"]]);
  });
});
