// A spreadsheet's cell takes a number directly, but text and formulas only through the keyboard.
import { typeableText } from "../../../backends/keys.ts";
import { quote } from "../../../backends/text.ts";
import { type Filled, notTaken } from "./filled.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

/** Calc respells a formula: its letter case, its spaces and the mark between arguments. */
function essence(formula: string): string {
  return formula.replace(/"[^"]*"?|[^"]+/g, (part) => {
    return part.startsWith('"') ? part : part.toUpperCase().replace(/\s/g, "").replaceAll(";", ",");
  });
}

/** A cell tells only the start of its formula, so the whole is read from the editor before it is entered. */
async function checkEditor(cell: Handle, formula: string): Promise<void> {
  const { elements } = cell.located;
  const { signal } = cell.context;
  let typed = "";
  const holdsIt = async (): Promise<boolean> => {
    const editor = (await elements.tree({ patient: true }, signal)).elements.findLast(({ states }) =>
      states.includes("focused")
    );
    typed = (editor?.clipped ? await elements.text(editor.id, signal) : editor?.name) ?? "";
    return typed.replace(/\s/g, "") === formula.replace(/\s/g, "");
  };
  if (await cell.comesTo(holdsIt)) return;
  await cell.keys(["Escape"]);
  throw notTaken(cell, formula, await cell.text(), `Calc made ${quote(typed)} of it, so it was not entered.`);
}

/** Not 007 or 1.50, which a number would not give back. */
function isNumber(text: string): boolean {
  return String(Number(text)) === text && Number.isFinite(Number(text));
}

export async function cellHolds(cell: Handle, text: string): Promise<boolean> {
  const [{ number, formula }, held] = await Promise.all([cell.handling(), cell.text()]);
  if (text.startsWith("=")) return formula !== null && essence(text.slice(1)).startsWith(essence(formula));
  if (formula !== null) return false;
  if (isNumber(text)) return held !== "" && number === Number(text);
  return held === text || text.startsWith("'") && held === text.slice(1) ||
    number !== 0 && number === Number(text) && text.includes(".");
}

export async function fillCell(cell: Handle, text: string): Promise<Filled> {
  if (/[\t\n]/.test(text)) {
    throw notTaken(
      cell,
      text,
      await cell.text(),
      "A tab or a line break would leave the cell. For several cells, name their range: A1:C9.",
    );
  }
  const holdsIt = (): Promise<boolean> => cellHolds(cell, text);
  if (isNumber(text) && await cell.request({ type: "write", text }) && await holdsIt()) {
    return { verified: true, typed: false };
  }

  const typeable = typeableText(text);
  using _seat = await cell.desk.holdSeat();
  await takeFocus(cell);
  // A space starts the edit with the cell emptied. Delete drops what Calc offers to complete the text with.
  await (text === "" ? cell.keys(["space", "BackSpace"]) : cell.type(typeable));
  await cell.keys(["Delete"]);
  if (text.startsWith("=")) await checkEditor(cell, text);
  await cell.keys(["Return"]);
  if (await cell.comesTo(holdsIt)) return { verified: true, typed: true };
  if (text.startsWith("=") && await cell.text() === text) {
    throw notTaken(
      cell,
      text,
      text,
      "The cell is formatted as text. Clear that with `ccdesk key ctrl+m`, and set it again.",
    );
  }
  const why =
    "Calc corrects and converts what is typed. Start the text with an apostrophe to keep it from becoming a " +
    "number or a date.";
  throw notTaken(cell, text, await cell.text(), why);
}
