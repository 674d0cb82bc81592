// What an app may do with the person's own data when it runs on a private screen.
import * as z from "zod/mini";
import { DeskError, messageOf } from "../errors.ts";
import { decodeText, exists, writeAtomic } from "../os/files.ts";
import { folder, folderPath } from "../os/paths.ts";

/** Strictest first. */
export const POLICIES = ["never-twice", "real-screen", "copy", "share"] as const;
export type Policy = typeof POLICIES[number];

export interface Rule {
  app: string;
  policy: Policy;
  by: "ccdesk" | "user";
}

export const FIREFOX_NAMES = ["firefox", "firefox-esr", "org.mozilla.firefox"];

const BUILT_IN: Record<Policy, string> = {
  "never-twice": "signal signal-desktop telegram telegram-desktop org.telegram.desktop discord slack element-desktop " +
    "im.riot.riot whatsapp zoom teams teams-for-linux skypeforlinux thunderbird betterbird evolution geary kmail " +
    "claws-mail mailspring dropbox nextcloud owncloud megasync insync syncthing steam",
  "real-screen": "chromium chromium-browser chrome google-chrome google-chrome-stable brave brave-browser " +
    "com.brave.browser microsoft-edge microsoft-edge-stable com.microsoft.edge vivaldi vivaldi-stable opera code " +
    "code-insiders code-oss codium cursor",
  "copy": FIREFOX_NAMES.join(" "),
  "share": "xterm zenity",
};

const FORMAT = 1;
const POLICY = z.enum(POLICIES, {
  error: ({ input }) => `has the policy ${input}, which is none of ${POLICIES.join(", ")}`,
});
const RULES = z.object({
  version: z.literal(FORMAT, { error: ({ input }) => `its version is ${input}, and this ccdesk reads ${FORMAT}` }),
  apps: z.catchall(z.object({}, "it has no apps"), z.pipe(z.transform((given) => String(given).toLowerCase()), POLICY)),
}, "it is not an object");

function rulesPath(): string {
  return `${folderPath("config")}/profiles.json`;
}

function userRules(): Rule[] {
  const path = rulesPath();
  if (!exists(path)) return [];
  try {
    const { data, error } = RULES.safeParse(JSON.parse(decodeText(Deno.readFileSync(path), path)));
    if (error) throw new Error([...error.issues[0].path.slice(1), error.issues[0].message].join(" "));
    return Object.entries(data.apps).map(([app, policy]) => ({ app: app.toLowerCase(), policy, by: "user" }));
  } catch (error) {
    throw new DeskError("usage", `Cannot read ${path}: ${messageOf(error)}`, { hint: "Mend it or remove it." });
  }
}

export function allRules(): Rule[] {
  const builtIn = POLICIES.flatMap((policy) =>
    BUILT_IN[policy].split(" ").map((app): Rule => ({ app, policy, by: "ccdesk" }))
  );
  return [...userRules(), ...builtIn];
}

/** The strictest rule for any of an app's names. */
export function ruleFor(names: string[]): Rule | undefined {
  return allRules().filter(({ app }) => names.includes(app))
    .sort((a, b) => POLICIES.indexOf(a.policy) - POLICIES.indexOf(b.policy)).at(0);
}

/** Undefined takes the user's rule away. */
export function setRule(app: string, policy: Policy | undefined): void {
  const kept = userRules().filter((rule) => rule.app !== app).map((rule) => [rule.app, rule.policy]);
  const apps = Object.fromEntries(policy ? [...kept, [app, policy]] : kept);
  folder("config");
  writeAtomic(rulesPath(), `${JSON.stringify({ version: FORMAT, apps }, null, 2)}\n`);
}
