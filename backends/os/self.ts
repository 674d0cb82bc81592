import { fromFileUrl } from "@std/path/posix";

/** The words that start this same ccdesk again, under the same permissions. */
export function selfCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  // A launcher names itself, since the script that it runs cannot tell which flags it was started with.
  const launcher = Deno.env.get("CCDESK_LAUNCHER");
  if (launcher) return [launcher];
  const config = fromFileUrl(new URL("deno.json", Deno.mainModule));
  return [Deno.execPath(), "run", "--quiet", "--config", config, "--permission-set=ccdesk", Deno.mainModule];
}
