import { VERSION } from "../../backends/version.ts";
import { type Command, defineCommand } from "../kit/define.ts";
import { globalOptions } from "../kit/globals.ts";
import { exampleLines, flagRows, type HelpRow, usageLine } from "../kit/help.ts";
import { argumentRows, CONVENTIONS, EXIT_ROWS, shownCommands, TAGLINE, VARIABLE_ROWS } from "./outline.ts";

/** roff would turn these into typographic signs, and an example could then not be pasted. */
const ESCAPES: Record<string, string> = {
  "\\": "\\e",
  "-": "\\-",
  "'": "\\(aq",
  '"': "\\(dq",
  "`": "\\(ga",
  "~": "\\(ti",
  "^": "\\(ha",
};

function literal(text: string): string {
  const code = (sign: string): string => sign.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return text.replace(/[-\\'"`~^]|[^\n -~]/gu, (sign) => ESCAPES[sign] ?? `\\[u${code(sign)}]`).replace(
    /^\./gm,
    "\\&.",
  );
}

/** Words in backticks become bold. */
function prose(text: string): string {
  return literal(text).replace(/\\\(ga(.+?)\\\(ga/g, "\\fB$1\\fR").replace(/\n{2,}/g, "\n.PP\n");
}

function list(rows: HelpRow[]): string[] {
  return rows.flatMap(([term, meaning]) => [".TP", `\\fB${literal(term)}\\fR`, prose(meaning)]);
}

function commandSection(command: Command): string[] {
  return [
    `.SS ${literal(command.name)}`,
    `\\fB${literal(usageLine(command))}\\fR`,
    ".PP",
    prose(`${command.summary}. ${command.details ?? ""}`.trim()),
    ...list(argumentRows(command)),
    ...[".PP", ".EX", ...exampleLines(command).map(literal), ".EE"],
  ];
}

function manPage(commands: Command[]): string {
  return [
    `.TH CCDESK 1 "" "ccdesk ${VERSION}" "User Commands"`,
    ...[".nh", ".ad l"],
    ...[".SH NAME", `ccdesk \\- ${TAGLINE}`],
    ...[".SH SYNOPSIS", "\\fBccdesk\\fR [OPTIONS] COMMAND [ARGUMENTS]"],
    ...[".SH DESCRIPTION", prose(CONVENTIONS.join("\n\n"))],
    ...[".SH OPTIONS", "These go before or after any command.", ...list(flagRows(globalOptions))],
    ...[".SH COMMANDS", ...commands.flatMap(commandSection)],
    ...[".SH EXIT STATUS", ...list(EXIT_ROWS)],
    ...[".SH ENVIRONMENT", ...list(VARIABLE_ROWS)],
  ].join("\n");
}

export default defineCommand({
  name: "man",
  summary: "Print the man page",
  details: "Read it with `ccdesk man | man -l -`, or save it as ~/.local/share/man/man1/ccdesk.1.",
  args: {},
  examples: [[]],
  touches: { looks: true },
  unlogged: () => true,
  run: async (_args, { registry }) => ({ page: manPage(await shownCommands(registry)) }),
  text: ({ page }) => page,
});
