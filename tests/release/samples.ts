// Files as the released build stored them. Each folder of samples/ is laid out as a sandbox is. A text's name ends in
// .sample, which keeps formatters off it, and it has placeholders for what belongs to one machine.
import { CCDESK, type Sandbox } from "../support/sandbox.ts";

/** Copies a folder of samples into the sandbox, and gives each file's content by its path there. */
export function restore(sandbox: Sandbox, sample: string) {
  // A screen's processes are ended by this number, so it must be no other screen's.
  const family = String(1e10 + Math.floor(Math.random() * 9e10));
  const restored: Record<string, string | Uint8Array> = {};
  const copy = (folder: string) => {
    const source = new URL(`samples/${sample}/${folder}`, import.meta.url);
    for (const { name, isDirectory } of Deno.readDirSync(source)) {
      const file = new URL(name, source);
      if (isDirectory) copy(`${folder}${name}/`);
      else if (!name.endsWith(".sample")) restored[folder + name] = Deno.readFileSync(file);
      else {
        restored[folder + name.slice(0, -".sample".length)] = Deno.readTextFileSync(file)
          .replaceAll("@DIR@", sandbox.dir).replaceAll("@CCDESK@", CCDESK).replaceAll("@FAMILY@", family);
      }
    }
  };
  copy("");
  Deno.mkdirSync(sandbox.env.CCDESK_RUNTIME_DIR, { recursive: true, mode: 0o700 });
  for (const [path, content] of Object.entries(restored)) sandbox.write(path, content);
  return restored;
}

export function jsonLines(text: string | Uint8Array) {
  return String(text).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
