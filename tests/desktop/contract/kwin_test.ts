import { type Plasma, startPlasma } from "../../support/kwin.ts";
import * as kde from "../kde/behaviours.ts";
import { runContract, SCALE_AND_LAYOUT } from "./contract.ts";
import type { Rig } from "./rig.ts";

function rigOf(desktop: Plasma, scale: number): Rig {
  return {
    desktop,
    monitor: { width: 1280, height: 800, scale },
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  };
}

/** CCDESK_TEST_BEHAVIOUR narrows these too. */
async function runSteps(t: Deno.TestContext, plasma: Plasma, steps: Record<string, (plasma: Plasma) => Promise<void>>) {
  const only = Deno.env.get("CCDESK_TEST_BEHAVIOUR") ?? "";
  for (const [name, step] of Object.entries(steps)) if (name.match(only)) await t.step(name, () => step(plasma));
}

Deno.test("KWin keeps the backend contract, through its portal", async (t) => {
  await using plasma = await startPlasma();
  await runSteps(t, plasma, { "pastes with both selections empty, and leaves them so": kde.emptySelections });
  await runContract(t, rigOf(plasma, 1));
  await runSteps(t, plasma, {
    "arranges windows and workspaces, whatever their titles": kde.arranging,
    "hits the pixel after a mouse has left the pointer between two": kde.betweenPixels,
    "refuses a click that would only close another app's menu": kde.rivalMenu,
    "lists no panel or launcher, and guards against both": kde.panelAndLauncher,
    "lets go of the keys that a killed call held": kde.killedCall,
    "serves calls that overlap, and leaves no script behind": kde.overlappingCalls,
    "reports a session that the desktop ended, and then opens another": kde.endedSession,
    "sends nothing to a locked screen": kde.lockScreen,
  });
});

Deno.test("KWin keeps it at 200%, with a German layout", async (t) => {
  await using plasma = await startPlasma({ scale: 2, layouts: "de,ru" });
  await runContract(t, rigOf(plasma, 2), SCALE_AND_LAYOUT);
  await runSteps(t, plasma, {
    "drives an Xwayland app, and sees its menu": kde.xwayland,
    "places an X window by its content, under KWin's title bar": kde.xTitleBar,
    "kills an X window's own app, whichever pid it gives": kde.borrowedPid,
    "follows the layout in use, and distrusts setxkbmap's": kde.layouts,
  });
});

Deno.test("KWin takes input through fake_input", async (t) => {
  await using plasma = await startPlasma({ fakeInput: true, size: [800, 600], monitors: 2 });
  await runSteps(t, plasma, { "serves an MCP client, also after KWin is started again": kde.fakeInputAndRestart });
});
