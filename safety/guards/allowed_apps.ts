import { isListed, programNamesOf } from "../windows/forbidden.ts";
import { lineage, nameOf, sameApp } from "../windows/family.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

export const allowedApps: Guard = {
  unknown: "denied",
  stages: ["raise", "aim", "recheck", "midway"],
  async judge(_action, facts) {
    const allowed = facts.config.allow.apps;
    if (!allowed) return ALLOW;
    const receivers = await facts.receivers();
    if (!receivers) return { is: "unknown", what: "whether the app is on the allow list" };
    for (const receiver of receivers) {
      const known = await facts.windows();
      // A menu often has no class of its own, and a portal's file chooser has the portal's.
      const family = receiver === null ? [] : [
        ...lineage(receiver, known),
        ...receiver.kind === "popup" ? known.filter((each) => sameApp(each, receiver)) : [],
      ];
      const isOnList = (names: string[]): boolean => names.some((name) => isListed(name, allowed));
      if (isOnList(family.flatMap((window) => [window.class, window.instance]))) continue;
      if (isOnList((await programNamesOf(family, facts.connection, facts.signal)).flat())) continue;
      const hint = `[allow] apps in config.toml has: ${allowed.join(", ") || "nothing"}.`;
      return deny("denied", `The input would reach ${nameOf(receiver)}, which is not an allowed app`, hint);
    }
    return ALLOW;
  },
};
