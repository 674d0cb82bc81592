import { DeskError } from "../../../backends/errors.ts";
import { plural } from "../../../backends/text.ts";
import type { WorkspaceState } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";

export const MAX_WORKSPACES = 64;

/** The desktop's workspaces, of which `wanted` must be one. */
export async function requireWorkspaces(desk: Desk, wanted = 1): Promise<WorkspaceState> {
  const state = await desk.workspaces();
  if (!state) {
    throw new DeskError("unavailable", "This desktop has no workspaces", {
      hint: "They need a window manager that offers them, such as openbox.",
    });
  }
  if (wanted <= state.count) return state;
  const message = `There is no workspace ${wanted}: this desktop has ${plural(state.count, "workspace")}`;
  throw new DeskError("not_found", message, { hint: `Add more with \`ccdesk workspace count ${wanted}\`.` });
}
