import { extensionObstacle } from "../../backends/setup/gnome_extension.ts";
import type { Desk } from "../../safety/types.ts";
import type { Finding } from "./checks.ts";

const MISSING = "so no window's place is known, none can be arranged, and only apps with a tree are listed";

export async function describeExtension(desk: Desk, signal: AbortSignal): Promise<Finding> {
  // On GNOME, only the extension tells of workspaces.
  const isLoaded = desk.backend.capabilities.includes("workspaces");
  const obstacle = await extensionObstacle(desk.address.env, signal);
  if (isLoaded) return obstacle ? { ...obstacle, detail: `loaded, but on disk it is ${obstacle.detail}` } : "loaded";
  const { detail, fix } = obstacle ?? { detail: "installed but not loaded yet", fix: "Log out and in." };
  return { detail: `${detail}, ${MISSING}`, fix };
}
