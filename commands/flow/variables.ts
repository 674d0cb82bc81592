// Values for a flow's ${NAME}s. A value is put in as it is, once, and nothing in it is read again.
import { DeskError, usageError } from "../../backends/errors.ts";
import { didYouMean, oneLine, quote, shellQuote, shorten } from "../../backends/text.ts";
import type { Step } from "../kit/define.ts";
import type { Variable } from "./file.ts";
import { mistake } from "./nodes.ts";
import type { WrittenStep } from "./steps.ts";

/** Where the audit log keeps a secret out. Anywhere else it would be logged. */
const SECRET_PLACES = ["type text", "set-value text", "clipboard text", "key key", "launch env"];
const [SHORTEST_CUT, LONGEST_QUOTE] = [4, 500];
const REFERENCE = /\$\$\{|\$\{([^}]*)\}/g;

export function escapeReferences(text: string): string {
  return text.replaceAll("${", () => "$${");
}

/** As it is, as results quote it, and as they cut it short. */
function formsOf(secret: string): string[] {
  const cuts = [...secret].slice(0, LONGEST_QUOTE).map((_, count) => shorten(secret, count + 1)).slice(
    SHORTEST_CUT - 1,
  );
  return [secret, ...cuts].flatMap((form) => [form, oneLine(form), quote(form, Infinity).slice(1, -1)]);
}

export class Values {
  readonly #values = new Map<string, string>();
  #forms: string[] = [];

  /** For a check, secrets are not read and what has no value gets a stand-in. */
  constructor(private readonly variables: Variable[], given: string[], purpose: "run" | "check") {
    for (const assignment of given) this.#assign(assignment);
    for (const variable of variables) {
      const { name, byDefault, source } = variable;
      const value = source === undefined
        ? this.#values.get(name) ?? byDefault
        : purpose === "run" && Deno.env.get(source) || undefined;
      if (value !== undefined) this.#values.set(name, value);
      else if (purpose === "run") {
        const hint = source ? `Set the environment variable ${source}.` : `Give it one with --var ${name}=VALUE.`;
        throw mistake(variable, `${name} has no value`, hint);
      }
      if (source && value) this.#forms.push(...formsOf(value));
    }
    this.#forms = [...new Set(this.#forms)].sort((a, b) => b.length - a.length);
    // The apps that the flow launches would inherit them.
    if (purpose === "run") { for (const { source } of variables) if (source) Deno.env.delete(source); }
  }

  #assign(assignment: string): void {
    const [, name, value] = assignment.match(/^(\w+)=(.*)$/s) ?? [];
    const names = this.variables.filter(({ source }) => !source).map((each) => each.name);
    const known = names.length > 0 ? `Its variables are ${names.join(", ")}.` : "It declares none under vars.";
    if (!name) throw usageError("--var takes NAME=VALUE", known);
    const variable = this.variables.find((each) => each.name === name);
    if (!variable) {
      const hint = `${didYouMean(name, names)} ${known}`.trim();
      throw usageError(`The flow has no variable ${name}`, hint);
    }
    if (variable.source) {
      const hint = `Set the environment variable ${variable.source} instead.`;
      throw usageError(`${name} is a secret, and other programs can see a command's arguments`, hint);
    }
    this.#values.set(name, value);
  }

  get hasSecrets(): boolean {
    return this.#forms.length > 0;
  }

  fill(written: WrittenStep): { step: Step; isSecret: boolean } {
    const { command, args } = written;
    const step: Step = { tool: command.name };
    let isSecret = false;
    for (const [key, value] of Object.entries(args)) {
      let preamble = "";
      const put = (text: string): string =>
        text.replace(REFERENCE, (_, reference: string | undefined) => {
          if (reference === undefined) return "${";
          const variable = this.variables.find(({ name }) => name === reference.trim());
          if (!variable) {
            const guess = didYouMean(reference, this.variables.map(({ name }) => name));
            const hint = guess || "Declare it under vars or secrets, or write $${ for the text ${.";
            throw mistake(written, `there is no variable ${quote(reference)}`, hint);
          }
          if (variable.source && !SECRET_PLACES.includes(`${command.name} ${key}`)) {
            const hint = "A secret can be typed, set, copied, or given to an app in env.";
            throw mistake(written, `the secret ${variable.name} cannot be the ${key} of ${command.name}`, hint);
          }
          isSecret ||= variable.source !== undefined && key !== "env";
          const filling = this.#values.get(variable.name) ?? command.args[key]?.info?.choices?.[0] ?? "1";
          if (command.name !== "shell" || key !== "command") return filling;
          // What a shell's own variable holds is not evaluated, within whatever quotes it stands.
          preamble += `flow_${variable.name}=${shellQuote(filling)}; `;
          return `\${flow_${variable.name}}`;
        });
      const filled = Array.isArray(value) ? value.map(put) : put(value);
      Object.defineProperty(step, key, { value: preamble ? `${preamble}${filled}` : filled, enumerable: true });
    }
    return { step, isSecret };
  }

  /** The same data, with each secret that an app has shown back taken out of its texts. */
  hide<Data>(data: Data): Data {
    if (!this.hasSecrets) return data;
    const clean = (text: string): string => this.#forms.reduce((rest, form) => rest.replaceAll(form, "[secret]"), text);
    return JSON.parse(JSON.stringify(data), (_, value: unknown) => typeof value === "string" ? clean(value) : value);
  }

  hideIn({ name, message, hint, details, report }: DeskError): DeskError {
    return new DeskError(name, this.hide(message), this.hide({ hint, details, report }));
  }
}
