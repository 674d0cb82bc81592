import { browserCommand } from "../../fixtures/pads.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { activeWindow, closing } from "../contract/rig.ts";

/** Chromium on Wayland, with a focused text area whose text is the page's title. */
export async function openPageOn(desktop: Sandbox) {
  const page = desktop.write(
    "page.html",
    `<meta charset="utf-8"><textarea autofocus onfocus="document.title = 'Ready'" oninput="document.title = value">`,
  );
  const process = desktop.spawn([...browserCommand(desktop, "chromium"), "--ozone-platform=wayland", `file://${page}`]);
  const shows = (text: string) => activeWindow(desktop, `${text} - Chromium`);
  await shows("Ready");
  return { shows, ...closing(desktop, process) };
}
