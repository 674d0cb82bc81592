import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { startWitness, TITLE, TOOLKITS } from "../../support/widgets.ts";
import { PATIENCE } from "../tasks/task.ts";

/** The signal that only a person's input fires, or the one that an app would listen to. */
const SIGNALS = {
  gtk: { text: "changed", choice: "changed", number: "value-changed", enter: "activate" },
  qt: { text: "textEdited", choice: "activated", number: "valueChanged", enter: "returnPressed" },
  page: { text: "input", choice: "change", number: "input", enter: "Enter" },
};

for (const toolkit of TOOLKITS.filter((each) => each !== "swing")) {
  Deno.test(`values and typing in ${toolkit}`, async (t) => {
    await using screen = await startScreen();
    const signals = await startWitness(screen, toolkit);
    const family = toolkit.match(/^(gtk|qt)/)?.[0] ?? "page";
    const signal = SIGNALS[family];
    const inWindow = (...args: string[]) => [...args, "--window", TITLE];
    const set = (name: string, text: string) => screen.json(inWindow(PATIENCE, "set-value", name, text));
    const last = (widget: string, name: string) =>
      signals().findLast((each) => each.widget === widget && each.signal === name)?.value;
    const hears = (widget: string, name: string, value: unknown) => becomes(() => last(widget, name), value);
    await screen.ok(inWindow(PATIENCE, "expect", "--element", "button:Done"));

    await t.step("the app hears a text, and the next key goes to its field", async () => {
      await set("Count", "42");
      await hears("Count", signal.number, 42);
      assertEquals((await set("Name", "Zoë K")).outcome, "confirmed");
      await hears("Name", signal.text, "Zoë K");
      await screen.ok(["type", "ing", "--submit"]);
      await hears("Name", signal.enter, "Zoë King");
    });

    await t.step("it hears a choice and a number", async () => {
      if (toolkit !== "gtk4") {
        for (const [name, choice] of [["Colour", "Blue"], ["Item", "Item 140"]]) {
          await set(name, choice);
          await hears(name, signal.choice, choice);
        }
      }
      await set("Level", "37");
      await hears("Level", family === "gtk" ? "change-value" : signal.number, 37);
      if (toolkit === "gtk4") {
        await set("Notes", "one é\ntwo");
        await hears("Notes", signal.text, "one é\ntwo");
        await hears("Edits", "undoable", true);
      }
      if (family === "page") {
        await set("Gain", "35");
        await hears("Gain", "state", 35);
        await screen.fails(17, inWindow("set-value", "Colour", "Gold"));
        assert(!signals().some(({ value }) => value === "Gold"), "A disabled choice was made");
      } else if (toolkit !== "gtk4") {
        await set("Fruit", "Pear");
        await hears("Fruit", signal.choice, "Pear");
      }
    });

    await t.step("a value that fails is set back, and leaves nothing open", async () => {
      const { value, restored } = await screen.fails(17, inWindow("set-value", "Code", "123456"));
      assertEquals([value, restored], ["1234", true]);
      await hears("Code", signal.text, "7");
      await screen.fails(17, inWindow("set-value", "Colour", "Mauve"));
      await set("City", "Par");
      await set("Name", "After");
      await hears("Name", signal.text, "After");
      assertEquals(last("City", signal.enter), undefined);
    });

    await t.step("type reads the field back", async () => {
      await screen.ok(inWindow(PATIENCE, "focus", "Name"));
      const whole = await screen.json(["type", "Ada of 👩‍💻", "--replace"]);
      assertEquals([whole.verified, whole.holds, whole.outcome], [true, "Ada of 👩‍💻", "confirmed"]);
      await screen.ok(["key", "Home"]);
      assertEquals((await screen.json(["type", "Lady "])).holds, "Lady Ada of 👩‍💻");
      await hears("Name", signal.text, "Lady Ada of 👩‍💻");

      await screen.ok(inWindow(PATIENCE, "focus", "Code"));
      assertMatch(await screen.ok(["type", "123456", "--replace"]), /\nNot verified: the field holds "1234"/);
      const cut = await screen.fails(17, ["type", "987654", "--replace", "--verify", "--submit"]);
      assertEquals([cut.verified, cut.holds], [false, "9876"]);
      assertStringIncludes(cut.message, "not submitted");
      await hears("Code", signal.text, "9876");
      assertEquals(last("Code", signal.enter), undefined);
    });

    await t.step("and never shows a secret", async () => {
      const secret = await screen.run(["--json", "type", "--secret", "--replace"], { stdin: "hunter2" });
      await hears("Code", signal.text, "hunt");
      assertEquals([JSON.parse(secret.stdout).verified, /hunt/.test(secret.stdout + secret.stderr)], [false, false]);
      await screen.ok(inWindow(PATIENCE, "focus", "Password"));
      const hidden = await screen.json(["type", "two words"]);
      await hears("Password", signal.text, "two words");
      assertEquals(hidden.holds, undefined);
    });
  });
}
