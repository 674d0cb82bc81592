import { browserCommand } from "../../fixtures/pads.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { activeWindow, closing } from "../contract/rig.ts";

/** Chromium on Wayland, with a focused text area whose text is the page's title. */
export async function openPageOn(desktop: Sandbox) {
  const page = desktop.write(
    "page.html",
    // Chromium drops input until a page has been painted.
    `<meta charset="utf-8"><p>Text</p><textarea autofocus oninput="document.title = value"></textarea><script>
      const whenFocused = () => document.hasFocus() ? document.title = "Ready" : setTimeout(whenFocused, 20);
      new PerformanceObserver(whenFocused).observe({ type: "largest-contentful-paint", buffered: true });
    </script>`,
  );
  const process = desktop.spawn([...browserCommand(desktop, "chromium"), "--ozone-platform=wayland", `file://${page}`]);
  const shows = (text: string) => activeWindow(desktop, `${text} - Chromium`);
  await shows("Ready");
  return { shows, ...closing(desktop, process) };
}
