import { homeFolder } from "./paths.ts";

/** The folder that a variable such as XDG_CONFIG_HOME names, else its usual place under the home folder. */
export function userFolder(variable: string, underHome: string): string {
  const moved = Deno.env.get(variable);
  return moved?.startsWith("/") ? moved : [homeFolder(), underHome].filter(Boolean).join("/");
}
