import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { writeProgram } from "../support/files.ts";
import { startForm } from "../support/form.ts";
import { eventually, Sandbox } from "../support/sandbox.ts";

async function doctor(sandbox: Sandbox, env = {}) {
  const { code, stdout } = await sandbox.run(["doctor", "--json"], { env });
  const { backend, checks } = JSON.parse(stdout);
  const failing = checks.filter(({ ok }) => !ok).map(({ name }) => name);
  return { code, backend, failing, ...Object.fromEntries(checks.map((check) => [check.name, check])) };
}

Deno.test("doctor describes a working desktop as it is, and sends it no input", async () => {
  await using desktop = await startDesktop({ size: "1000x600" });
  const form = await startForm(desktop);
  await desktop.witness(["setxkbmap", "de"]);
  await desktop.witness(["xrandr", "--setmonitor", "Left", "500/130x600/160+0+0", "none"]);
  desktop.configure('[forbidden]\nwindows = ["Bank"]\n');
  const found = await eventually(async () => {
    const report = await doctor(desktop);
    return report.trees.detail.includes("form") && report;
  });
  assertEquals([found.code, found.backend, found.failing], [0, "x11", []]);
  assertStringIncludes(found.keyboard.detail, "German");
  assertStringIncludes(found.monitors.detail, "Left 0,0 500x600 scale 1");
  assertMatch(found.ocr.detail, /eng.*tur/);
  assertStringIncludes(found.policy.detail, "Bank");
  assertEquals([form.state().keys, form.state().clicks], [[], []]);
});

Deno.test("doctor lists a private screen, and exits 9 for one that is not running", async () => {
  await using screen = await startScreen();
  const found = await doctor(screen);
  assertEquals([found.code, found.failing], [0, []]);
  assertEquals(found["running screens"].detail, `test (${screen.appEnv.DISPLAY})`);
  const missing = await doctor(screen, { CCDESK_SCREEN: "other" });
  assertEquals([missing.code, missing.failing], [9, ["desktop"]]);
});

Deno.test("a display that takes no input is exit 9", async () => {
  await using desktop = await startDesktop({ xvfbArgs: ["-extension", "XTEST"] });
  const found = await doctor(desktop);
  assertEquals([found.code, found.failing], [9, ["pointer", "keyboard"]]);
});

Deno.test("with no desktop it exits 9 only when no private screen could start, and gives the install line", async () => {
  await using sandbox = new Sandbox();
  const able = await doctor(sandbox);
  assertEquals([able.code, able.backend, able.failing], [0, null, ["desktop"]]);
  writeProgram(sandbox, "bin/dnf", "exit 1");
  const bare = await doctor(sandbox, { PATH: `${sandbox.dir}/bin` });
  assertEquals([bare.code, bare.failing], [9, ["desktop", "private screens", "ocr"]]);
  assertStringIncludes(bare["private screens"].fix, "sudo dnf install xorg-x11-server-Xvfb openbox");
});

Deno.test("a broken config, a missing language and STOP are each named", async () => {
  await using sandbox = new Sandbox();
  await sandbox.ok(["stop"]);
  sandbox.configure('[ocr]\nlang = "eng+zzz"\n');
  const found = await doctor(sandbox);
  assertEquals(found.failing, ["desktop", "ocr", "stop"]);
  assertStringIncludes(found.ocr.fix, "zzz");
  sandbox.configure("[forbiden]\n");
  const broken = await doctor(sandbox);
  assertEquals([broken.code, broken.policy.ok], [9, false]);
});
