// What is on disk, for tests of the commands that change a user's files.
import type { Sandbox } from "./sandbox.ts";

/** Each file under a folder with its text, and each folder as null. */
export function snapshot(folder: string): Record<string, string | null> {
  const found: Record<string, string | null> = {};
  for (const { name, isDirectory, isFile } of Deno.readDirSync(folder)) {
    const path = `${folder}/${name}`;
    Object.assign(found, { [path]: isFile ? Deno.readTextFileSync(path) : null }, isDirectory && snapshot(path));
  }
  return found;
}

export function filesUnder(folder: string): string[] {
  return Object.entries(snapshot(folder)).filter(([, text]) => text !== null).map(([path]) => path).sort();
}

export function writeProgram(sandbox: Sandbox, name: string, script: string): string {
  const path = sandbox.write(name, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(path, 0o755);
  return path;
}
