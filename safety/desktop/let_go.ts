// A process that is alive lets go of its keys at STOP by itself. One that was killed has left a note of them.
import { exists, listFolder } from "../../backends/os/files.ts";
import { folderPath } from "../../backends/os/paths.ts";
import { addressOf } from "../../backends/screens/find.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import type { BackendName } from "../../backends/types.ts";

/** X11's and KDE's. Elsewhere a virtual device goes with its process. */
const NOTES = ["input-journal.json", "held-input"];
const LIMIT_MS = 4000;

function hasNote(stateDir: string): boolean {
  return NOTES.some((name) => exists(`${stateDir}/${name}`));
}

/** On each private screen, and on the desktop of this environment. */
export async function letGoForTheKilled(backend: BackendName | undefined): Promise<void> {
  const folder = `${folderPath("runtime")}/desktops`;
  const screens = allScreens().filter((screen) => isRunning(screen) && hasNote(addressOf(screen).stateDir));
  const places = [
    ...listFolder(folder).some((name) => hasNote(`${folder}/${name}`)) ? [null] : [],
    ...screens.map(({ name }) => name),
  ];
  if (places.length === 0) return;
  await using desktops = new (await import("./desktops.ts")).Desktops(backend);
  const signal = AbortSignal.timeout(LIMIT_MS);
  await Promise.allSettled(places.map(async (place) => {
    const connection = await desktops.connect(place, signal);
    using _seat = await connection.sharedSeat.take(signal);
    if (hasNote(connection.address.stateDir)) await (await connection.need("keyboard")).prepare(signal);
  }));
}
