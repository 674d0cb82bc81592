import { holdsFolded, quote } from "../../backends/text.ts";
import { nameOf, openerOf } from "../windows/family.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

/** `--expect-title` and `--expect-class`. */
export const expectedWindow: Guard = {
  unknown: "lock_mismatch",
  stages: ["aim", "recheck", "midway"],
  async judge(_action, facts) {
    const { expectTitles, expectClasses } = facts.call;
    if (facts.call.hasEmptyLock) {
      facts.call.notes.add("Not checked: the window's title or class, as the text to expect is empty.");
    }
    if (expectTitles.length + expectClasses.length === 0) return ALLOW;
    const receivers = await facts.receivers();
    if (!receivers) return { is: "unknown", what: "the window's title and class" };
    for (const receiver of receivers) {
      // A menu has no title, so it stands for the window that it was opened from, which still has the focus.
      const opener = receiver?.kind === "popup" ? openerOf(receiver, await facts.windows()) : undefined;
      const window = opener?.active ? opener : receiver;
      const title = expectTitles.find((part) => !window || !holdsFolded(window.title, part));
      const classes = window ? [window.class, window.instance] : [];
      const kind = expectClasses.find((part) => !classes.some((name) => holdsFolded(name, part)));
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
