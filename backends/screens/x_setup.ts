// The last steps of a start, which take a connection to the new X server.
import type { Connection } from "../display/x11/connection.ts";
import { EVENT_MASK, getProperty } from "../display/x11/requests.ts";
import { managerCaughtUp, managerMessage } from "../display/x11/windows/manager.ts";
import { Body, query } from "../display/x11/wire.ts";
import { isDeskError } from "../errors.ts";
import { until } from "../os/wait.ts";

/** Some window managers keep their own count. */
const WORKSPACES_LIMIT_MS = 300;

/** Whether a window manager has taken the root window and serves requests. One that only announces itself may not yet. */
export async function isManaged(x11: Connection, signal: AbortSignal): Promise<boolean> {
  const allEventMasks = query("GetWindowAttributes", 3, 0, new Body().u32(x11.root), (reply) => reply.u32(32));
  if (!(await x11.ask(allEventMasks, signal) & EVENT_MASK.substructureRedirect)) return false;
  return await managerCaughtUp(x11, signal).then(() => true, (error: unknown) => {
    if (isDeskError(error, "timeout")) return false;
    throw error;
  });
}

export async function askForWorkspaces(x11: Connection, wanted: number, signal: AbortSignal): Promise<void> {
  const { _NET_NUMBER_OF_DESKTOPS: atom } = await x11.atoms(["_NET_NUMBER_OF_DESKTOPS"], signal);
  const hasThem = async (): Promise<true | undefined> =>
    (await x11.ask(getProperty(x11.root, atom), signal)).numbers[0] === wanted || undefined;
  if (await hasThem()) return;
  await x11.run([managerMessage(x11, x11.root, atom, [wanted])], signal);
  await until(hasThem, { limitMs: WORKSPACES_LIMIT_MS, signal, everyMs: 10 });
}
