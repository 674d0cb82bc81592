// The Screenshot portal. It asks once, and hands the picture over as a file in the person's own folders.
import { DeskError } from "../../errors.ts";
import type { Bus } from "../../dbus/bus.ts";
import { removeIfThere } from "../../os/files.ts";
import { quote } from "../../text.ts";
import { askPortal } from "./request.ts";

/** A portal may not have escaped the path, and URL would end that at a `#`. What is no file must never be removed. */
function fileAt(uri: string): string | undefined {
  const path = uri.match(/^file:\/\/(\/.*)$/s)?.[1];
  if (path === undefined) return undefined;
  for (const read of [decodeURIComponent, String]) {
    try {
      if (Deno.lstatSync(read(path)).isFile) return read(path);
    } catch { /* Not in this spelling. */ }
  }
}

/** All monitors, as a PNG. */
export async function portalScreenshot(bus: Bus, signal: AbortSignal): Promise<Uint8Array> {
  const { uri = "" } = await askPortal<{ uri?: string }>(bus, {
    portal: "Screenshot",
    member: "Screenshot",
    signature: "s",
    body: [""],
    options: { interactive: ["b", false] },
    purpose: "take pictures of the screen",
  }, signal);
  const path = fileAt(uri);
  if (path === undefined) {
    throw new DeskError("unavailable", `The desktop's portal left no picture at ${quote(uri, 200)}`, {
      hint: "Try again, or use the extension: `ccdesk install --gnome-extension`.",
    });
  }
  try {
    return Deno.readFileSync(path);
  } finally {
    // Nothing in it has been blacked out.
    removeIfThere(path);
  }
}
