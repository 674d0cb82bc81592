import { assertEquals, assertStringIncludes } from "@std/assert";
import { findProgram } from "../../../backends/os/programs.ts";
import { serveCompositor } from "../../fixtures/stand_in_compositor.ts";
import { becomes, Sandbox } from "../../support/sandbox.ts";
import { startSway } from "../../support/sway.ts";
import { lookForTarget, openTargetPad } from "../contract/rig.ts";

/** Without its IPC socket, sway is any compositor with the foreign-toplevel protocol. */
async function startPlainCompositor() {
  const sway = await startSway();
  Deno.removeSync(sway.env.SWAYSOCK);
  return sway;
}

Deno.test("where windows have no boxes, keys are guarded, and clicks and pictures follow the rule for the unknown", async () => {
  await using desktop = await startPlainCompositor();
  const first = await openTargetPad(desktop, "First");
  const { red } = await lookForTarget(desktop);
  assertStringIncludes(String((await desktop.json(["click", red.x + 2, red.y + 3])).notes), "Not checked");
  await becomes(() => first.state().hits, [[2, 3]]);
  await desktop.fails(4, ["click", red.x, red.y, "--expect-title", "First"]);

  const second = await openTargetPad(desktop, "Second");
  await desktop.fails(4, ["type", "no", "--expect-title", "First"]);
  await desktop.ok(["type", "yes", "--window", "First"]);
  await desktop.fails(9, ["window", "move", "First", "--x", 5]);

  desktop.configure('[forbidden]\nwindows = ["second"]\n');
  await desktop.fails(10, ["click", red.x, red.y]);
  await desktop.fails(10, ["screenshot", "x.png"]);
  desktop.configure("");
  await becomes(() => [first.state().text, first.state().hits.length, second.state().text], ["yes", 1, ""]);
  await desktop.ok(["window", "close", "Second"]);
  assertEquals((await second.process.status).code, 0);
});

Deno.test("a paste does not follow the focus to another window", async () => {
  await using desktop = await startPlainCompositor();
  const other = await openTargetPad(desktop, "Other");
  const meant = await openTargetPad(desktop, "Meant");
  // The focus moves while the clipboard is being borrowed. An app whose process is not known gets an emoji by a paste.
  const moveFocus = `swaymsg -s ${desktop.own}/sway-ipc.*.sock '[title=Other] focus'`;
  Deno.chmodSync(desktop.write("bin/wl-copy", `#!/bin/sh\n${moveFocus}\nexec ${findProgram("wl-copy")} "$@"\n`), 0o755);
  await desktop.fails(3, ["type", "🐸", "--window", "Meant"], {
    env: { PATH: `${desktop.dir}/bin:${desktop.env.PATH}` },
  });
  await desktop.ok(["type", "next"]);
  await becomes(() => [meant.state().text, other.state().text], ["", "next"]);
});

Deno.test("the clipboard is put back only once an app that is behind has pasted", async () => {
  await using desktop = await startPlainCompositor();
  const pad = await openTargetPad(desktop, "Slow");
  await desktop.ok(["clipboard", "set", "private"]);
  const { pid } = pad.process;
  // The app is held up for a second from the chord on.
  const holdUp =
    `case "$*" in *0xff63*|*Insert*) kill -STOP ${pid}; (sleep 1; kill -CONT ${pid}) >/dev/null 2>&1 & esac`;
  Deno.chmodSync(desktop.write("bin/wtype", `#!/bin/sh\n${holdUp}\nexec ${findProgram("wtype")} "$@"\n`), 0o755);
  await desktop.ok(["type", "a🐸"], { env: { PATH: `${desktop.dir}/bin:${desktop.env.PATH}` } });
  await becomes(() => pad.state().text, "a🐸");
  assertEquals((await desktop.ok(["clipboard", "get"])).trim(), "private");
});

Deno.test("ydotool is used only when it is asked for, and a protocol is missing", async () => {
  await using sandbox = new Sandbox();
  serveCompositor(sandbox, []);
  Deno.chmodSync(
    sandbox.write("bin/ydotool", `#!/bin/sh\n[ "$1" = help ] || echo "$@" >>${sandbox.dir}/calls\n`),
    0o755,
  );
  sandbox.env.PATH = `${sandbox.dir}/bin:${sandbox.env.PATH}`;
  assertStringIncludes((await sandbox.fails(9, ["click", 30, 40])).message, "zwlr_virtual_pointer_manager_v1");
  sandbox.env.CCDESK_YDOTOOL = "1";
  await sandbox.ok(["click", 30, 40, "--button", "right"]);
  await sandbox.ok(["key", "ctrl+plus"]);
  await sandbox.fails(9, ["key", "ж"]);
  assertEquals(Deno.readTextFileSync(`${sandbox.dir}/calls`).trim().split("\n"), [
    "mousemove --absolute -x 30 -y 40",
    "mousemove --absolute -x 30 -y 40",
    "click 0x41",
    "click 0x81",
    "key 29:1 42:1 13:1 13:0 42:0 29:0",
  ]);
});
