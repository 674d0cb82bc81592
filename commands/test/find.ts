// The tests under some paths.
import { join } from "@std/path/posix";
import { type DeskError, explaining, toDeskError } from "../../backends/errors.ts";
import { ifThere, listFolder } from "../../backends/os/files.ts";
import { oneLine } from "../../backends/text.ts";
import type { Flow } from "../flow/file.ts";
import { loadFlow } from "../flow/includes.ts";
import { readSaved } from "../flow/saved.ts";
import type { Registry } from "../kit/define.ts";

export interface Test {
  name: string;
  file: string;
  flow?: Flow;
  /** Why it cannot be run. */
  error?: DeskError;
}

const TEST_FILE = /\.flow\.ya?ml$/i;

/** `seen` is for links to folders, which can go round. */
function filesIn(folder: string, seen = new Set<string>()): string[] {
  const real = Deno.realPathSync(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  return listFolder(folder).filter((name) => !name.startsWith(".") && name !== "node_modules").flatMap((name) => {
    const path = join(folder, name);
    const isFolder = ifThere(() => Deno.statSync(path))?.isDirectory;
    return isFolder ? filesIn(path, seen) : TEST_FILE.test(name) ? [path] : [];
  });
}

export async function findTests(paths: string[], registry: Registry): Promise<Test[]> {
  const files = paths.flatMap((path) =>
    explaining(
      `Cannot look for tests in ${oneLine(path)}`,
      "Check the path.",
      () => Deno.statSync(path).isDirectory ? filesIn(path) : [join(path)],
    )
  );
  return await Promise.all([...new Set(files)].map(async (file): Promise<Test> => {
    try {
      const flow = await loadFlow(await readSaved(file), registry);
      return { name: flow.description.trim() || file, file, flow };
    } catch (error) {
      return { name: file, file, error: toDeskError(error) };
    }
  }));
}
