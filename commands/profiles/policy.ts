import { basename } from "@std/path/posix";
import { POLICIES, ruleFor, setRule } from "../../backends/profiles/policy.ts";
import { oneLine } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "profiles policy",
  summary: "Show or set how an app may have your data on a private screen",
  details:
    "Of all the rules that match an app, the strictest wins, so a built-in one can be tightened and not loosened.",
  args: {
    app: arg.text("Its program, desktop entry or Flatpak id", "APP"),
    policy: arg.optional(arg.choice("The new policy; default takes yours away", [...POLICIES, "default"])),
  },
  positional: ["app", "policy"],
  examples: [["firefox"], ["mousepad", "share"], ["firefox", "real-screen"]],
  touches: { setUp: ({ policy }) => policy && "set a policy" },
  run({ app: given, policy }, context) {
    const app = basename(given.trim().toLowerCase()).replace(/\.desktop$/, "");
    if (policy) setRule(app, policy === "default" ? undefined : policy);
    const rule = ruleFor([app]);
    if (policy && policy !== "default" && rule?.policy !== policy) {
      context.note("The built-in policy is stricter, and wins.");
    }
    return Promise.resolve({ app, policy: rule?.policy ?? null });
  },
  text: ({ app, policy }) => oneLine(`${app}: ${policy ?? "no policy; it opens only while it is not already running"}`),
});
