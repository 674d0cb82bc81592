// What an agent may do to private screens and to the person's set-up, judged by what is left on the machine.
import { assert, assertEquals } from "@std/assert";
import { exists, listFolder } from "../../../backends/os/files.ts";
import { placeHold } from "../../../safety/person/holds.ts";
import { startScreen } from "../../support/desktop.ts";
import { writeProgram } from "../../support/files.ts";
import { startMcp } from "../../support/mcp.ts";
import { useEnvironment } from "../../support/stand_in.ts";

Deno.test("an agent neither runs a program nor ends a screen round the guards, and a script still does", async () => {
  await using screen = await startScreen();
  useEnvironment(screen);
  const ran = `${screen.dir}/ran`;
  writeProgram(screen, "bin/marker", `touch ${ran}`);
  const program = `${screen.dir}/bin/marker`;
  const refused = (code, ...words) => screen.fails(code, ["--agent", "ann", ...words]);
  const startedAt = async () => (await screen.json(["screen", "list"])).screens.map((each) => each.started_at);
  const before = await startedAt();
  assert(before[0]);
  const mcp = await startMcp(screen, ["--tools", "+manage_screen"]);
  const allRefused = async (code) => {
    await refused(code, "screen", "run", "test", "--", program);
    for (const words of [["stop"], ["stop", "--all"], ["restart"]]) await refused(code, "screen", ...words);
    for (const action of ["stop", "restart"]) await mcp.fails(code, "manage_screen", { action });
  };

  for (const config of ['[forbidden]\napps = ["marker"]', '[allow]\nlaunch = ["xterm"]']) {
    screen.configure(config);
    await refused(10, "screen", "run", "test", "--", "sh", "-c", program);
    await refused(10, "screen", "start", "other", "--wm", program);
  }
  screen.configure("");
  await refused(10, "screen", "restart", "--share-home");
  await refused(10, "screen", "start", "other", "--pass-env", "SSH_AUTH_SOCK");
  await refused(10, "screen", "watch");
  for (const words of [["install", "--client", "cursor"], ["a11y", "enable"]]) await refused(10, ...words);
  {
    using _person = placeHold({ kind: "take-over", screen: "test" });
    await allRefused(12);
  }
  await screen.ok(["stop"]);
  await allRefused(13);
  assertEquals([exists(ran), await startedAt(), listFolder(screen.env.HOME)], [false, before, []]);

  await screen.ok(["screen", "run", "test", "--", program]);
  await screen.ok(["screen", "stop"]);
  assertEquals([exists(ran), await startedAt()], [true, []]);
});
