import { isAbsolute, join } from "@std/path/posix";
import { homeFolder } from "./paths.ts";

/** The folder that a variable such as XDG_CONFIG_HOME names, else its usual place under the home folder. */
export function userFolder(variable: string, underHome: string): string {
  const moved = Deno.env.get(variable);
  return moved && isAbsolute(moved) ? moved : join(homeFolder(), underHome);
}

/** Where Flatpak keeps the user's own apps, and then everyone's. */
export function flatpakInstallations(): [user: string, system: string] {
  const user = Deno.env.get("FLATPAK_USER_DIR") || `${userFolder("XDG_DATA_HOME", ".local/share")}/flatpak`;
  return [user, "/var/lib/flatpak"];
}

/** Where apps and icon themes are installed, the user's own folder first. */
export function dataFolders(): string[] {
  const own = Deno.env.get("XDG_DATA_HOME") || `${Deno.env.get("HOME") ?? "/nonexistent"}/.local/share`;
  // A login shell's XDG_DATA_DIRS has the Flatpak and Snap folders; an MCP client passes none on.
  const shared = Deno.env.get("XDG_DATA_DIRS")?.split(":").filter(Boolean) ?? [];
  const usual = [`${own}/flatpak/exports/share`, "/var/lib/flatpak/exports/share", "/usr/local/share", "/usr/share"];
  return [...new Set([own, ...shared.length > 0 ? shared : [...usual, "/var/lib/snapd/desktop"]])];
}
