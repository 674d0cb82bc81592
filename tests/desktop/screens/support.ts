import { Sandbox } from "../../support/sandbox.ts";

/** A sandbox whose screens all stop with it. */
export function screensSandbox() {
  const box = new Sandbox();
  box.cleanUp.defer(async () => void await box.run(["screen", "stop", "--all"]));
  return box;
}

function read(pid: number | string, file: string) {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${file}`);
  } catch {
    return "";
  }
}

export function stateOf(pid: number) {
  return read(pid, "stat").match(/.*\) (\w)/s)?.[1];
}

export function isAlive(pid: number) {
  return ![undefined, "Z"].includes(stateOf(pid));
}

export function environmentOf(pid: number): Record<string, string> {
  return Object.fromEntries(read(pid, "environ").split("\0").filter(Boolean).map((entry) => entry.split(/=(.*)/s, 2)));
}

/** The live processes that were given the cookie of one of this sandbox's screens. */
export function screenProcesses(box: Sandbox) {
  return [...Deno.readDirSync("/proc")].map(({ name }) => Number(name))
    .filter((pid) => pid > 0 && environmentOf(pid).XAUTHORITY?.startsWith(`${box.dir}/run/ccdesk/screens/`))
    .map((pid) => ({ pid, name: read(pid, "comm").trim() }));
}

export function pidOf(box: Sandbox, name: string) {
  const found = screenProcesses(box).filter((process) => process.name === name);
  if (found.length !== 1) throw new Error(`${found.length} processes are called ${name}`);
  return found[0].pid;
}

export function namesIn(folder: string) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
}

export function leftovers(box: Sandbox) {
  return [...screenProcesses(box).map(({ name }) => name), ...namesIn(`${box.dir}/run/ccdesk/screens`)];
}

/** A shell line that leaves children behind in every way that hides them, and writes their pids to that file. */
export function strays(file: string) {
  const stray = (setUp = "") => `sh -c '${setUp} echo $$ >>${file}; exec sleep 600'`;
  return `${stray()} & setsid ${stray()} & (env -i setsid ${stray()} &); ${stray('trap "" TERM HUP;')} &
    until [ "$(cat ${file} 2>/dev/null | wc -l)" = 4 ]; do sleep .02; done`;
}

export function pidsIn(file: string) {
  return Deno.readTextFileSync(file).trim().split("\n").map(Number);
}

/** Runs an X client or any other program through `screen env`. */
export async function onScreen(box: Sandbox, name: string, line: string) {
  return box.witness(["sh", "-c", `${await box.ok(["screen", "env", name])}\n${line}`]);
}

export function executable(box: Sandbox, name: string, script: string) {
  const path = box.write(name, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(path, 0o755);
  return path;
}

/** A PATH that has every installed program but these. */
export function pathWithout(box: Sandbox, ...missing: string[]) {
  const folder = Deno.makeTempDirSync({ dir: box.dir });
  for (const name of namesIn("/usr/bin")) {
    if (!missing.includes(name)) Deno.symlinkSync(`/usr/bin/${name}`, `${folder}/${name}`);
  }
  return folder;
}
