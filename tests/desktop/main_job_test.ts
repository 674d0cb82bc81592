import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { formApp, startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, ROOT, Sandbox } from "../support/sandbox.ts";

const ZENITY = "zenity --forms --title Signup --add-entry Name --add-entry Email";
const FILL = [
  { tool: "set_value", ref: "Name", text: "Zoë" },
  { tool: "set_value", ref: "Email", text: "zoe@example.org" },
  { tool: "click_element", ref: "button:OK" },
];

Deno.test("the demo fills zenity's form from the shell, and saves a picture", async () => {
  await using sandbox = new Sandbox();
  const output = await sandbox.witness([`${ROOT}/scripts/demo`, `${sandbox.dir}/out.png`], {
    env: { CCDESK_DEMO_BUILT: "1" },
  });
  assertStringIncludes(output, "The app received: Zoë|zoe@example.org");
  assertMatch(await sandbox.witness(["identify", `${sandbox.dir}/out.png`]), /PNG \d+x\d+/);
  assertEquals((await sandbox.json(["screen", "list"])).screens, []);
});

Deno.test("an MCP client fills and submits zenity's form in two calls, for under 2,000 bytes", async () => {
  await using sandbox = new Sandbox();
  const mcp = await startMcp(sandbox, ["--headless"]);
  const opened = await mcp.ok("launch", { command: `sh -c '${ZENITY} > ${sandbox.dir}/answer'` });
  for (const line of ['text field "Name"', 'text field "Email"', 'button "OK"']) assertStringIncludes(opened, line);
  const filled = await mcp.ok("batch", { steps: FILL });
  assertMatch(filled, /^Closed: .*"Signup"/m);
  await becomes(() => Deno.readTextFileSync(`${sandbox.dir}/answer`), "Zoë|zoe@example.org\n");
  assert(new TextEncoder().encode(opened + filled).length < 2000, opened + filled);

  const { screens: [{ display }] } = await sandbox.json(["screen", "list"]);
  await mcp.client.close();
  await becomes(async () => (await sandbox.json(["screen", "list"])).screens, [], 20_000);
  assertMatch(display, /^:\d{3,}$/);
});

Deno.test("a form on a private screen", async (t) => {
  await using screen = await startScreen();
  const form = formApp(screen);
  await screen.ok(["launch", "--", ...form.argv]);
  await eventually(() => form.state().shown);

  await t.step("takes points, text and keys from separate calls", async () => {
    await screen.ok(["click", ...form.middleOf("Name")]);
    await screen.ok(["type", "hello"]);
    await screen.ok(["key", "Tab"]);
    await screen.ok(["type", "-x"]);
    await becomes(() => [form.state().name, form.state().email], ["hello", "-x"]);
  });

  await t.step("opens a modal dialog in one call that takes typing from the next", async () => {
    for (const answer of ["one", "two", "three"]) {
      await screen.ok(["click-element", "button:Ask", "--window", "Form"]);
      await screen.ok(["type", answer, "--submit", "--window", "Question"]);
      await becomes(() => form.state().answer, answer);
      await eventually(() => form.state().active);
    }
  });

  await t.step("gets nothing from a batch with a mistake in its last step", async () => {
    const first = { tool: "set_value", ref: "Name", text: "never" };
    const mistakes = [
      [{ tool: "clik", x: 1, y: 1 }, "Did you mean click?"],
      [{ tool: "press_key", key: "Entre" }, "Did you mean"],
      [{ tool: "set_value", ref: "Name", txet: "a" }, "Did you mean text?"],
      [{ tool: "click", x: 1, y: 1, approved: true }, "click takes"],
      [{ tool: "batch", steps: [first] }, "List its steps"],
      [{ tool: "resume" }, "The tools are"],
      [7, "A step looks like"],
    ] as const;
    for (const [step, hint] of mistakes) {
      const error = await screen.fails(1, ["batch", "-"], { stdin: JSON.stringify([first, step]) });
      assertStringIncludes(error.message, "Step 2 is wrong, so none was run");
      assertStringIncludes(error.hint, hint);
    }
    assertStringIncludes(
      (await screen.fails(1, ["batch", "-"], { stdin: '[\n{"tool": "key" "key": "a"}]' })).message,
      "stdin:2:",
    );
    assertStringIncludes(
      (await screen.fails(1, ["batch", "-"], { stdin: JSON.stringify(Array(51).fill(first)) })).message,
      "limit of 50",
    );
    await screen.fails(1, ["batch", "-"], { stdin: "" });
    assertEquals(form.state().name, "hello");
  });

  await t.step("stops a batch at its first failure, and says how far it got and what changed", async () => {
    const steps = [
      { tool: "set-value", ref: "Name", text: "first" },
      { tool: "click_element", ref: "Nowhere", timeout: 0.1 },
      { tool: "set_value", ref: "Email", text: "never" },
    ];
    const error = await screen.fails(6, ["batch", "-", "--changes"], { stdin: JSON.stringify(steps) });
    assertEquals([error.done, error.failed.step, error.changes.changed.some(({ value }) => value === "first")], [
      1,
      2,
      true,
    ]);
    await becomes(() => [form.state().name, form.state().email], ["first", "-x"]);
  });

  await t.step("takes a batch file however it was saved", async () => {
    const step = (text: string) => JSON.stringify({ tool: "set_value", ref: "Name", text });
    const files = [
      (text: string) => `\ufeff[\r\n  // why\r\n  ${step(text)},\r\n]\r\n\r\n`,
      (text: string) => `${step("x")}\r\n\r\n${step(text)}`,
      (text: string) => `{"steps": [${step(text).replace("set_value", "Set-Value")}]}`,
    ];
    for (const [index, content] of files.entries()) {
      await screen.ok(["batch", screen.write("steps.json", content(`Zoë ${index}`))]);
      await becomes(() => form.state().name, `Zoë ${index}`);
    }
  });
});

Deno.test("an agent's action answers with what changed", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);

  await t.step("the lines of the tree, and only those", async () => {
    await mcp.ok("set_value", { ref: "Name", text: "Zoë" });
    const text = await mcp.ok("click_element", { ref: "Submit" });
    assertMatch(text, /^~ e\d+ label "Thanks, Zoë"/m);
    assert(!text.includes("Email"), text);
    assertMatch(
      await mcp.ok("click_element", { ref: "I accept the terms" }),
      /^~ e\d+ check box "I accept the terms" \[.*checked/m,
    );
  });

  await t.step("nothing, when it says that it wants none", async () => {
    const { terms } = form.state();
    assert(!(await mcp.ok("click_element", { ref: "I accept the terms", changes: false })).includes("\n"));
    await becomes(() => form.state().terms, !terms);
  });

  await t.step("an answer that the app gives a moment later", async () => {
    assertStringIncludes(await mcp.ok("click_element", { ref: "Later" }), "Done later");
  });

  await t.step("a dialog that opens, with its tree, and that closes", async () => {
    assertMatch(
      await mcp.ok("click_element", { ref: "Ask" }),
      /^Opened: .*"Question"[^]*^\+ e\d+ text field "Answer"/m,
    );
    assertMatch(await mcp.ok("type_text", { text: "yes", submit: true }), /^Closed: .*"Question"/m);
    await becomes(() => form.state().answer, "yes");
  });

  await t.step("without a tree, the area; and a blinking caret is no change", async () => {
    const bare = await startForm(desktop, { title: "Bare", at: "600,80", env: { NO_AT_BRIDGE: "1" } });
    await desktop.ok(["type", "a", "--window", "Bare"]);
    const typed = await desktop.json(["type", "wide words", "--changes"]);
    const field = bare.state().boxes.Name;
    assertEquals(typed.screen_changed, true);
    const { x, y, width, height } = typed.changed_area;
    assert(x >= field.x && y >= field.y && x + width <= field.x + field.width && y + height <= field.y + field.height);
    for (let round = 0; round < 6; round++) {
      assertEquals((await desktop.json(["key", "F9", "--changes"])).screen_changed, false);
    }
  });
});

Deno.test("a display that dies in mid-call is a plain error, and a server goes on to the next one", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const mcp = await startMcp(desktop);
  await mcp.ok("list_windows");
  const typing = desktop.start(["type", "x".repeat(2000), "--delay-ms", "20"]);
  await eventually(() => form.state().name.length > 3);
  await desktop.server.stop();
  const { code, stderr } = await typing.done;
  assertEquals(code, 9, stderr);
  assertMatch(stderr, /^ccdesk: .* of 2000 characters had been sent\n.+\n$/);
  await mcp.fails(9, "list_windows");
  desktop.spawn(["Xvfb", desktop.env.DISPLAY, "-nolisten", "tcp", "-noreset"]);
  await eventually(() => mcp.ok("list_monitors"));
});
