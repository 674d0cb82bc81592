// KWin offers its input protocol to an executable that a desktop file names.
import { DeskError } from "../errors.ts";
import { exists } from "../os/files.ts";
import { type Plan, readExactText } from "./plan.ts";
import { userFolder } from "../os/xdg.ts";
import { quote } from "../text.ts";

const INTERFACES = "org_kde_kwin_fake_input,org_kde_kwin_keystate";

function authorisationPath(): string {
  return `${userFolder("XDG_DATA_HOME", ".local/share")}/applications/ccdesk-kwin-input.desktop`;
}

/** This ccdesk's own file. Undefined under a launcher, where the executable is deno. */
export function compiledExecutable(): string | undefined {
  return Deno.build.standalone ? Deno.realPathSync(Deno.execPath()) : undefined;
}

export function authorisationText(executable: string | undefined): string {
  if (executable === undefined) {
    const message = "This ccdesk is run by deno, and authorising that would trust every Deno script";
    throw new DeskError("unavailable", message, {
      hint: "Use the compiled executable of a release, or do without: input then goes through KDE's portal.",
    });
  }
  // KWin splits the line by rules of its own, and could take it for another program.
  if (/["\\$`%\p{Cc}]/u.test(executable)) {
    throw new DeskError("usage", `A desktop file cannot safely name ${quote(executable, 200)}`, {
      hint: "Move ccdesk to a path without quotes, backslashes, $ or %.",
    });
  }
  return [
    "[Desktop Entry]",
    "Type=Application",
    "Name=ccdesk",
    "Comment=Lets ccdesk send input through KWin. ccdesk uninstall --kde removes it.",
    `Exec="${executable}"`,
    "NoDisplay=true",
    `X-KDE-Wayland-Interfaces=${INTERFACES}`,
    "",
  ].join("\n");
}

export async function planAuthorisation(plan: Plan): Promise<void> {
  await plan.write(authorisationPath(), authorisationText(compiledExecutable()));
}

/** False when there is none. */
export function planAuthorisationRemoval(plan: Plan): boolean {
  plan.remove(authorisationPath());
  return exists(authorisationPath());
}

/** The executable that the desktop file names, if there is one. */
export async function authorisedExecutable(): Promise<string | undefined> {
  return (await readExactText(authorisationPath()))?.match(/^Exec="(.*)"$/m)?.[1];
}
