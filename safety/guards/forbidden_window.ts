import { forbiddenError, isForbidden } from "../redact.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

export const forbiddenWindow: Guard = {
  unknown: "report",
  stages: ["raise", "aim", "recheck", "midway"],
  async judge(_action, facts) {
    const receivers = await facts.receivers();
    if (receivers) {
      const forbidden = receivers.find((window) => window && isForbidden(window));
      return forbidden ? { is: "deny", error: forbiddenError(forbidden, "act on") } : ALLOW;
    }
    const { windows, apps } = facts.config.forbidden;
    if (windows.length + apps.length === 0) {
      return { is: "unknown", what: "whether the window is a password manager's" };
    }
    const message = "This desktop does not say which window would get the input, and it may be a forbidden one";
    return deny("denied", message, "`ccdesk doctor` says what is missing.");
  },
};
