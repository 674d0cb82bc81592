// What `install --panel` writes: an entry in the application menu, and the tray icon at login.
import { compiledExecutable } from "../../backends/setup/kde.ts";
import type { Plan } from "../../backends/setup/plan.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { userFolder } from "../../backends/os/xdg.ts";
import { PANEL_CLASS } from "../../safety/windows/forbidden.ts";

/** Tells the entries from another's of the same name, also after a desktop has switched the autostart off in one. */
const MARK = "X-ccdesk-Format=1";

/** Exec is unescaped twice: as any value of the file, and then as a command line. */
function execWord(word: string): string {
  const quoted = /^[\w./=:@+-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, "\\$&")}"`;
  return quoted.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("%", "%%");
}

/** KWin goes by the first desktop file whose program is ccdesk, which must be that of `install --kde`. */
function exec(...args: string[]): string {
  const indirect = compiledExecutable() ? ["nice", "-n", "0"] : [];
  return `Exec=${[...indirect, ...selfCommand(), ...args].map(execWord).join(" ")}`;
}

/** Each file's text, by its path. */
function entries(): [path: string, text: string][] {
  const common = [
    "[Desktop Entry]",
    "Type=Application",
    MARK,
    "Name=ccdesk",
    "Comment=See, answer and stop the agents on this desktop",
    "Comment[tr]=Bu masaüstündeki ajanları izleyin, yanıtlayın ve durdurun",
    "Icon=preferences-desktop-remote-desktop",
  ];
  const menu = [
    ...[...common, exec("panel"), "Categories=Utility;", `StartupWMClass=${PANEL_CLASS}`, "Actions=stop;"],
    ...["", "[Desktop Action stop]", "Name=STOP", "Name[tr]=DURDUR", exec("stop", "--user")],
  ];
  return [
    [`${userFolder("XDG_DATA_HOME", ".local/share")}/applications/${PANEL_CLASS}.desktop`, `${menu.join("\n")}\n`],
    [
      `${userFolder("XDG_CONFIG_HOME", ".config")}/autostart/${PANEL_CLASS}.desktop`,
      `${[...common, exec("panel", "--tray")].join("\n")}\n`,
    ],
  ];
}

export async function installPanel(plan: Plan, overwrite: boolean, note: (text: string) => void): Promise<void> {
  for (const [path, text] of entries()) {
    if (overwrite || (await plan.read(path) ?? MARK).includes(MARK)) await plan.write(path, text);
    else note(`Left ${path} alone: ccdesk did not write it. --overwrite replaces it.`);
  }
}

/** For a menu entry from a release whose Exec would cancel `install --kde`. */
export async function renewPanel(plan: Plan): Promise<void> {
  const [[path, text]] = entries();
  if ((await plan.read(path))?.includes(MARK)) await plan.write(path, text);
}

/** False when there was nothing of ccdesk's to remove. */
export async function removePanel(plan: Plan): Promise<boolean> {
  let isRemoved = false;
  for (const [path] of entries()) {
    if (!(await plan.read(path))?.includes(MARK)) continue;
    plan.remove(path);
    isRemoved = true;
  }
  return isRemoved;
}
