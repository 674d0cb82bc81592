import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { assertNothingHeld } from "../../fixtures/keyboard.ts";
import { playPerson } from "../../fixtures/person.ts";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, CCDESK, eventually, PYTHON } from "../../support/sandbox.ts";
import { assertUntouched } from "./routes.ts";

Deno.test("an agent waits for a person to pause, and gives up on one who does not", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  await using person = await playPerson(desktop.env);
  {
    await using _busy = await person.keepBusy();
    const refusal = await desktop.fails(12, ["--agent", "ann", "type", "a"]);
    assert(refusal.yielded_ms >= 14_000);
    await assertUntouched(desktop, form);
    await desktop.ok(["type", "b"]);
    await desktop.ok(["--agent", "ann", "type", "c", "--force"]);
  }
  await person.nudge();
  assert((await desktop.json(["type", "d", "--yield-ms", "3000"])).yielded_ms > 0);
  assertEquals((await desktop.json(["--agent", "bob", "type", "e"])).yielded_ms, 0);
  await becomes(() => form.state().name, "bcde");
});

Deno.test("input that is under way stops, lets go, and says how much was sent", async (t) => {
  await using desktop = await startDesktop();
  const other = await startForm(desktop, { title: "Other", at: "700,80" });
  const form = await startForm(desktop);
  await using person = await playPerson(desktop.env);
  const retitle = (title: string) => desktop.witness(["xdotool", "set_window", "--name", title, form.state().id]);
  const interruptions: [string, number, string[], () => Promise<unknown>][] = [
    ["for a person", 12, ["--yield-ms", "50"], () => person.nudge()],
    ["for a new title", 4, ["--expect-title", "Form"], () => retitle("Another tab")],
    [
      "when another window takes the focus",
      3,
      [],
      () => desktop.witness(["xdotool", "windowactivate", other.state().id]),
    ],
    ["for STOP", 13, [], () => desktop.ok(["stop"])],
  ];
  for (const [name, code, flags, interrupt] of interruptions) {
    await t.step(name, async () => {
      await retitle("Form");
      await desktop.ok(["set-value", "Name", "", "--window", "Form"]);
      await desktop.ok(["activate", "Form"]);
      const typing = desktop.start(["--json", "type", "x".repeat(3000), "--delay-ms", "10", ...flags]);
      await eventually(() => form.state().name.length > 3);
      await interrupt();
      const ran = await typing.done;
      const { sent, error } = JSON.parse(ran.stdout);
      assertEquals(ran.code, code, error.message);
      await becomes(
        () => form.state().name.length + other.state().name.length,
        sent + (code === 13 ? other.state().name.length : 0),
      );
      assert(sent < 3000 && other.state().name.length <= 1);
      await assertNothingHeld(desktop);
    });
  }

  await t.step("a held key and a drag end for STOP too", async () => {
    for (
      const words of [["key", "shift+F9", "--hold-ms", "50000"], [
        "drag",
        ...form.middleOf("Email"),
        600,
        600,
        "--duration-ms",
        "50000",
      ]]
    ) {
      await desktop.ok(["resume"]);
      const { keys, clicks } = form.state();
      const holding = desktop.start(words);
      await eventually(() => form.state().keys.length + form.state().clicks.length > keys.length + clicks.length);
      await desktop.ok(["stop"]);
      assertEquals((await holding.done).code, 13);
      await assertNothingHeld(desktop);
    }
  });

  await t.step("a person's STOP is lifted only by answering on a terminal", async () => {
    await desktop.ok(["stop", "--user"]);
    await desktop.fails(13, ["resume"], { stdin: "yes\n" });
    const atTerminal = (answer: string) => {
      const script = `import os, pty, re, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
seen = ""
while not (code := re.search(r"type (\\d+) ", seen)): seen += os.read(terminal, 999).decode()
os.write(terminal, (${answer} + "\\n").encode())
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;
      return desktop.exec([PYTHON, "-c", script, CCDESK, "resume"]);
    };
    assertEquals((await atTerminal('"yes"')).code, 13);
    assertStringIncludes(await desktop.ok(["status"]), "STOP: on, set by a person");
    assertEquals((await atTerminal("code[1]")).code, 0);
    assertEquals((await desktop.json(["status"])).stopped, false);
  });

  await t.step("STOP is set and obeyed where no file can grow", async () => {
    assertEquals((await desktop.exec(["sh", "-c", 'trap "" XFSZ; ulimit -f 0; exec "$0" stop', CCDESK])).code, 0);
    await desktop.fails(13, ["key", "a"]);
    await desktop.ok(["resume"]);
    const unlogged = await desktop.exec(["sh", "-c", 'trap "" XFSZ; ulimit -f 0; exec "$0" key a', CCDESK]);
    assertEquals(unlogged.code, 10, unlogged.stderr);
    assertStringIncludes(unlogged.stderr, "audit log");
  });

  await t.step("a call that is killed while it types is in the log all the same", async () => {
    await desktop.ok(["set-value", "Name", "", "--window", "Form"]);
    await desktop.ok(["focus", "Name"]);
    const typing = desktop.start(["type", "y".repeat(3000), "--delay-ms", "10"]);
    await eventually(() => form.state().name.length > 3);
    typing.kill("SIGKILL");
    await typing.done;
    const { entries: [last] } = await desktop.json(["log", "--lines", "1"]);
    assertEquals([last.command, last.outcome, last.arguments.text], ["type", "error", { length: 3000 }]);
    await desktop.ok(["key", "F9"]);
  });
});
