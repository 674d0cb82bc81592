import { DeskError } from "../backends/errors.ts";
import { MAX_TYPED_CHARACTERS } from "../backends/keys.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters } from "../backends/text.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { parseWanted } from "./shared/elements/names.ts";
import { elementLine } from "./shared/elements/describe.ts";
import { fill, SETTABLE_ROLES } from "./shared/elements/fill.ts";
import { elementArg, NoTree, nthArg } from "./shared/elements/locate.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { windowSummary } from "./shared/windows/find.ts";

function checkText(text: string): string {
  if (countCharacters(text) > MAX_TYPED_CHARACTERS) {
    throw new DeskError("usage", `The text is over the limit of ${MAX_TYPED_CHARACTERS} characters`, {
      hint: "Paste it instead, with `ccdesk clipboard set`.",
    });
  }
  // D-Bus hangs up on either.
  if (!text.includes("\0") && text.isWellFormed()) return text.replace(/\r\n?/g, "\n");
  throw new DeskError("usage", "The text has a NUL or half a surrogate pair", { hint: "Take it out." });
}

async function readText(given: string, context: Context): Promise<string> {
  // Over MCP there is no stdin, and a dash is a dash.
  if (given !== "-" || context.caller.via === "mcp") return checkText(given);
  const bytes = await context.readInput("-", 4 * MAX_TYPED_CHARACTERS + 4);
  return checkText(decodeText(bytes, "The text on stdin").replace(/\r?\n$/, ""));
}

export default defineCommand({
  name: "set-value",
  summary: "Set a field, slider, check box, combo box, date or cell, and read it back",
  details:
    "A field that ignores a direct write is typed into. A check box or a row that has one takes true or false, " +
    "a combo box the name of a choice, a date or a time 2031-03-09 or 14:30. A value that did not take is exit 17, " +
    "with what the app holds. A password field is never read, so its answer is `verified: false`. In an app with no " +
    "tree, T is the label beside a one-line field.",
  args: {
    ref: elementArg,
    text: arg.text("The value; - reads it from stdin, less one trailing newline"),
    nth: nthArg,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["ref", "text"],
  examples: [["Email", "zoe@example.org"], ["check box:Gift wrap", "true"], ["B2", "=SUM(A1:A9)", "--window", "Calc"]],
  touches: { input: true },
  tool: {
    name: "set_value",
    standard: true,
    description: "Set and verify a field, slider, check box (true/false), select, date (2031-03-09) or sheet cell.",
    listed: { ref: "e12, a name, or role:name", text: "", window: "", nth: "" },
  },
  check({ ref, text }) {
    parseWanted(ref);
    checkText(text);
  },
  async run({ ref, text, window, nth }, context) {
    const value = await readText(text, context);
    const setting = actOn({ element: ref, window, nth }, context, { roles: SETTABLE_ROLES }, async (handle) => {
      const filled = await fill(handle, value);
      await handle.refresh();
      const [element, outcome] = [await handle.summary(), outcomeOf(filled.verified)];
      return { element, ...filled, window: windowSummary(handle.window), outcome };
    });
    return await setting.catch(async (error: unknown) => {
      if (!(error instanceof NoTree)) throw error;
      const { fillByLabel } = await import("./shared/pictures/fill_by_label.ts");
      const filled = await fillByLabel(error, { label: parseWanted(ref).name ?? "", nth }, value, context);
      return { ...filled, window: windowSummary(error.window), outcome: outcomeOf(filled.verified) };
    });
  },
  text: ({ element, verified, typed }) => {
    return `${typed ? "Typed into" : "Set"} ${elementLine(element)}${verified ? "" : " (not read back)"}`;
  },
});
