// The files of client/: the runtime, with a method and its types for each command.
import ts from "typescript";
import type { ArgInfo } from "../../commands/kit/args.ts";
import type { Command } from "../../commands/kit/define.ts";
import { loadAll } from "../../commands/kit/lookup.ts";
import { toolLabel } from "../../commands/kit/validate.ts";
import { registry } from "../../commands/registry.ts";
import { SERVERS, TAKES_SECRETS } from "../../commands/repl/line.ts";
import { resultTypes } from "./result_types.ts";

const HEADING = "// Made by scripts/generate, from scripts/client/runtime.ts and the commands' definitions.\n";
/** What the dispatcher and its listeners add to any result. */
const COMMON = `export interface Remarks {
  outcome?: "confirmed" | "sent";
  notes?: string[];
  yielded_ms?: number;
  /** For an agent, or with \`changes\`. */
  changes?: Record<string, unknown>;
}`;

function comment(text: string): string {
  return `/** ${text.replaceAll("*/", "*\\/")} */`;
}

function typeOf({ type, choices, items, placeholder }: ArgInfo): string {
  if (choices) return choices.map((each) => JSON.stringify(each)).join(" | ");
  if (type === "array") return items === "object" ? "object[]" : "string | string[]";
  if (placeholder === "DURATION") return "number | string";
  if (type === "integer" && /^[XY]\d?$/.test(placeholder)) return "number | `${number}%`";
  return type === "integer" ? "number" : type;
}

function declarationsOf(command: Command, result: string): { types: string; method: string } {
  const method = command.name.replace(/[- ](\w)/g, (_, letter: string) => letter.toUpperCase());
  const stem = method[0].toUpperCase() + method.slice(1);
  const takesSecret = TAKES_SECRETS.includes(command.name);
  const isNeeded = (key: string): boolean => command.args[key].info.required && !(takesSecret && key === "text");
  const fields = Object.entries(command.args).filter(([key]) => key !== "timeout").map(([key, { info }]) =>
    `${comment(info.description)}\n${toolLabel(command, key)}${isNeeded(key) ? "" : "?"}: ${typeOf(info)};`
  );
  if (takesSecret) {
    fields.push(`${comment("The environment variable that holds the text, which is a secret")}\nsecret_env?: string;`);
  }
  fields.push(`${comment('How long to wait: seconds, or a duration such as "500ms"')}\ntimeout?: number | string;`);
  const parameter = `args${Object.keys(command.args).some(isNeeded) ? "" : "?"}: ${stem}Args`;
  return {
    types: `export interface ${stem}Args {\n${
      fields.join("\n")
    }\n}\nexport type ${stem}Result = Remarks & (${result});`,
    method: `${
      comment(command.summary)
    }\n${method}(${parameter}): Promise<${stem}Result> {\nreturn this.call("${command.name}", args);\n}`,
  };
}

/** By their paths. */
export async function clientFiles(): Promise<Record<string, string>> {
  const results = await resultTypes();
  const commands = (await loadAll(registry)).filter(({ name, hidden }) => !hidden && !SERVERS.includes(name));
  const parts = commands.map((command) => declarationsOf(command, results.get(command.name)!));
  const desk = `${COMMON}\n${parts.map(({ types }) => types).join("\n")}\nexport class Desk extends Line {\n${
    parts.map(({ method }) => method).join("\n")
  }\n}`;
  const source = Deno.readTextFileSync(new URL("runtime.ts", import.meta.url)).replace(/^\/\/.*\n/, "").replace(
    "export class Desk extends Line {}",
    () => desk,
  );
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
  const script =
    ts.transpileModule(source, { compilerOptions: { ...compilerOptions, removeComments: true } }).outputText;
  return {
    "client/index.js": `${HEADING}// @ts-self-types="./index.d.ts"\n${script}`,
    "client/index.d.ts": `${HEADING}/// <reference lib="esnext.disposable" />\n${
      ts.transpileDeclaration(source, { compilerOptions }).outputText
    }`,
  };
}
