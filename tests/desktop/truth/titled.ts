import { browserCommand } from "../../fixtures/pads.ts";
import { FIXTURES, type Sandbox } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

/** An app that tells what it has heard by its title. */
export async function openTitled(screen: Sandbox, ...command: string[]) {
  const json = (...args: string[]) => screen.json([PATIENCE, ...args]);
  const { window } = await json("launch", "--", ...command);
  const title = async () => (await screen.witness(["xdotool", "getwindowname", window.id])).trim().split(/ [-—] /)[0];
  return { json, title };
}

export function openTitledPage(screen: Sandbox, browser: "chromium" | "firefox", fixture: string) {
  return openTitled(screen, ...browserCommand(screen, browser), `file://${FIXTURES}/${fixture}`);
}
