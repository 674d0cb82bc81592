import { quote } from "../../backends/text.ts";
import { isForbiddenProgram, isListed } from "../windows/forbidden.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

export const launching: Guard = {
  unknown: "denied",
  stages: ["intent"],
  judge(action, { call, config, connection, isAgent }) {
    if (action.kind !== "launch") return ALLOW;
    const { argv, names, identity } = action.app;
    const refuse = (why: string, hint: string) => deny("denied", `Cannot launch ${quote(argv[0])}: ${why}`, hint);
    if (!call.caller.allowLaunch && connection.address.screen === null) {
      return refuse(
        "this server may not start apps on the person's desktop",
        "Ask them to open it, or to pass --allow-launch.",
      );
    }
    const forbidden = names.find((name) => isForbiddenProgram([name], config));
    if (forbidden !== undefined) {
      return refuse(`it would run ${quote(forbidden)}, a forbidden app`, "Leave this app to the person.");
    }
    const allowed = config.allow.launch;
    if (isAgent && allowed && !identity.some((name) => isListed(name, allowed))) {
      return refuse(
        "it is not on the list of apps that an agent may start",
        `[allow] launch has: ${allowed.join(", ") || "nothing"}.`,
      );
    }
    return ALLOW;
  },
};
