import { copiesOn } from "../../backends/profiles/copies.ts";
import { allRules, POLICIES } from "../../backends/profiles/policy.ts";
import { allScreens } from "../../backends/screens/state_file.ts";
import { oneLine } from "../../backends/text.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "profiles status",
  summary: "Show the copies of your data on private screens, and each app's policy",
  args: {},
  examples: [[]],
  touches: { looks: true },
  run: () => Promise.resolve({ copies: allScreens().flatMap(copiesOn), policies: allRules() }),
  text: ({ copies, policies }) =>
    [
      ...copies.map(({ screen, app, sites, made }) =>
        `${app} on ${screen}, copied ${made}: ${sites.join(", ") || "no site"}`
      ),
      ...copies.length === 0 ? ["No screen holds a copy."] : [],
      ...POLICIES.map((policy) => {
        const apps = policies.filter((rule) => rule.policy === policy).map(({ app, by }) =>
          by === "user" ? `${app} (yours)` : app
        );
        return `${policy}: ${apps.join(", ")}`;
      }),
    ].map(oneLine).join("\n"),
});
