import { findProgram } from "./programs.ts";

/** The caller's PATH, and then the usual places, which cron and MCP clients may have left out. */
export const SYSTEM_PATH: string = [Deno.env.get("PATH"), "/usr/bin", "/bin"].filter(Boolean).join(":");

/** One of the small tools that every Linux has, such as grep or nice. */
export function findSystemProgram(name: string): string | undefined {
  return findProgram(name, SYSTEM_PATH);
}
