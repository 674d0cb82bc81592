import { assert, assertEquals, assertMatch } from "@std/assert";
import { decode } from "fast-png";
import { exists } from "../../../backends/os/files.ts";
import { startScreen } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, CCDESK, eventually } from "../../support/sandbox.ts";

Deno.test("expect by an expression, a count and a picture, and events", async (test) => {
  await using screen = await startScreen();
  const form = await startForm(screen);
  const never = (...args: (string | number)[]) => screen.fails(7, ["expect", ...args, "--timeout", 0]);
  await screen.ok(["set-value", "Name", "Order 4711"]);

  await test.step("--matches and --count", async () => {
    await screen.ok(["expect", "--element", "Name", "--matches", "^order \\d{4}$"]);
    assertMatch((await never("--element", "Name", "--matches", "^\\d")).message, /holds "Order 4711"/);
    await screen.ok(["expect", "--matches", "^Not s.nt$"]);
    await screen.fails(1, ["expect", "--matches", "("]);
    await screen.fails(10, ["expect", "--element", "Password", "--matches", "."]);
    await screen.ok(["expect", "--element", "text field:", "--count", 2]);
    await screen.ok(["expect", "--element", "Nothing", "--count", 0]);
    assertEquals((await never("--element", "text field:", "--count", 3)).count, 2);
    await screen.ok(["expect", "--window", "Form", "--count", 1]);
  });

  await test.step("a mistake in a role or a container does not make an element gone", async () => {
    assertMatch((await never("--element", "buton:Submit", "--gone")).message, /"button:Submit" is there/);
    await never("--element", "buton:", "--count", 0);
    assertMatch((await never("--element", "Submit", "--within", "Nowhere", "--gone")).message, /no "Nowhere"/);
    await screen.ok(["expect", "--element", "Nothing", "--within", "Nowhere", "--gone"]);
    await screen.ok(["expect", "--element", "tabs:3", "--gone"]);
    await screen.ok(["expect", "--element", "Submit", "--window", "Nowhere", "--gone"]);
  });

  await test.step("--picture leaves out the caret, and no letter", async () => {
    const picture = ["--window", "Form", "--picture", "shots/form.png"];
    await screen.fails(6, ["expect", ...picture]);
    await screen.ok(["expect", ...picture, "--update"]);
    for (const key of ["Home", "Right"]) {
      await screen.ok(["key", key]);
      await screen.ok(["expect", ...picture]);
    }
    await screen.ok(["set-value", "Name", "Order 4711l"]);
    // Long enough for the caret to blink off, which leaves only the l.
    const { diff, actual } = await screen.fails(7, ["expect", ...picture, "--timeout", 2]);
    const { data, channels } = decode(Deno.readFileSync(diff));
    assert(exists(actual) && data.some((red, at) => at % channels === 0 && red === 255 && data[at + 1] === 0));
    await screen.ok(["expect", ...picture, "--tolerance", 1]);
    assert(!exists(diff));
    await (await startMcp(screen)).fails(1, "wait_for", { window: "Form", picture: "shots/form.png" });
  });

  await test.step("events tell what happens, but for passwords and forbidden windows", async () => {
    screen.configure('[forbidden]\nwindows = ["Bank"]');
    const stream = screen.spawn([CCDESK, "events", "--screen", "test"]);
    const events = () => stream.output().split("\n").slice(0, -1).map((line) => JSON.parse(line));
    const has = (kind: string, text: string) =>
      eventually(() => events().some((each) => each.kind === kind && JSON.stringify(each).includes(text)));
    await has("ready", "time");
    await screen.ok(["set-value", "Password", "hunter2"]);
    await has("focus", "Password");
    await screen.ok(["set-value", "Email", "zoe@example.org"]);
    await has("value", "zoe@example.org");
    await screen.ok(["click-element", "I accept the terms"]);
    await has("state", "checked");
    await screen.ok(["click-element", "Submit"]);
    await has("text", "Not sent");
    await screen.witness(["notify-send", "Built", "All well"]);
    await has("notification", "Built: All well");
    await startForm(screen, { title: "Bank" });
    await form.process.stop();
    await becomes(
      () => events().filter(({ kind }) => kind === "window").map(({ change, window }) => `${change} ${window.title}`),
      ["closed Form"],
    );
    assert(!/hunter|Bank/.test(stream.output()));
  });
});
