import { contains, formatBox, formatPoint } from "../../backends/geometry.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import { type Facts, isInput, pointsOf } from "../facts/facts.ts";
import { belongsTo, lineage, nameOf, type WindowKey } from "../windows/family.ts";
import { findPinned, readPin } from "../windows/pin.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Guard, type Verdict } from "./guard.ts";

async function isWithin(receiver: WindowInfo | null, target: WindowKey, facts: Facts): Promise<boolean> {
  return receiver !== null && (sameWindow(receiver, target) || belongsTo(receiver, target, await facts.windows()));
}

/** The windows that must be the right one. A drag may end in another: that is what dropping is. */
async function receiversOf(action: Action, facts: Facts): Promise<(WindowInfo | null)[] | undefined> {
  const receivers = await facts.receivers();
  return action.kind === "drag" && !facts.isAgent ? receivers?.slice(0, 1) : receivers;
}

function closed(window: WindowInfo): Verdict {
  return deny("stale", `The window ${nameOf(window)} has closed`, "`ccdesk windows` lists the ones there are.");
}

/** Input that names its window reaches that window, and text that began in one window ends there. */
export const rightWindow: Guard = {
  unknown: "report",
  stages: ["aim", "recheck", "midway"],
  async judge(action, facts): Promise<Verdict> {
    if (action.kind === "window") {
      // A request goes by the id alone, which may be another window's after a wait.
      const [holder] = await facts.receivers() ?? [];
      return holder && !sameWindow(holder, action.window) ? closed(action.window) : ALLOW;
    }
    if (!isInput(action) || facts.call.force) return ALLOW;
    const target = action.window ?? (action.kind === "text" && facts.sent > 0 ? facts.firstReceiver : null);
    if (!target) return ALLOW;
    const receivers = await receiversOf(action, facts);
    if (!receivers) return { is: "unknown", what: "which window got the input" };
    for (const [index, receiver] of receivers.entries()) {
      if (await isWithin(receiver, target, facts)) continue;
      const now = (await facts.windows()).find((each) => sameWindow(each, target));
      const point = pointsOf(action)[index];
      if (!now && target.kind !== "popup" && target.kind !== "shell" && facts.sent === 0) {
        return closed(target);
      }
      if (now && point && !contains(now.frame, point)) {
        const message = `The point ${formatPoint(point)} is outside ${nameOf(now)}, which is at ${
          formatBox(now.geometry)
        }`;
        return deny("outside", message, "Points are in screen pixels, unless they are relative.");
      }
      const hint = "Look at that window with `ccdesk tree` before you go on: it may be a dialog that needs an answer.";
      return deny("wrong_window", `The input would reach ${nameOf(receiver)}, not ${nameOf(target)}`, hint);
    }
    return ALLOW;
  },
};

/** An agent's input stays with the window that it activated or launched, until it names another. */
export const pinnedWindow: Guard = {
  unknown: "report",
  stages: ["raise", "aim", "recheck", "midway"],
  async judge(action, facts): Promise<Verdict> {
    const { call, connection } = facts;
    if (!facts.isAgent || call.force || call.namesWindow) return ALLOW;
    if (action.kind === "window" && action.request.type !== "activate") return ALLOW;
    const pin = readPin(connection, call.caller);
    if (!pin) return ALLOW;
    const receivers = await receiversOf(action, facts);
    if (!receivers) return { is: "unknown", what: "which window got the input" };
    for (const receiver of receivers) {
      if (sameWindow(receiver, pin)) continue;
      const known = await facts.windows();
      const pinned = findPinned(pin, known);
      if (pinned && await isWithin(receiver, lineage(pinned, known).at(-1) ?? pinned, facts)) continue;
      const yours = pinned ? `your input is pinned to ${nameOf(pinned)}` : `your window ${nameOf(pin)} has closed`;
      const hint = "To work in a window, name it with `ccdesk activate` or the window argument.";
      return deny("wrong_window", `The input would reach ${nameOf(receiver)}, but ${yours}`, hint);
    }
    return ALLOW;
  },
};
