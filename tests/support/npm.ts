import { assert } from "@std/assert";
import { ROOT } from "./sandbox.ts";

/** For what Deno cannot load or must not lock: native programs. Gives the folder. */
export async function installFromNpm(name: string, packages: string[]) {
  const folder = `${ROOT}/.tools/${name}`;
  const quiet = ["--silent", "--no-audit", "--no-fund", "--prefer-offline", "--ignore-scripts"];
  const { success } = await new Deno.Command("npm", { args: ["install", "--prefix", folder, ...quiet, ...packages] })
    .output();
  assert(success, `npm could not install ${packages.join(", ")}`);
  return folder;
}
