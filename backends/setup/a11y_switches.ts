// The two switches that make apps publish their trees. ScreenReaderEnabled is only read: it starts a screen reader.
import { DeskError, isDeskError } from "../errors.ts";
import { Bus, DBusError, PROPERTIES, sessionBusAddress } from "../dbus/bus.ts";
import type { Plan } from "./plan.ts";
import { findProgram, runProgram } from "../os/programs.ts";

type Environment = Record<string, string>;

const STATUS = { destination: "org.a11y.Bus", path: "/org/a11y/bus", interface: "org.a11y.Status" };
const TOOLKIT_KEY = ["org.gnome.desktop.interface", "toolkit-accessibility"];

/** Null where this desktop has no such switch. */
export interface Switches {
  /** `org.a11y.Status IsEnabled`, which Qt and Firefox follow. */
  bus: boolean | null;
  /** GNOME's `toolkit-accessibility`, which lasts from one login to the next. */
  toolkit: boolean | null;
  screenReader: boolean | null;
}

export const SWITCH_NAMES = ["toolkit", "bus"] as const;
export type SwitchName = typeof SWITCH_NAMES[number];

async function readStatus(env: Environment, signal: AbortSignal): Promise<(boolean | null)[]> {
  const address = sessionBusAddress(env);
  if (address === undefined) return [null, null];
  try {
    using bus = await Bus.connect(address, { signal });
    // All that it has, since at-spi2-core 2.62 has no ScreenReaderEnabled.
    const call = { ...STATUS, interface: PROPERTIES, member: "GetAll", signature: "s", body: [STATUS.interface] };
    const [status] = await bus.call<[Record<string, boolean | undefined>]>(call, { signal });
    return [status.IsEnabled ?? null, status.ScreenReaderEnabled ?? null];
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof DBusError || isDeskError(error, "unavailable", "timeout")) return [null, null];
    throw error;
  }
}

async function readToolkit(env: Environment, signal: AbortSignal): Promise<boolean | null> {
  const gsettings = findProgram("gsettings");
  if (!gsettings) return null;
  const { code, text } = await runProgram(gsettings, ["get", ...TOOLKIT_KEY], { signal, env });
  return code === 0 ? text.trim() === "true" : null;
}

export async function readSwitches(env: Environment, signal: AbortSignal): Promise<Switches> {
  const [[bus, screenReader], toolkit] = await Promise.all([readStatus(env, signal), readToolkit(env, signal)]);
  return { bus, toolkit, screenReader };
}

export function planSwitch(name: SwitchName, on: boolean, env: Environment, plan: Plan): void {
  if (name === "toolkit") return plan.run([findProgram("gsettings")!, "set", ...TOOLKIT_KEY, String(on)], { env });
  plan.add({ action: "set", setting: "org.a11y.Status IsEnabled", value: String(on) }, async (signal) => {
    using bus = await Bus.connect(sessionBusAddress(env)!, { signal });
    await bus.setProperty(STATUS, "IsEnabled", ["b", on], { signal });
    if (await bus.property(STATUS, "IsEnabled", { signal }) === on) return;
    throw new DeskError("no_effect", "The accessibility bus did not take the new value of IsEnabled", {
      hint: "An administrator may have locked the setting toolkit-accessibility.",
    });
  });
}
