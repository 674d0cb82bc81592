// The text of docs/reference.md, from the definitions of the commands.
import type { Command } from "../commands/kit/define.ts";
import { globalOptions } from "../commands/kit/globals.ts";
import { exampleLines, flagRows, type HelpRow, usageLine } from "../commands/kit/help.ts";
import { argumentRows, CONVENTIONS, EXIT_ROWS, shownCommands, VARIABLE_ROWS } from "../commands/manual/outline.ts";
import { registry } from "../commands/registry.ts";

/** Outside backticks, signs that Markdown would act on stay text. */
function prose(text: string): string {
  return text.replace(/(`[^`]*`)|[\\*<[]/g, (sign, code) => code ?? `\\${sign}`);
}

function table(heads: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? [] : [[heads, heads.map(() => "---"), ...rows].map(line).join("\n")];
}

function terms(head: string, rows: HelpRow[]): string[] {
  return table([head, "Meaning"], rows.map(([term, meaning]) => [`\`${term}\``, prose(meaning)]));
}

function toolSentence({ tool }: Command): string[] {
  if (!tool) return [];
  const renamed = Object.entries(tool.rename ?? {}).map(([own, listed]) => `\`${own}\` as \`${listed}\``);
  const cliOnly = (tool.cliOnly ?? []).map((name) => `\`${name}\``);
  return [
    `MCP tool and step: \`${tool.name}\`${tool.standard ? "" : " (listed only with `mcp --tools`)"}` +
    `${renamed.length > 0 ? `, with ${renamed.join(", ")}` : ""}` +
    `${cliOnly.length > 0 ? `, without ${cliOnly.join(", ")}` : ""}.`,
  ];
}

function commandSection(command: Command): string[] {
  return [
    `### ${command.name}`,
    `\`${usageLine(command)}\``,
    prose(`${command.summary}. ${command.details ?? ""}`.trim()),
    ...terms("Argument", argumentRows(command)),
    ["```sh", ...exampleLines(command), "```"].join("\n"),
    ...toolSentence(command),
  ];
}

export async function referenceText(): Promise<string> {
  const commands = await shownCommands(registry);
  const index = commands.map(({ name, summary }) => [`[${name}](#${name.replaceAll(" ", "-")})`, prose(summary)]);
  return [
    "<!-- deno-fmt-ignore-file -->",
    "# Command reference",
    "`scripts/generate` makes this page from the definitions of the commands, which also give `ccdesk help`.",
    ...table(["Command", "What it does"], index),
    "## Conventions",
    ...CONVENTIONS,
    "Over MCP and in a batch, an option is an argument in snake_case.",
    "## Options for every command",
    ...terms("Option", flagRows(globalOptions)),
    "## Commands",
    ...commands.flatMap(commandSection),
    "## Exit codes",
    ...terms("Code", EXIT_ROWS),
    "## Environment",
    ...terms("Variable", VARIABLE_ROWS),
  ].join("\n\n") + "\n";
}
