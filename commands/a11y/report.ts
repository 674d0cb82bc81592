import { usageError } from "../../backends/errors.ts";
import type { ChromiumApp } from "../../backends/setup/a11y_overrides.ts";
import { oneLine, quote } from "../../backends/text.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import type { Context } from "../kit/define.ts";

export async function personsSession({ options, signal }: Context): Promise<Record<string, string>> {
  if (options.screen === null) return await sessionEnvironment(options.backend, signal);
  const hint = "Leave --screen out, and unset CCDESK_SCREEN.";
  throw usageError("a11y is for your own desktop: on a private screen accessibility is always on", hint);
}

const MEANINGS: Record<ChromiumApp["state"], string> = {
  on: "on, through ccdesk's override",
  off: "off",
  own_flag: "on, by its own entry",
  foreign: "left alone, since its entry in your folder is not as ccdesk wrote it",
};

export function appLine({ id, name, state }: ChromiumApp): string {
  return `${oneLine(id)} ${quote(name)}: ${MEANINGS[state]}`;
}
