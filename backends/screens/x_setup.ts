// The last steps of a start, which take a connection to the new X server.
import { connectX11 } from "../display/x11/connect.ts";
import type { Connection } from "../display/x11/connection.ts";
import { ATOM, EVENT_MASK, getProperty, sendMessage } from "../display/x11/requests.ts";
import { Body, request } from "../display/x11/wire.ts";
import { until } from "../os/wait.ts";
import { screenVariables } from "./environment.ts";
import type { ScreenRecord } from "./record.ts";

/** One that does not follow EWMH never says that it is ready. */
const WM_LIMIT_MS = 5000;
const WORKSPACES_LIMIT_MS = 300;

async function rootNumber(x11: Connection, name: string, signal: AbortSignal): Promise<number | undefined> {
  const atom = (await x11.atoms([name], signal))[name];
  return (await x11.ask(getProperty(x11.root, atom), signal)).numbers[0];
}

/** Qt 5 does not read AT_SPI_BUS_ADDRESS, and would find no org.a11y.Bus running, but it looks on the root window. */
export async function publishAccessibilityBus(screen: ScreenRecord, signal: AbortSignal): Promise<void> {
  const env = screenVariables(screen);
  await using x11 = await connectX11(env, signal);
  const { AT_SPI_BUS } = await x11.atoms(["AT_SPI_BUS"], signal);
  const address = new TextEncoder().encode(env.AT_SPI_BUS_ADDRESS);
  const body = new Body().u32(x11.root, AT_SPI_BUS, ATOM.STRING, 8, address.length).bytes(address);
  await x11.run([request("ChangeProperty", 18, 0, body)], signal);
}

/** For a window manager that has no start-up hook and no config of ours. `check` throws once it has died. */
export async function awaitWindowManager(screen: ScreenRecord, check: () => void, signal: AbortSignal): Promise<void> {
  await using x11 = await connectX11(screenVariables(screen), signal);
  const isManaging = (): Promise<number | undefined> => (check(), rootNumber(x11, "_NET_SUPPORTING_WM_CHECK", signal));
  if (!await until(isManaging, { limitMs: WM_LIMIT_MS, signal, everyMs: 10 })) return;

  const wanted = screen.options.workspaces;
  const { _NET_NUMBER_OF_DESKTOPS: count } = await x11.atoms(["_NET_NUMBER_OF_DESKTOPS"], signal);
  const mask = EVENT_MASK.substructure | EVENT_MASK.substructureRedirect;
  await x11.run([sendMessage(x11.root, mask, x11.root, count, [wanted])], signal);
  const hasThem = async (): Promise<true | undefined> =>
    await rootNumber(x11, "_NET_NUMBER_OF_DESKTOPS", signal) === wanted || undefined;
  await until(hasThem, { limitMs: WORKSPACES_LIMIT_MS, signal, everyMs: 10 });
}
