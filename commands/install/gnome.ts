import { hasExtension, planExtension, planExtensionRemoval } from "../../backends/setup/gnome_extension.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import type { Plan } from "../../backends/setup/plan.ts";
import type { Context } from "../kit/define.ts";

export async function installExtension(plan: Plan, { options, signal, note }: Context): Promise<void> {
  await planExtension(await sessionEnvironment(options.backend, signal), plan, signal);
  note("Any program that you run can call the extension: to see and arrange windows, use the clipboard and type.");
}

/** False when it is not installed. */
export async function removeExtension(plan: Plan, { options, signal }: Context): Promise<boolean> {
  if (!hasExtension()) return false;
  await planExtensionRemoval(await sessionEnvironment(options.backend, signal), plan, signal);
  return true;
}
