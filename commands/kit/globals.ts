import { BACKEND_NAMES } from "../../backends/types.ts";
import * as arg from "./args.ts";

/** The options that go before or after any command. */
export const globalOptions = {
  screen: arg.optional(arg.name("Use this private screen (CCDESK_SCREEN)")),
  background: arg.flag("Use the private screen named background, and start it if need be"),
  on_my_screen: arg.flag("Let an agent act on your screen during a fullscreen video or game"),
  backend: arg.optional(arg.choice("Use this backend, not the one detected (CCDESK_BACKEND)", BACKEND_NAMES)),
  agent: arg.optional(arg.name("Call as this agent: every guard holds, and actions report changes (CCDESK_AGENT)")),
  json: arg.flag("Print one JSON object"),
  timeout: arg.optional(arg.duration("How long to wait: 500ms, 2s, 1m or a number of seconds")),
  read_only: arg.flag("Look, and refuse to change anything"),
  audit_log: arg.optional(arg.path("Log calls to this file")),
  yield_ms: arg.optional(arg.integer("Before input, wait until the person has been idle this long", {
    min: 0,
    max: 15_000,
  })),
  confirm_keys: arg.withDefault(
    arg.list("More key combos that an agent must confirm, with commas between", "KEYS"),
    [],
  ),
  approved: arg.flag("A script's word that a person has approved its sensitive actions"),
  help: arg.flag("Explain the command"),
};

export const GLOBAL_VARIABLES = { screen: "CCDESK_SCREEN", backend: "CCDESK_BACKEND", agent: "CCDESK_AGENT" } as const;
