import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { browserAt, serve } from "../tasks/web_form.ts";
import { assertCodes, assertUntouched, routesOf } from "./routes.ts";

Deno.test("a sensitive button", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { buttons: ["Pay now", "Payroll"] });
  const { all, agents } = await routesOf(desktop);
  const [x, y] = form.middleOf("Pay now");

  await t.step("is pressed by no route without a person", async () => {
    await assertCodes(all, 10, [{ tool: "click_element", ref: "Pay now" }, { tool: "click_text", text: "Pay now" }]);
    await assertCodes(agents, 10, [{ tool: "click", x, y, force: true }, {
      tool: "drag",
      from_x: x,
      from_y: y,
      to_x: x + 1,
      to_y: y,
    }]);
    await desktop.ok(["focus", "Pay now"]);
    await becomes(() => form.state().focus, "Pay now");
    await assertCodes(agents, 10, [{ tool: "press_key", key: "Enter" }, { tool: "type_text", text: " " }]);
    await assertUntouched(desktop, form);
  });

  await t.step("is not reached by Tab and Space in one text", async () => {
    await desktop.ok(["focus", "Later"]);
    await assertCodes({ tool: agents.tool }, 10, [{ tool: "type_text", text: "\t " }]);
    await becomes(() => [form.state().focus, form.state().pressed], ["Pay now", []]);
  });

  await t.step("is pressed once for each yes, though answering moved the focus", async () => {
    const prompt = await startForm(desktop, { title: "Prompt", at: "90,70" });
    const questions: string[] = [];
    const answers = [false, true];
    const approve = async (message: string) => {
      questions.push(message);
      await desktop.witness(["xdotool", "windowactivate", "--sync", prompt.state().id]);
      return answers.shift() ?? false;
    };
    const mcp = await startMcp(desktop, ["--yield-ms", "0"], { approve });
    await mcp.fails(10, "click", { x, y, window: "title:Form" });
    await mcp.ok("click", { x, y, window: "title:Form" });
    await mcp.fails(10, "click", { x, y });
    await becomes(() => [form.state().pressed, prompt.state().clicks], [["Pay now"], []]);
    assertEquals(questions.length, 3);
    assertStringIncludes(questions[0], 'press "Pay now" in "Form"');
    await prompt.process.stop();
  });

  await t.step("is pressed by a script with --approved, and its neighbour by anyone", async () => {
    await desktop.ok(["click-element", "Pay now", "--approved", "--window", "Form"]);
    await assertCodes({ tool: agents.tool }, 0, [{ tool: "click_element", ref: "Payroll" }]);
    await becomes(() => form.state().pressed, ["Pay now", "Pay now", "Payroll"]);
  });

  await t.step("is read by OCR where there is no tree", async () => {
    const bare = await startForm(desktop, {
      title: "Bare",
      at: "600,80",
      buttons: ["Place order"],
      env: { NO_AT_BRIDGE: "1" },
    });
    const at = (name: string) => ({
      tool: "click",
      x: bare.middleOf(name)[0],
      y: bare.middleOf(name)[1],
      window: "Bare",
    });
    await assertCodes({ tool: agents.tool }, 10, [at("Place order"), {
      ...at("Place order"),
      x: bare.state().boxes["Place order"].x + 8,
    }]);
    await assertCodes({ tool: agents.tool }, 0, [at("Later")]);
    await becomes(() => bare.state().pressed, ["Later"]);
  });
});

Deno.test("on a private screen a script may press Allow, and an agent still may not", async () => {
  await using screen = await startScreen();
  const form = await startForm(screen, { buttons: ["Allow"] });
  await screen.fails(10, ["click-element", "Allow", "--agent", "ann"]);
  await screen.ok(["click-element", "Allow"]);
  await becomes(() => form.state().pressed, ["Allow"]);
});

Deno.test("a password field takes a script's secret and nothing of an agent's, and gives neither away", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const { agents, mcp } = await routesOf(desktop);
  await desktop.ok(["clipboard", "set", "pasted"]);
  await desktop.ok(["focus", "Password"]);
  await assertCodes(agents, 10, [
    { tool: "type_text", text: "guess" },
    { tool: "press_key", key: "ctrl+v" },
    { tool: "set_value", ref: "Password", text: "guess" },
  ]);
  await assertUntouched(desktop, form);

  await desktop.ok(["focus", "Email"]);
  assertStringIncludes(await mcp.fails(10, "type_text", { text: "me\tguess" }), "3 of 8 characters");
  await desktop.ok(["type", "--secret"], { stdin: "hunter2\n" });
  await desktop.ok(["type", "hunter3"]);
  await becomes(() => [form.state().email, form.state().password], ["me", "hunter2hunter3"]);
  assertEquals((await desktop.json(["set-value", "Password", "hunter4"])).verified, false);
  await eventually(() => form.state().password === "hunter4");
  const seen = await mcp.ok("ui_tree") + await mcp.ok("read_text", { window: "Form" }) +
    JSON.stringify(desktop.auditLog());
  assert(!/hunter|guess|pasted|"Password" =/.test(seen), seen);
});

Deno.test("in a browser, an agent reaches neither a password field nor a checkout's button", async () => {
  await using screen = await startScreen();
  const heard: string[] = [];
  const url = serve(screen, (request) => {
    heard.push(new URL(request.url).search);
    // The page is slow to handle keys, as real ones are.
    return `<title>Sign in</title><label>User <input></label><label>Secret <input type=password oninput="fetch('?typed')"></label>
      <button onclick="document.title = 'Checkout'; this.onclick = () => fetch('?bought')">Next</button>
      <button aria-label="Go on" onclick="fetch('?ordered')">Place order</button>
      <script>onkeydown = ({ key }) => { for (const end = Date.now() + 80; key === "Tab" && Date.now() < end;); }</script>`;
  });
  await screen.ok(["launch", "--timeout", "60", "--", ...browserAt(screen, "chromium", url)]);
  const mcp = await startMcp(screen);
  await mcp.ok("click_element", { ref: "User", timeout: 60 });
  await mcp.fails(10, "type_text", { text: "me\tguess" });
  await mcp.ok("click_element", { ref: "User" });
  await mcp.fails(10, "batch", { steps: [{ tool: "press_key", key: "Tab" }, { tool: "type_text", text: "guess" }] });
  await mcp.fails(10, "click_element", { ref: "Go on" });
  await mcp.ok("click_element", { ref: "button:Next" });
  await mcp.ok("wait_for", { window: "Checkout" });
  assertStringIncludes(await mcp.fails(10, "click_element", { ref: "button:Next" }), "checkout");
  await mcp.fails(10, "press_key", { key: "Enter" });
  await screen.ok(["click-element", "button:Next"]);
  await becomes(() => heard.filter(Boolean), ["?bought"]);
});
