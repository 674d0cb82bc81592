import { messageOf } from "../../backends/errors.ts";
import { listFolder, writeAtomic } from "../../backends/os/files.ts";
import { makeFolder } from "../../backends/os/paths.ts";
import { runProgram } from "../../backends/os/programs.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import type { ScreenState } from "../../backends/screens/state_file.ts";
import type { WindowInfo } from "../../backends/types.ts";

const LOOK_LIMIT_MS = 15_000;
const MOST_TREES = 20;

/** In a process of its own, so that it also works after a signal has aborted this call, as a CI timeout does. */
async function look(screen: ScreenState, ...words: string[]): Promise<Uint8Array> {
  const [program, ...args] = [...selfCommand(), "--screen", screen.name, ...words];
  const { code, stdout, stderr } = await runProgram(program, args, { signal: NEVER_ABORTED, limitMs: LOOK_LIMIT_MS });
  if (code !== 0) throw new Error(stderr.split("\n")[0] || `exit ${code}`);
  return stdout;
}

/** Saves all that can still be had of a screen, and returns what could not. */
export async function saveArtifacts(screen: ScreenState, folder: string): Promise<string[]> {
  const missing: string[] = [];
  const attempt = (what: string, work: () => unknown): Promise<unknown> =>
    Promise.try(work).catch((error: unknown) => missing.push(`${what}: ${messageOf(error)}`));
  const save = async (file: string, ...words: string[]): Promise<Uint8Array> => {
    const content = await look(screen, ...words);
    writeAtomic(`${makeFolder(folder)}/${file}`, content);
    return content;
  };

  await attempt("the screenshot", () => save("screenshot.png", "screenshot", "-"));
  await attempt("the windows", async () => {
    const listing = new TextDecoder().decode(await save("windows.json", "windows", "--json"));
    const { windows } = JSON.parse(listing) as { windows: WindowInfo[] };
    await Promise.all(
      windows.slice(0, MOST_TREES).map(({ id }) =>
        attempt(`the tree of ${id}`, () => save(`tree-${id}.txt`, "tree", id))
      ),
    );
  });
  await attempt("the logs", () => {
    const copies = makeFolder(`${folder}/logs`);
    for (const name of listFolder(screen.logs)) Deno.copyFileSync(`${screen.logs}/${name}`, `${copies}/${name}`);
  });
  return missing;
}
