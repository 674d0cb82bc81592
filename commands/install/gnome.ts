import {
  hasExtension,
  NEWEST_SHELL,
  planExtension,
  planExtensionRemoval,
  shellVersion,
} from "../../backends/setup/gnome_extension.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import type { Plan } from "../../backends/setup/plan.ts";
import type { Context } from "../kit/define.ts";

export async function installExtension(plan: Plan, { options, signal, note }: Context): Promise<void> {
  const env = await sessionEnvironment(options.backend, signal);
  await planExtension(env, plan, signal);
  const version = await shellVersion(env, signal);
  if (version > NEWEST_SHELL) {
    note(`The extension has been run on GNOME up to ${NEWEST_SHELL}, not ${version}. Check it with \`ccdesk doctor\`.`);
  }
  note("Any program that you run can call the extension: to see and arrange windows, use the clipboard and type.");
}

/** False when it is not installed. */
export async function removeExtension(plan: Plan, { options, signal }: Context): Promise<boolean> {
  if (!hasExtension()) return false;
  await planExtensionRemoval(await sessionEnvironment(options.backend, signal), plan, signal);
  return true;
}
