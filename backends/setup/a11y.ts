// Turning accessibility on for a person's desktop, and back to what it was.
import * as z from "zod/mini";
import { folderPath } from "../os/paths.ts";
import { type Plan, readRecord } from "./plan.ts";
import { planOverrideRemoval } from "./a11y_overrides.ts";
import { planSwitch, readSwitches, SWITCH_NAMES, type Switches, type SwitchName } from "./a11y_switches.ts";

type Environment = Record<string, string>;

/** The switches that were off until ccdesk turned them on. */
const TURNED = z.object({ version: z.literal(1), switches: z.array(z.enum(SWITCH_NAMES)) });
type Turned = z.infer<typeof TURNED>;

export function turnedPath(): string {
  return `${folderPath("data")}/a11y.json`;
}

async function turnedSwitches(): Promise<SwitchName[]> {
  return (await readRecord(turnedPath(), TURNED))?.switches ?? [];
}

/** Returns the switches as they are now. */
export async function planSwitchesOn(env: Environment, plan: Plan, signal: AbortSignal): Promise<Switches> {
  const now = await readSwitches(env, signal);
  const off = SWITCH_NAMES.filter((name) => now[name] === false);
  if (off.length === 0) return now;
  const turned: Turned = { version: 1, switches: [...new Set([...await turnedSwitches(), ...off])] };
  await plan.write(turnedPath(), `${JSON.stringify(turned)}\n`);
  for (const name of off) planSwitch(name, true, env, plan);
  return now;
}

/** Returns why the switches stay on, if they do. */
async function planSwitchesBack(env: Environment, plan: Plan, signal: AbortSignal): Promise<string | undefined> {
  const turned = await turnedSwitches();
  if (turned.length === 0) return undefined;
  const now = await readSwitches(env, signal);
  if (now.screenReader) return "a screen reader is on, and needs them";
  // Without the bus, gsettings drops a write and still reports success.
  if (now.bus === null) return "the desktop's session bus cannot be reached from here";
  for (const name of turned) if (now[name]) planSwitch(name, false, env, plan);
  plan.remove(turnedPath());
  return undefined;
}

/** Returns a remark for each thing that stays. */
export async function planRevert(env: Environment, plan: Plan, signal: AbortSignal): Promise<string[]> {
  const edited = await planOverrideRemoval(plan);
  const why = await planSwitchesBack(env, plan, signal);
  return [
    ...edited.map((path) => `Left ${path} alone: it has been edited.`),
    ...why ? [`Left the accessibility switches on: ${why}.`] : [],
  ];
}
