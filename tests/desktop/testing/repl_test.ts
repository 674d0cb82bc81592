import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { dirname } from "@std/path/posix";
import { startScreen } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, CCDESK } from "../../support/sandbox.ts";

Deno.test("repl", async (test) => {
  await using screen = await startScreen();
  const form = await startForm(screen, { buttons: ["Pay now"] });
  const repl = (stdin: string, ...flags: string[]) => screen.run(["repl", ...flags], { stdin });

  await test.step("a script as people save it, with quotes, comments, steps and no expansion", async () => {
    const lines = [
      "#!/usr/bin/env -S ccdesk repl",
      "",
      "set-value Name '$HOME # `x`' # who",
      '{"tool": "set_value", "ref": "Email", "text": "-"}',
      "ccdesk key shift --down",
    ];
    const script = screen.write("fill", lines.join("\n"));
    Deno.chmodSync(script, 0o700);
    await screen.witness([script], { env: { PATH: `${dirname(CCDESK)}:${screen.env.PATH}`, CCDESK_SCREEN: "test" } });
    await becomes(() => [form.state().name, form.state().email, form.state().held], ["$HOME # `x`", "-", []]);
    assertEquals((await repl("\ufeffset-value Name a\r\nset-value Name b\r\n")).code, 0);
    await becomes(() => form.state().name, "b");
  });

  await test.step("it stops at the first failure, with its code and its line, unless told to go on", async () => {
    const lines = "set-value Name c\n\nclick-element Nothing --timeout 0\nset-value Name d\n";
    const stopped = await repl(lines);
    assertEquals([stopped.code, form.state().name], [6, "c"]);
    assertMatch(stopped.stderr, /^ccdesk: line 3: No element/);
    const going = await repl(`${lines}type 'open\n`, "--keep-going", "--json");
    const answers = going.stdout.trim().split("\n").map((line) => JSON.parse(line));
    assertEquals([going.code, answers.map(({ error, line }) => error && [error.code, line])], [6, [
      undefined,
      [6, 3],
      undefined,
      [1, 5],
    ]]);
    await becomes(() => form.state().name, "d");
  });

  await test.step("neither an expectation with no value nor a line that is never ended passes", async () => {
    const blank = await repl('{"tool": "wait_for", "element": "Name", "value": null}\n');
    assertEquals([blank.code, (await repl("# first\rshell false\r")).code], [1, 1]);
    assertMatch(blank.stderr, /value has no value/);
  });

  await test.step("it answers at once, and holds the seat only during a command", async () => {
    const options = { args: ["repl"], env: screen.env, clearEnv: true, stdin: "piped", stdout: "piped" } as const;
    const child = new Deno.Command(CCDESK, options).spawn();
    const [stdin, stdout] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()];
    await stdin.write(new TextEncoder().encode("set-value Name e\n"));
    assertStringIncludes((await stdout.read()).value!, '= "e"');
    await screen.ok(["set-value", "Name", "f", "--timeout", 5]);
    await stdin.close();
    assertEquals((await child.status).code, 0);
    await stdout.cancel();
  });

  await test.step("a secret comes from the environment, and is in no answer or log", async () => {
    const ran = await screen.run(["repl"], {
      stdin: "set-value Password --secret-env PW\nset-value Name --secret-env=PW\nread\n",
      env: { PW: "hunter 2" },
    });
    await becomes(() => [ran.code, form.state().password], [0, "hunter 2"]);
    assert(!/hunter/.test(ran.stdout + ran.stderr + JSON.stringify(screen.auditLog())), ran.stdout);
    assertEquals((await repl("type --secret-env UNSET")).code, 1);
  });

  await test.step("no line gets an agent or a read-only repl out of its guards", async () => {
    for (const line of ["click-element 'Pay now'", "click-element 'Pay now' --approved"]) {
      assertEquals((await repl(line, "--agent", "a")).code, 10);
    }
    assertEquals((await repl("click-element 'Pay now' --no-read-only", "--read-only")).code, 10);
    assertEquals((await repl("click 1 1 --agent b", "--agent", "a")).code, 1);
    assertEquals(form.state().pressed, []);
  });
});
