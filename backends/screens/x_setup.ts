// What a screen sets up through a connection to its X server.
import type { Connection } from "../display/x11/connection.ts";
import { ATOM, deleteProperty, EVENT_MASK, getProperty, setBytes } from "../display/x11/requests.ts";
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

/** Puts the address of the accessibility bus on the root window, or with null takes it off. */
export async function showAccessibilityBus(
  x11: Connection,
  address: string | null,
  signal: AbortSignal,
): Promise<void> {
  const { AT_SPI_BUS } = await x11.atoms(["AT_SPI_BUS"], signal);
  if (address === null) return await x11.run([deleteProperty(x11.root, AT_SPI_BUS)], signal);
  await x11.run([setBytes(x11.root, AT_SPI_BUS, ATOM.STRING, new TextEncoder().encode(address))], signal);
}
