import { startPlasma } from "../../support/kwin.ts";
import * as kde from "../kde/behaviours.ts";
import { runContract, SCALE_AND_LAYOUT } from "./contract.ts";
import { rigOf, runSteps } from "../kde/rig.ts";

Deno.test("KWin keeps the backend contract, through its portal", async (t) => {
  await using plasma = await startPlasma();
  await runSteps(t, plasma, { "pastes with both selections empty, and leaves them so": kde.emptySelections });
  await runContract(t, rigOf(plasma));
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
  await runContract(t, rigOf(plasma), SCALE_AND_LAYOUT);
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
