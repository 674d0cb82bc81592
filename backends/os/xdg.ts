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
