// Mozilla's MCP server, which drives Firefox through its remote protocol, without the mouse.
import { DeskError } from "../../backends/errors.ts";
import { exists } from "../../backends/os/files.ts";
import { absolutePath, folderPath } from "../../backends/os/paths.ts";
import { findProgram } from "../../backends/os/programs.ts";
import type { Job } from "./receipt.ts";

/** Pinned: npx would otherwise run whatever is published next, with the user's browser in its hands. */
const PACKAGE = "@mozilla/firefox-devtools-mcp@0.10.4";

/** The folder that the server makes its profile in, inside the one that it is given. */
const PROFILE_NAME = "firefox_devtools_mcp_profile";

const PROFILE_FILES = {
  "user.js": `user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);\n`,
  "chrome/userChrome.css": `/* Marks this browser as the agent's. Written by ccdesk install --firefox. */
#navigator-toolbox::before {
  content: "An AI agent controls this Firefox (ccdesk)";
  display: block;
  padding: 4px;
  background: #c2410c;
  color: white;
  font-weight: bold;
  text-align: center;
}
`,
};

function serverProgram(job: Job): string[] {
  const installed = findProgram("firefox-devtools-mcp");
  if (installed) return [absolutePath(installed)];
  const npx = findProgram("npx");
  if (npx) return [absolutePath(npx), "-y", PACKAGE];
  const missing = "Mozilla's server needs Node.js, and there is no program npx on PATH";
  if (!job.dryRun) throw new DeskError("unavailable", missing, { hint: "Install Node.js 20.19 or later, with npm." });
  job.note(`${missing}.`);
  return ["npx", "-y", PACKAGE];
}

export function firefoxServerName(owner: string): string {
  return owner === "ccdesk" ? "firefox-devtools" : `firefox-devtools-${owner}`;
}

/** The command of a server that attaches to the Firefox which `ccdesk firefox` starts. */
export function attachingServer(job: Job): string[] {
  return [...serverProgram(job), "--connect-existing", "--marionette-port", "2828"];
}

/** The command of a server with a marked profile. Each entry has its own, since Firefox locks the one that it uses. */
export async function serverWithProfile(owner: string, hidden: boolean, job: Job): Promise<string[]> {
  const parent = `${folderPath("data")}/firefox/${owner}`;
  for (const [name, text] of Object.entries(PROFILE_FILES)) {
    const path = `${parent}/${PROFILE_NAME}/${name}`;
    // Once it is in use the profile is data, which only --purge removes.
    if (!exists(path)) await job.plan.write(path, text);
  }
  return [...serverProgram(job), "--profile-path", parent, ...(hidden ? ["--headless"] : [])];
}
