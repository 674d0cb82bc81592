import { browserCommand } from "../../fixtures/pads.ts";
import { FIXTURES, type Sandbox } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

/** A page that tells what it has heard by its title. */
export async function openTitledPage(screen: Sandbox, browser: "chromium" | "firefox", fixture: string) {
  const json = (...args: string[]) => screen.json([PATIENCE, ...args]);
  await json("launch", "--", ...browserCommand(screen, browser), `file://${FIXTURES}/${fixture}`);
  const title = async () => (await screen.witness(["xdotool", "getactivewindow", "getwindowname"])).split(/ [-—] /)[0];
  return { json, title };
}
