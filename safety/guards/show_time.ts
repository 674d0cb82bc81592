import { nameOf } from "../windows/family.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

/** An agent stays off a person's screen while a video or a game fills it. */
export const showTime: Guard = {
  unknown: "report",
  stages: ["intent"],
  async judge(action, facts) {
    const { address, display } = facts.connection;
    if (!facts.isAgent || address.screen !== null || facts.call.caller.onMyScreen || action.kind === "clipboard") {
      return ALLOW;
    }
    if (!display.capabilities.windows) return { is: "unknown", what: "whether a video or a game is on" };
    const { choseMyScreen, showInProgress } = await import("../person/busy.ts");
    const show = await showInProgress(await facts.windows(), address, facts.signal);
    if (!show || choseMyScreen(address)) return ALLOW;
    const hint = "Leave their screen alone: work on a private one (`ccdesk decide`, or --background), or try later.";
    return deny("user_busy", `The person has a video or a game on: ${nameOf(show)} fills the screen`, hint);
  },
};
