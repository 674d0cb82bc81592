// What the kernel says of a process.
export function residentMiB(pid: number) {
  return Number(Deno.readTextFileSync(`/proc/${pid}/status`).match(/^VmRSS:\s+(\d+)/m)![1]) / 1024;
}

export function descriptorCount(pid: number) {
  return [...Deno.readDirSync(`/proc/${pid}/fd`)].length;
}

/** In clock ticks, usually of 10 ms. */
export function cpuTicks(pid: number) {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).replace(/^.*\) /, "").split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

/** The live processes whose environment contains that text. */
export function processesWith(text: string) {
  return [...Deno.readDirSync("/proc")].filter(({ name }) => /^\d+$/.test(name)).flatMap(({ name }) => {
    try {
      if (!Deno.readTextFileSync(`/proc/${name}/environ`).includes(text)) return [];
      return [{ pid: Number(name), command: Deno.readTextFileSync(`/proc/${name}/cmdline`).replaceAll("\0", " ") }];
    } catch {
      return [];
    }
  });
}
