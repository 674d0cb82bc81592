// The released JSON fields and exit codes of the calls that need a screen.
import { startDesktop } from "../support/desktop.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertAnswersAsReleased } from "./answers.ts";
import { callForScreens, callOnDesktop, callOnScreen } from "./calls.ts";

Deno.test("calls on real apps answer with their released fields", async () => {
  await assertAnswersAsReleased("apps", callOnScreen);
});

Deno.test("starting and stopping a screen answer with their released fields", async () => {
  await using sandbox = new Sandbox();
  await assertAnswersAsReleased("screens", (see) => callForScreens(sandbox, see));
});

Deno.test("calls about the person's desktop answer with their released fields", async () => {
  await using desktop = await startDesktop();
  await assertAnswersAsReleased("desktop", (see) => callOnDesktop(desktop, see));
});
