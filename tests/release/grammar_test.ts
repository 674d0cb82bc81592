// Words and values that the released build took, or refused, are understood in the same way. Needs no desktop.
import { assertEquals } from "@std/assert";
import { startMcp } from "../support/mcp.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertStillSays, checkAll, frozen } from "./frozen.ts";
import { parsedCall, parsedLine } from "./parsed.ts";

type Parsed = Awaited<ReturnType<typeof parsedCall>> & { json?: boolean };

const commands = frozen("commands");

/** An argument that came after the release may be logged with its default. */
function releasedPart(logged: Parsed["logged"]) {
  const command = commands.find(({ name }) => name === logged?.command);
  if (!logged || !command) return logged;
  const names = [...Object.keys(command.args), "timeout", "approved"];
  const args = Object.entries(logged.arguments).filter(([name]) => names.includes(name));
  return { ...logged, arguments: Object.fromEntries(args) };
}

function assertAsReleased(now: Parsed, released: Parsed) {
  if (released.error) assertStillSays(now.error, released.error);
  assertEquals([now.code, now.json], [released.code, released.json], now.error);
  assertEquals(releasedPart(now.logged), released.logged);
}

for (const [topic, lines] of Map.groupBy(frozen("command_lines"), (line) => line.topic)) {
  Deno.test(`the command line as released: ${topic}`, async () => {
    await checkAll(lines, ({ argv }) => JSON.stringify(argv), async (line) => {
      assertAsReleased(await parsedLine(line.argv, line.env), line);
    });
  });
}

Deno.test("tool calls and steps take values as loosely as released, and refuse in the same words", async () => {
  await using sandbox = new Sandbox();
  const mcp = await startMcp(sandbox, ["--tools", "all", "--allow-launch"]);
  await checkAll(frozen("tool_calls"), ({ tool, input }) => `${tool} ${JSON.stringify(input)}`, async (call) => {
    assertAsReleased(await parsedCall(sandbox, mcp, call.tool, call.input), call);
  }, 1);
});
