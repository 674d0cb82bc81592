import { oneLine } from "../../../backends/text.ts";

/** Text for an element or an attribute of HTML or XML. What XML has no way to hold is spelt out. */
export function escapeMarkup(text: string): string {
  return text.toWellFormed().replace(/[^\n]+/g, oneLine)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
