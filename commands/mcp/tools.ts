// The tool list, made from the commands' definitions.
import * as z from "zod/mini";
import { usageError } from "../../backends/errors.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import type { Command, Tool } from "../kit/define.ts";
import { toolLabel } from "../kit/validate.ts";
import { toJSONSchema } from "./sdk.js";

export type ToolCommand = Command & { tool: Tool };

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object>; required?: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; openWorldHint: boolean };
  _meta?: Record<string, unknown>;
}

export function isTool(command: Command): command is ToolCommand {
  return command.tool !== undefined;
}

/** By the words of `--tools`. A list that only adds and removes starts from the default one. */
export function chooseTools(all: ToolCommand[], lists: string[]): ToolCommand[] {
  const words = lists.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const chosen = new Set<ToolCommand>();
  for (const word of words.every((each) => /^[-+]/.test(each)) ? ["default", ...words] : words) {
    const name = word.replace(/^[-+]/, "").replaceAll("-", "_");
    const meant = all.filter(({ tool }) => name === "all" || name === "default" && tool.standard || name === tool.name);
    if (meant.length === 0) {
      const names = all.map(({ tool }) => tool.name);
      const hint = didYouMean(name, names) || `The tools are ${names.join(", ")}.`;
      throw usageError(`--tools names ${quote(name)}, which is no tool`, hint);
    }
    for (const command of meant) chosen[word.startsWith("-") ? "delete" : "add"](command);
  }
  return all.filter((command) => chosen.has(command));
}

/** Flat and of simple types only, since unions, tuples and references have each broken a client. */
function schemaOf(command: ToolCommand): ListedTool["inputSchema"] {
  const { listed, asText = [], required: alsoRequired = [] } = command.tool;
  const properties = Object.entries(listed).map(([key, description]) => {
    const { schema } = asText.includes(key) ? { schema: z.string } : command.args[key];
    // Ranges, patterns and defaults would cost every request their bytes.
    const { type, items, enum: choices } = toJSONSchema(schema(), { unrepresentable: "any" });
    return [toolLabel(command, key), { type, items, enum: choices, description: description || undefined }];
  });
  const required = Object.keys(listed).filter((key) => command.args[key].info.required || alsoRequired.includes(key));
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required.map((key) => toolLabel(command, key)) : undefined,
  };
}

export function listTool(command: ToolCommand, alwaysLoad: boolean): ListedTool {
  const { name, description = `${command.summary}.`, destructive = true } = command.tool;
  const looks = command.touches.looks === true && !command.touches.input;
  return {
    name,
    description,
    inputSchema: schemaOf(command),
    // What is on a screen can come from anywhere, and a click can reach anywhere.
    annotations: { readOnlyHint: looks, destructiveHint: !looks && destructive, openWorldHint: true },
    _meta: alwaysLoad ? { "anthropic/alwaysLoad": true } : undefined,
  };
}

/** Rewrites `ccdesk tree` in a hint as the tool that an agent can call. */
export function inToolWords(text: string, commands: ToolCommand[]): string {
  // Text in double quotes came from a screen, and is left as it is.
  return text.replace(/"(?:[^"\\\n]|\\.)*"|`ccdesk ([a-z-]+)([^`\n]*)`/g, (whole, name?: string, rest = "") => {
    const command = commands.find((each) => each.name === name);
    return command
      ? `\`${command.tool.name}${
        rest.replace(/--([a-z-]+)/g, (_: string, flag: string) => toolLabel(command, flag.replaceAll("-", "_")))
      }\``
      : whole;
  });
}

/** Rewrites a bare --max-nodes in ccdesk's own words as the argument of the first tool that has it. A flag that no tool has is the person's to give. */
export function withoutFlags(text: string, commands: ToolCommand[]): string {
  return text.replace(/"(?:[^"\\\n]|\\.)*"|`[^`\n]*`|(?<![\w-])--([a-z][a-z-]*)/g, (whole, flag?: string) => {
    const key = flag?.replaceAll("-", "_") ?? "";
    const owner = commands.find(({ args, tool }) => key in args && !tool.cliOnly?.includes(key));
    return owner ? `\`${toolLabel(owner, key)}\`` : whole;
  });
}
