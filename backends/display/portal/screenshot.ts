// The Screenshot portal. It asks once, and hands the picture over as a file in the person's own folders.
import type { Bus } from "../../os/dbus.ts";
import { removeIfThere } from "../../os/files.ts";
import { askPortal } from "./request.ts";

/** All monitors, as a PNG. */
export async function portalScreenshot(bus: Bus, signal: AbortSignal): Promise<Uint8Array> {
  const { uri } = await askPortal<{ uri: string }>(bus, {
    portal: "Screenshot",
    member: "Screenshot",
    signature: "s",
    body: [""],
    options: { interactive: ["b", false] },
    purpose: "take pictures of the screen",
  }, signal);
  const path = decodeURIComponent(new URL(uri).pathname);
  try {
    return Deno.readFileSync(path);
  } finally {
    // Nothing in it has been blacked out.
    removeIfThere(path);
  }
}
