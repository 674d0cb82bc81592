import { DeskError } from "../../backends/errors.ts";
import { quote } from "../../backends/text.ts";
import type { ResolvedApp } from "../../backends/types.ts";
import type { Config } from "../config/config.ts";
import { isForbiddenProgram, isListed } from "../windows/forbidden.ts";
import { ALLOW, type Guard } from "./guard.ts";

function refusal({ argv }: ResolvedApp, why: string, hint: string): DeskError {
  return new DeskError("denied", `Cannot launch ${quote(argv[0])}: ${why}`, { hint });
}

export function launchRefusal(app: ResolvedApp, config: Config, isAgent: boolean): DeskError | undefined {
  const forbidden = app.names.find((name) => isForbiddenProgram([name], config));
  if (forbidden !== undefined) {
    return refusal(app, `it would run ${quote(forbidden)}, a forbidden app`, "Leave this app to the person.");
  }
  const allowed = config.allow.launch;
  if (!isAgent || !allowed || app.identity.some((name) => isListed(name, allowed))) return undefined;
  const hint = `[allow] launch has: ${allowed.join(", ") || "nothing"}.`;
  return refusal(app, "it is not on the list of apps that an agent may start", hint);
}

export const launching: Guard = {
  unknown: "denied",
  stages: ["intent"],
  judge(action, { call, config, connection, isAgent }) {
    if (action.kind !== "launch") return ALLOW;
    const hint = "Ask them to open it, or to pass --allow-launch.";
    const error = !call.caller.allowLaunch && connection.address.screen === null
      ? refusal(action.app, "this server may not start apps on the person's desktop", hint)
      : launchRefusal(action.app, config, isAgent);
    return error ? { is: "deny", error } : ALLOW;
  },
};
