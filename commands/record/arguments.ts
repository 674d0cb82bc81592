// A call's arguments as a step would write them, less what the audit entry withholds.
import type { Withheld } from "../../safety/audit/entry.ts";
import type { Command } from "../kit/define.ts";
import { globalOptions } from "../kit/globals.ts";
import type { Region } from "../shared/pictures/regions.ts";
import type { Argument } from "./format.ts";

const lengthText = ({ amount, isShare }: Region[number]): string => `${amount}${isShare ? "%" : ""}`;

export function keptArguments(
  command: Command,
  args: Record<string, unknown>,
  { hidden, assignments }: Withheld,
): Record<string, Argument> {
  const kept: Record<string, Argument> = {};
  for (const [key, { info, schema }] of Object.entries({ ...command.args, timeout: globalOptions.timeout })) {
    const value = args[key];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(schema().safeParse(undefined).data)) continue;
    // For keys, all arguments are hidden, but only one holds what was typed.
    if (hidden.includes(key) && (command.name !== "key" || key === "key")) kept[key] = { secret: true };
    else if (assignments.includes(key)) kept[key] = { names: (value as string[]).map((each) => each.split("=")[0]) };
    else if (info.placeholder === "DURATION") kept[key] = `${value as number / 1000}s`;
    else if (info.placeholder === "X,Y,W,H") kept[key] = (value as Region).map(lengthText).join(",");
    else kept[key] = value as Argument;
  }
  return kept;
}
