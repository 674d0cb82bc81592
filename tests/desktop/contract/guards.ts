import { assert, assertEquals } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { startForm } from "../../support/form.ts";
import { activeWindow, closing, look, lookForTarget, openTargetPad, type Rig } from "./rig.ts";

export async function rightWindow({ desktop }: Rig) {
  await using mine = await openTargetPad(desktop, "Mine");
  const agent = ["--agent", "contract", "--yield-ms", "0"];
  await desktop.ok(["activate", "Mine", ...agent]);
  await using other = await openTargetPad(desktop, "Other");
  await desktop.fails(3, ["type", "pinned", ...agent]);
  await desktop.fails(4, ["type", "locked", "--expect-title", "Mine"]);
  await desktop.ok(["type", "named", "--window", "Mine"]);
  await becomes(() => [mine.state().text, other.state().text], ["named", ""]);
}

export async function forbidden({ desktop }: Rig) {
  await using vault = await openTargetPad(desktop, "Vault");
  const { x, y } = centre((await lookForTarget(desktop)).red);
  {
    using config = new DisposableStack();
    config.defer(() => desktop.configure(""));
    desktop.configure('[forbidden]\nwindows = ["vault"]\n');
    await desktop.fails(10, ["click", x, y]);
    await desktop.fails(10, ["type", "secret"]);
    await desktop.fails(10, ["tree", vault.window.id]);
    const picture = await look(desktop);
    assertEquals([picture.red, picture.colourAt(x - 30, y)], [undefined, [0, 0, 0]]);
  }
  await desktop.ok(["type", "open"]);
  await becomes(() => [vault.state().text, vault.state().hits], ["open", []]);
}

export async function agentGuards({ desktop }: Rig) {
  const form = await startForm(desktop, { buttons: ["Pay now"] });
  await using _form = closing(desktop, form.process);
  const agent = [
    "--agent",
    "guarded",
    "--yield-ms",
    "0",
    "--no-changes",
    "--window",
    (await activeWindow(desktop, "Form")).id,
  ];
  await desktop.fails(10, ["click-element", "Pay now", ...agent]);
  await desktop.fails(10, ["key", "alt+F4", ...agent]);
  await desktop.ok(["focus", "Password", ...agent]);
  await desktop.fails(10, ["type", "hunter2", ...agent]);
  await desktop.ok(["stop"]);
  await desktop.fails(13, ["set-value", "Name", "stopped", ...agent]).finally(() => desktop.ok(["resume"]));
  await desktop.ok(["set-value", "Email", "last", ...agent]);
  await becomes(() => form.state().email, "last");
  assertEquals([form.state().pressed, form.state().password, form.state().name], [[], "", ""]);
}

export async function yielding(rig: Rig) {
  const { desktop } = rig;
  await using pad = await openTargetPad(desktop);
  const long = "0123456789".repeat(8);
  await desktop.ok(["type", long, "--yield-ms", 300]);
  await becomes(() => pad.state().text, long);

  const typing = desktop.start(["type", long.repeat(10), "--yield-ms", 300, "--delay-ms", 20]);
  await eventually(() => pad.state().text !== long);
  let waiting;
  {
    await using _person = await rig.keepBusy();
    const { code, stderr } = await typing.done;
    assertEquals(code, 12, stderr);
    waiting = desktop.start(["--json", "type", "!", "--yield-ms", 500]);
    await new Promise((resolve) => setTimeout(resolve, 1200));
    assert(!pad.state().text.includes("!"));
  }
  assert(JSON.parse((await waiting.done).stdout).yielded_ms > 0);
  await eventually(() => pad.state().text.endsWith("!"));
}
