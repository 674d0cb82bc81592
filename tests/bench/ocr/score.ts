import { centre, contains } from "../../../backends/geometry.ts";

/** Straight and curly quotes, and the two ways to write an ellipsis, look the same on a screen. */
const plain = (text) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll("…", "...");

/** The words that an engine put in a label's box. */
export function readAt(label, words) {
  return plain(words.filter((word) => contains(label.box, centre(word.box))).map((word) => word.text).join(" "));
}

/** Whether the label's words were read there in order, with their case, accents and punctuation. */
export function isReadExactly(label, words) {
  return ` ${readAt(label, words)} `.includes(` ${plain(label.text)} `);
}
