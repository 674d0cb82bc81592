import { assertEquals, assertMatch } from "@std/assert";
import { startDesktop } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { CCDESK } from "../support/sandbox.ts";

/** Far less than the endless input would need, were it read before it is refused. */
const MEMORY_CAP = "--data=1500000000";

Deno.test("each limit is a refusal that names it, also under a memory cap", async () => {
  await using sandbox = await startDesktop({ wm: "none" });
  const endless = sandbox.write("endless", "");
  Deno.truncateSync(endless, 2 ** 33);
  const limits: [string, RegExp][] = [
    ["yes | ccdesk type", /limit/],
    ["ccdesk type $(printf %0100001d 0)", /100,?000/],
    ["yes | ccdesk clipboard set", /16 MiB/],
    ["yes | ccdesk batch -", /1 MiB/],
    [`ccdesk flow run ${endless}`, /1 MiB/],
    ["ccdesk click 1 1 --count 11", /to 10\b/],
    ["ccdesk scroll 1 1 --dy 1001", /1,?000/],
    ["ccdesk screen start big --size 16385x100", /16,?384/],
    ["ccdesk table --range A1:CV101", /10,?000/],
    [`ccdesk screen start ${"a".repeat(33)}`, /1 to 32/],
    [`ccdesk --agent ${"a".repeat(33)} windows`, /1 to 32/],
  ];
  for (const [line, named] of limits) {
    const { code, stderr } = await sandbox.exec([
      "sh",
      "-c",
      `ccdesk() { prlimit ${MEMORY_CAP} "$0" "$@"; }; ${line}`,
      CCDESK,
    ]);
    assertEquals(code, 1, `${line}: ${stderr}`);
    assertMatch(stderr, named);
  }
  assertMatch(await (await startMcp(sandbox)).fails(1, "wait", { seconds: 301 }), /300/);
  Deno.mkdirSync(`${sandbox.dir}/config`);
  Deno.renameSync(endless, `${sandbox.dir}/config/config.toml`);
  assertMatch(await sandbox.ok(["status"]), /broken.*1 MiB/);
});
