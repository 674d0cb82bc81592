// What runs on this machine. /proc is closed to ccdesk's permission set, so `ps` is asked.
import { DeskError } from "../errors.ts";
import { quote } from "../text.ts";
import { installHint } from "./packages.ts";
import { findSystemProgram, runProgram } from "./programs.ts";

/**
 * A line for each process that `selection` picks, with those columns. Where `ps` is missing or fails there are none,
 * unless the answer is `neededFor` something, which reads like "Finding Firefox": then that is an error.
 */
export async function listProcesses(
  selection: string[],
  columns: string[],
  signal: AbortSignal,
  neededFor?: string,
): Promise<string[]> {
  const ps = findSystemProgram("ps");
  const args = ["-ww", ...selection, ...columns.flatMap((column) => ["-o", `${column}=`])];
  const ran = ps === undefined ? undefined : await runProgram(ps, args, { signal });
  // It also fails, without a word, when no process is picked.
  const problem = !ran ? "is not installed" : ran.code !== 0 && ran.stderr.trim() && `says ${quote(ran.stderr.trim())}`;
  if (neededFor && problem) {
    throw new DeskError("unavailable", `${neededFor} needs the program ps, which ${problem}`, {
      hint: installHint(["ps"]),
    });
  }
  return ran?.text.split("\n").map((line) => line.trimStart()).filter(Boolean) ?? [];
}
