// A spreadsheet's cell takes a number directly, but text and formulas only through the keyboard.
import { typeableText } from "../../backends/keys.ts";
import { type Filled, notTaken } from "./filled.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

/** Calc respells a formula: its letter case, its spaces and the mark between arguments. */
function essence(formula: string): string {
  return formula.replace(/"[^"]*"|[^"]+/g, (part) => {
    return part.startsWith('"') ? part : part.toUpperCase().replace(/\s/g, "").replaceAll(";", ",");
  });
}

export async function fillCell(cell: Handle, text: string): Promise<Filled> {
  if (/[\t\n]/.test(text)) throw notTaken(cell, text, await cell.text(), "A tab or a line break would leave the cell.");
  // Not 007 or 1.50, which a number would not give back.
  const isNumber = String(Number(text)) === text && Number.isFinite(Number(text));
  const holdsIt = async (): Promise<boolean> => {
    const [{ number, formula }, held] = await Promise.all([cell.handling(), cell.text()]);
    if (text.startsWith("=")) return formula !== null && essence(formula) === essence(text.slice(1));
    if (formula !== null) return false;
    if (isNumber) return held !== "" && number === Number(text);
    return held === text || text.startsWith("'") && held === text.slice(1) ||
      number !== 0 && number === Number(text) && text.includes(".");
  };
  if (isNumber && await cell.request({ type: "write", text }) && await holdsIt()) {
    return { verified: true, typed: false };
  }

  const typeable = typeableText(text);
  using _seat = await cell.desk.holdSeat();
  await takeFocus(cell);
  // A space starts the edit with the cell emptied. Delete drops what Calc offers to complete the text with.
  await (text === "" ? cell.keys(["space", "BackSpace"]) : cell.type(typeable));
  await cell.keys(["Delete", "Return"]);
  if (await cell.comesTo(holdsIt)) return { verified: true, typed: true };
  const why =
    "Calc corrects and converts what is typed. Start the text with an apostrophe to keep it from becoming a " +
    "number or a date.";
  throw notTaken(cell, text, await cell.text(), why);
}
