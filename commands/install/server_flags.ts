// The flags that `install` passes on to `ccdesk mcp`.
import { usageError } from "../../backends/errors.ts";
import { absolutePath } from "../../backends/os/paths.ts";
import { parseComboLists } from "../../safety/guards/destructive.ts";
import * as arg from "../kit/args.ts";
import type { ArgsOf, Context } from "../kit/define.ts";
import { flagName } from "../kit/flags.ts";
import { globalOptions } from "../kit/globals.ts";
import { loadAll } from "../kit/lookup.ts";
import { chooseTools, isTool } from "../mcp/tools.ts";
import { checkPresence, serverOptions } from "../shared/server_options.ts";

/** `read_only` hides the global option, which would make the install itself read-only. */
export const passedOptions = {
  read_only: arg.flag("The server looks, and refuses to change anything"),
  screen: arg.optional(arg.name("The server uses this private screen (CCDESK_SCREEN)")),
  agent: arg.optional(arg.name("The server's agent has this name (CCDESK_AGENT)")),
  on_my_screen: globalOptions.on_my_screen,
  yield_ms: globalOptions.yield_ms,
  confirm_keys: globalOptions.confirm_keys,
  ...serverOptions,
};

export type Passed = ArgsOf<typeof passedOptions>;

/** A global option may also have come before the command, or from the environment. */
export function withGlobals(args: Passed, { caller, options }: Context): Passed {
  if (args.headless && args.screen !== undefined) {
    throw usageError("--headless and --screen each name the server's screen", "Give one of them.");
  }
  return {
    ...args,
    screen: args.screen ?? (args.headless || caller.inBackground ? undefined : options.screen ?? undefined),
    agent: args.agent ?? caller.name ?? undefined,
    on_my_screen: args.on_my_screen || caller.onMyScreen === true,
    yield_ms: args.yield_ms ?? caller.yieldMs,
    confirm_keys: [...caller.confirmKeys, ...args.confirm_keys],
  };
}

/** A server that fails on a flag shows only as "failed to connect" in its client. */
export async function checkServerFlags(passed: Passed, { registry }: Context): Promise<void> {
  const { tools, confirm_keys, agent = null } = passed;
  checkPresence(passed, agent);
  parseComboLists(confirm_keys);
  if (tools.length > 0) chooseTools((await loadAll(registry)).filter(isTool), tools);
}

export function serverFlags(passed: Passed, { caller, options }: Context): string[] {
  const given = Object.entries(passedOptions).map(([key, schema]): [string, unknown] => {
    const value = passed[key as keyof Passed];
    return [key, value === schema.info.default ? undefined : value];
  });
  given.push(["background", caller.inBackground || undefined]);
  given.push(["backend", options.backend], ["audit_log", options.auditLog && absolutePath(options.auditLog)]);
  return given.flatMap(([key, value]) => {
    if (value === false) return [flagName(`no_${key}`)];
    if (key === "cursor_color" && typeof value === "number") value = `#${value.toString(16).padStart(6, "0")}`;
    return [value ?? []].flat().flatMap((each) => each === true ? [flagName(key)] : [flagName(key), String(each)]);
  });
}
