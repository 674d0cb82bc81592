// A call's arguments as a step would write them, less what the audit entry withholds.
import type { Box } from "../../backends/geometry.ts";
import type { Withheld } from "../../safety/audit/entry.ts";
import type { Command } from "../kit/define.ts";
import { globalOptions } from "../kit/globals.ts";
import type { Argument } from "./format.ts";

export function keptArguments(
  command: Command,
  args: Record<string, unknown>,
  { hidden, assignments }: Withheld,
): Record<string, Argument> {
  const kept: Record<string, Argument> = {};
  for (const [key, schema] of Object.entries({ ...command.args, timeout: globalOptions.timeout })) {
    const value = args[key];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(schema.safeParse(undefined).data)) continue;
    // For keys, all arguments are hidden, but only one holds what was typed.
    if (hidden.includes(key) && (command.name !== "key" || key === "key")) kept[key] = { secret: true };
    else if (assignments.includes(key)) kept[key] = { names: (value as string[]).map((each) => each.split("=")[0]) };
    else if (schema.info.placeholder === "DURATION") kept[key] = `${value as number / 1000}s`;
    else if (schema.info.placeholder === "X,Y,W,H") kept[key] = Object.values(value as Box).join(",");
    else kept[key] = value as Argument;
  }
  return kept;
}
