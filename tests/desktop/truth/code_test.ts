import { assertEquals, assertStringIncludes } from "@std/assert";
import { browserCommand } from "../../fixtures/pads.ts";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`a page in ${browser} that moves the focus`, async (t) => {
    await using screen = await startScreen();
    await screen.ok([
      PATIENCE,
      "launch",
      "--",
      ...browserCommand(screen, browser),
      `file://${FIXTURES}/code_page.html`,
    ]);
    const title = async () =>
      (await screen.witness(["xdotool", "getactivewindow", "getwindowname"])).split(/ [-—] /)[0];

    await t.step("a code runs on through its boxes, and the answer says where it went", async () => {
      await screen.ok([PATIENCE, "focus", "Digit 1"]);
      const { verified, focus_moved } = await screen.json(["--agent", "ada", "type", "2468", "--verify"]);
      await becomes(title, "Code 2-4-6-8");
      assertEquals([verified, focus_moved.at(-1).name], [true, "Digit 4"]);
    });

    await t.step("an agent's Enter does not reach the Pay that a full field has put forward", async () => {
      await screen.ok([PATIENCE, "focus", "PIN"]);
      const { message, sent } = await screen.fails(10, ["--agent", "ada", "type", "123456\n"]);
      assertStringIncludes(message, '"Pay"');
      await screen.ok([PATIENCE, "set-value", "Digit 4", "9"]);
      await becomes(title, "Code 2-4-6-9");
      assertEquals(sent, 6);
    });

    await t.step("nor the Pay that follows a code, on a page that is slow to pass the focus on", async () => {
      await screen.ok([PATIENCE, "focus", "Slow 1"]);
      const { message } = await screen.fails(10, ["--agent", "ada", "type", "1357\n"]);
      assertStringIncludes(message, '"Pay"');
      await screen.ok([PATIENCE, "set-value", "Digit 4", "7"]);
      await becomes(title, "Code 2-4-6-7");
    });

    await t.step("a code that is too long says what its boxes took", async () => {
      for (const digit of [4, 3, 2, 1]) await screen.ok([PATIENCE, "set-value", `Digit ${digit}`, ""]);
      await screen.ok([PATIENCE, "focus", "Digit 1"]);
      const { holds } = await screen.fails(17, ["type", "135799", "--verify"]);
      await becomes(title, "Code 1-3-5-7");
      assertEquals(holds, "1357");
    });

    await t.step("emptying a box that hands the focus on leaves the next one alone", async () => {
      await screen.ok([PATIENCE, "focus", "Digit 2"]);
      await screen.ok(["type", "--replace", ""]);
      await screen.ok([PATIENCE, "set-value", "Digit 4", "0"]);
      await becomes(title, "Code 1--5-0");
    });

    await t.step("a check box that goes without being ticked is not said to have taken its press", async () => {
      const { outcome, notes } = await screen.json([PATIENCE, "click-element", "check box:Remember me"]);
      assertEquals(outcome, "sent");
      assertStringIncludes(notes.join(), "may have missed the press");
    });
  });
}
