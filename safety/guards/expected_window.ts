import { quote } from "../../backends/text.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { belongsTo, nameOf } from "../windows/family.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

function has(text: string, part: string): boolean {
  return text.normalize().toLowerCase().includes(part.normalize().toLowerCase());
}

/** `--expect-title` and `--expect-class`. */
export const expectedWindow: Guard = {
  unknown: "lock_mismatch",
  stages: ["aim", "recheck", "midway"],
  async judge(_action, facts) {
    const { expectTitles, expectClasses } = facts.call;
    if (expectTitles.length + expectClasses.length === 0) return ALLOW;
    const receivers = await facts.receivers();
    if (!receivers) return { is: "unknown", what: "the window's title and class" };
    for (const receiver of receivers) {
      // A menu has no title, so it stands for the window that it was opened from, which still has the focus.
      const opener = receiver?.kind === "popup" ? (await facts.windows()).find(({ active }) => active) : undefined;
      const window: WindowInfo | null = receiver && opener && belongsTo(receiver, opener, []) ? opener : receiver;
      const title = expectTitles.find((part) => !window || !has(window.title, part));
      const kind = expectClasses.find((part) => !window || !has(window.class, part) && !has(window.instance, part));
      if (title === undefined && kind === undefined) continue;
      const lock = title === undefined
        ? `class does not contain ${quote(kind ?? "")}`
        : `title does not contain ${quote(title)}`;
      const hint = "Look at what is in front with `ccdesk windows`, and bring the right window or tab forward.";
      return deny("lock_mismatch", `The input would reach ${nameOf(window)}, whose ${lock}`, hint);
    }
    return ALLOW;
  },
};
