// With no DRM device KWin 6 takes no pictures, so what needs one is in ../emulated.
import { assertEquals, assertMatch } from "@std/assert";
import { runContract } from "../../desktop/contract/contract.ts";
import { openTargetPad } from "../../desktop/contract/rig.ts";
import * as kde from "../../desktop/kde/behaviours.ts";
import { rigOf, runSteps } from "../../desktop/kde/rig.ts";
import { type Plasma, startPlasma } from "../../support/kwin.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";

/** The portal of its KWin 6.3 allows nothing without OpenGL, and its screens share one desktop. */
const IS_DEBIAN_13 = Deno.env.get("CCDESK_TEST_DEBIAN") === "trixie";

async function showDesktop(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  const corner = kde.cornerOf(pad.window.geometry);
  await plasma.script("workspace.slotToggleShowDesktop();");
  const property = ["org.freedesktop.DBus.Properties.Get", "string:org.kde.KWin", "string:showingDesktop"] as const;
  await eventually(async () => /true/.test(await plasma.call("org.kde.KWin", "/KWin", ...property)));
  await plasma.fails(4, ["click", ...corner, "--expect-title", "Target pad"]);
  await plasma.ok(["click-element", "button:Target", "--window", "Target pad"]);
  await becomes(() => pad.state().hits.length, 1);
}

Deno.test("KWin 6 keeps the backend contract, with one consent", async (t) => {
  await using plasma = await startPlasma({ fakeInput: IS_DEBIAN_13 });
  const person = plasma.spawn([PYTHON, `${FIXTURES}/consent.py`]);
  await runSteps(t, plasma, {
    "pastes with both selections empty, and leaves them so": kde.emptySelections,
    "arranges windows and workspaces, whatever their titles": kde.arranging,
    "has asked once": () => Promise.resolve(assertEquals(person.output(), IS_DEBIAN_13 ? "" : "approved\n")),
    "says at once that it takes no pictures": async () =>
      assertMatch((await plasma.fails(9, ["screenshot", "shot.png"])).message, /OpenGL/),
  });
  await runContract(t, rigOf(plasma), [
    "fills a form in two MCP calls",
    "clicks and drags",
    "chooses from a menu that has just opened",
    "presses keys and chords",
    "types exact text, and leaves the clipboard alone",
    "loses no first click or key in 50 calls",
    "sets and gets the clipboard",
    "drags by name, holds keys and a button, and copies HTML",
    "sends nothing to the wrong window",
    "holds an agent to the guards",
  ]);
  if (IS_DEBIAN_13) return;
  // The person's mouse has a consent dialog of its own, which must not come up in mid-text.
  const mouse = Promise.resolve(await plasma.plugInMouse());
  await runContract(t, { ...rigOf(plasma), keepBusy: () => plasma.keepBusy(mouse) }, [
    "yields to a person, and not to itself",
  ]);
  await runSteps(t, plasma, {
    "hits the pixel after a mouse has left the pointer between two": kde.betweenPixels,
    "refuses a click that would only close another app's menu": kde.rivalMenu,
    "lets go of the keys that a killed call held": kde.killedCall,
    "sees that Show Desktop has hidden a window": showDesktop,
  });
});

Deno.test("KWin 6 has a desktop for each screen", { ignore: IS_DEBIAN_13 }, async () => {
  await using plasma = await startPlasma({
    fakeInput: true,
    size: [800, 600],
    monitors: 2,
    kwinrc: "[Windows]\nPerOutputVirtualDesktops=true\n",
  });
  await using pad = await openTargetPad(plasma);
  await plasma.ok(["workspace", "count", 2]);
  await plasma.ok(["window", "move", "Target pad", "--x", 900, "--y", 100]);
  await plasma.script("workspace.setCurrentDesktopForScreen(workspace.desktops[1], workspace.screens[0]);");
  await eventually(async () =>
    /int32 2/.test(await plasma.call("org.kde.KWin", "/KWin", "org.kde.KWin.currentDesktop"))
  );
  const corner = kde.cornerOf({ ...pad.window.geometry, x: 900, y: 100 });
  plasma.configure('[forbidden]\nwindows = ["target"]\n');
  await plasma.fails(10, ["click", ...corner]);
  plasma.configure("");
  await plasma.ok(["click", ...corner, "--expect-title", "Target pad"]);
  await becomes(() => pad.state().hits.length, 1);
});
