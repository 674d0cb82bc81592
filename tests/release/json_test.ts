// The released JSON fields and exit codes of the calls that need no desktop.
import { assertEquals } from "@std/assert";
import { CCDESK, eventually, kill, Sandbox } from "../support/sandbox.ts";
import { assertAnswersAsReleased } from "./answers.ts";
import { callWithoutDesktop, NOT_CALLED } from "./calls.ts";
import { frozen } from "./frozen.ts";

Deno.test("each released command has a frozen answer, or a reason why it has none", () => {
  const answered = frozen("answers").filter(({ error }) => !error).map(({ call }) => `${call.replaceAll("|", " ")} `);
  const names: string[] = frozen("commands").map(({ name }) => name);
  assertEquals(
    names.filter((name) => !answered.some((call) => call.startsWith(`${name} `))).sort(),
    Object.keys(NOT_CALLED).sort(),
  );
});

Deno.test("calls without a desktop answer with their released fields", async () => {
  await using sandbox = new Sandbox();
  await assertAnswersAsReleased("no desktop", (see) => callWithoutDesktop(sandbox, see));
});

Deno.test("a signal ends a call with its released exit code", async () => {
  await using sandbox = new Sandbox();
  await sandbox.ok(["version"]);
  for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 143]] as const) {
    const follower = sandbox.spawn([CCDESK, "log", "--follow"]);
    await eventually(() => follower.output().includes("version"));
    kill(follower.pid, signal);
    const { code: codeNow, signal: killedBy } = await follower.status;
    assertEquals([codeNow, killedBy], [code, null], signal);
  }
});
