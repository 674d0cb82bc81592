import { DeskError, messageOf } from "../../backends/errors.ts";
import { type Config, configPath, DEFAULT_CONFIG } from "./config.ts";

let loaded: { stamp: string; config: Config } | undefined;

/** Undefined only when there is truly no file. One that cannot be read must never mean "no guards". */
function stampOf(path: string): string | undefined {
  try {
    Deno.lstatSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
  }
  try {
    const { mtime, ctime, size, ino } = Deno.statSync(path);
    return [path, mtime?.getTime(), ctime?.getTime(), size, ino].join();
  } catch (error) {
    throw new DeskError("usage", `Cannot read ${path}: ${messageOf(error)}`, { hint: "Mend its link or permissions." });
  }
}

/** As the file is now, so that an edit reaches a running server. */
export async function loadConfig(): Promise<Config> {
  const path = configPath();
  const stamp = stampOf(path);
  if (stamp === undefined) return DEFAULT_CONFIG;
  if (loaded?.stamp !== stamp) loaded = { stamp, config: await (await import("./file.ts")).readConfig(path) };
  return loaded.config;
}
