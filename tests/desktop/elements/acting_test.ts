import { assert, assertEquals, assertMatch } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("zenity's fields, which have no names and come in reverse order, get the right values", async () => {
  await using screen = await startScreen();
  const zenity = screen.spawn(["zenity", "--forms", "--title=Signup", "--add-entry=Name", "--add-entry=E-mail:"]);
  await screen.ok([PATIENCE, "set-value", "Name", "Zoë", "--window", "Signup"]);
  await screen.ok([PATIENCE, "set-value", "e-mail", "-"], { stdin: "\ufeffzoe@example.org\r\n" });
  await screen.ok([PATIENCE, "click-element", "button:OK"]);
  await becomes(zenity.output, "Zoë|zoe@example.org\n");
});

Deno.test("acting on a GTK 3 form", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { buttons: ["Twice", "Twice", "Don't Save"] });
  const json = (...args: string[]) => desktop.json([PATIENCE, ...args]);
  const briefly = "--timeout=1";

  await t.step("a modal dialog opened by one call takes typing from the next, and blocks its owner", async () => {
    for (const [answer, ...how] of [["plain"], ["by action", "--action", "click"]]) {
      await json("click-element", "Ask", ...how);
      await json("focus", "Answer", "--window", "Question");
      assertMatch(
        (await desktop.fails(3, [briefly, "set-value", "Name", "x", "--window", "Form"])).message,
        /Question/,
      );
      await json("type", "--submit", answer);
      await becomes(() => [form.state().answer, form.state().name, form.state().active], [answer, "", true]);
    }
  });

  await t.step("a name that is missing, partial or not unique presses nothing", async () => {
    const before = form.state().pressed;
    assertMatch((await desktop.fails(6, [briefly, "click-element", "Submti"])).message, /Nearest: button "Submit"/);
    await desktop.fails(6, [briefly, "click-element", "Save"]);
    await desktop.fails(6, [briefly, "click-element", "Twice", "--nth", "3"]);
    await desktop.fails(6, [briefly, "set-value", "Submit", "text"]);
    await desktop.fails(1, ["click-element", ""]);
    await desktop.fails(8, ["click-element", "e999999"]);
    assertEquals((await desktop.fails(6, [PATIENCE, "click-element", "Submit", "--action", "fly"])).actions, ["click"]);
    const { matches } = await desktop.fails(5, [briefly, "click-element", "Twice"]);
    assertEquals(form.state().pressed, before);
    assertEquals((await json("click-element", "Twice", "--nth", "2")).element.ref, matches[1].ref);
    await becomes(() => form.state().pressed, [...before, "Twice"]);
  });

  await t.step("a name waits for its element, and a ref whose element was renamed is stale", async () => {
    const { ref } = (await json("tree", "--query", "Not sent")).elements[0];
    const waiting = desktop.start([PATIENCE, "click-element", "Done later"]);
    await json("click-element", "Later");
    assertEquals((await waiting.done).code, 0);
    assertMatch((await desktop.fails(8, [PATIENCE, "click-element", ref])).message, /changed into label "Done later"/);
  });

  await t.step("set-value refuses what a field cannot hold, and leaves it as it was", async () => {
    await json("set-value", "Name", "kept");
    assertEquals((await desktop.fails(17, [PATIENCE, "set-value", "Name", "two\nlines"])).value, "kept");
    await desktop.fails(1, ["set-value", "Name", "-"], { stdin: "a\0b" });
    await desktop.fails(1, [PATIENCE, "set-value", "I accept the terms", "maybe"]);
    assertEquals([form.state().name, form.state().terms], ["kept", false]);
  });

  await t.step("a password goes in, and is neither read back nor logged", async () => {
    const result = await json("set-value", "Password", "hunter2");
    await becomes(() => form.state().password, "hunter2");
    assertEquals(result.verified, false);
    assert(!JSON.stringify([result, await json("tree"), desktop.auditLog()]).includes("hunter2"));
  });

  await t.step("a covered button is pressed, and what covers it gets nothing", async () => {
    const cover = await startForm(desktop, { title: "Cover", at: "90,80", buttons: ["1", "2", "3", "4"] });
    await desktop.witness(["wmctrl", "-r", "Cover", "-b", "add,above"]);
    await eventually(async () => /ABOVE/.test(await desktop.witness(["xprop", "-id", cover.state().id])));
    assertEquals((await json("click-element", "I accept the terms", "--window", "title:Form")).route, "key");
    assertEquals((await json("click-element", "Submit", "--window", "title:Form")).activated, true);
    await becomes(() => form.state().submitted?.terms, true);
    await desktop.fails(3, [PATIENCE, "click-element", "Submit", "--button", "right", "--window", "title:Form"]);
    assertEquals([cover.state().clicks, cover.state().keys], [[], []]);
  });

  await t.step("a ref whose window has closed is stale", async () => {
    const { ref } = (await json("tree", "title:Form")).elements[0];
    await form.process.stop();
    await becomes(async () => (await json("windows")).windows.length, 1);
    await desktop.fails(8, ["set-value", ref, "lost"]);
  });
});
