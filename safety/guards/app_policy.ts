import { quote } from "../../backends/text.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

/** An app on a private screen gets the person's own data only as its policy says, and an agent's only with their yes. */
export const appPolicy: Guard = {
  unknown: "app_policy",
  stages: ["aim"],
  judge(action, { isAgent }) {
    const use = action.kind === "launch" ? action.app.ownData : undefined;
    if (action.kind !== "launch" || !use) return ALLOW;
    const command = quote(action.app.argv.join(" "));
    if (use.route === "refuse") {
      return deny(
        "app_policy",
        `Cannot open ${command} with the person's data on a private screen: ${use.reason}`,
        use.hint,
      );
    }
    // A screen that shares HOME was started so by the person.
    if (!isAgent || use.route === "share" && !action.options.signedIn) return ALLOW;
    const sites = action.options.signedIn?.sites ?? [];
    const data = use.route === "share"
      ? "your own home folder"
      : `a copy of your data${sites.length > 0 ? `, signed in to ${sites.join(", ")}` : ""}`;
    const what = `start ${command} on a private screen with ${data}`;
    return { is: "ask", what, target: JSON.stringify([what, action.app.argv]) };
  },
};
