// What the commands that look for text have in common.
import { DeskError } from "../../../backends/errors.ts";
import * as arg from "../../kit/args.ts";
import { isSearchable } from "./match.ts";

const MAX_LENGTH = 1000;

export const ocrOptions = {
  ocr: arg.flag("Read the pixels, even where there is a tree"),
  lang: arg.optional(arg.text("The languages for OCR, such as eng+tur; by default the config's", "LANGS")),
};

export function checkWanted(text: string): void {
  if (!isSearchable(text)) {
    // Most often an unset shell variable.
    throw new DeskError("usage", "The text to look for is empty", { hint: "Give the words as the screen shows them." });
  }
  if (text.length > MAX_LENGTH) {
    throw new DeskError("usage", `The text to look for is over the limit of ${MAX_LENGTH} characters`, {
      hint: "A few of its words are enough.",
    });
  }
}
