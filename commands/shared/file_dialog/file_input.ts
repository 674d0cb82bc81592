// Sets a page's file input, through the dialog that it opens.
import { basename } from "@std/path/posix";
import { DeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { Handle } from "../elements/handle.ts";
import { press } from "../elements/press.ts";
import { existingPath } from "../input/clipboard_forms.ts";
import { answer, pathsToChoose } from "./answer.ts";
import { findFileDialog } from "./dialog.ts";

/** A browser takes seconds to load its first dialog. */
const OPENING_MS = 15_000;

/** `text` has a path on each line. */
export async function fillFileInput(input: Handle, text: string): Promise<{ chosen: string[]; verified: boolean }> {
  const { context, element: { name: before } } = input;
  const paths = pathsToChoose(text.split("\n").filter((line, _, { length }) => line !== "" || length === 1)).map(
    existingPath,
  );
  using _seat = await input.desk.holdSeat();
  await input.activate();
  await press(input);
  // A portal's dialog belongs to no window of the browser's.
  await answer(
    await findFileDialog(undefined, { ...context, waitMs: () => context.waitMs(OPENING_MS) }),
    paths,
    context,
  );
  const sign = paths.length === 1 ? basename(paths[0]) : String(paths.length);
  const showsIt = async (): Promise<boolean> => await input.refresh() && input.element.name.includes(sign);
  if (await input.comesTo(showsIt)) return { chosen: paths, verified: true };
  // A page may empty its input as soon as it has taken the files.
  if (input.element.name === before || !await input.refresh()) return { chosen: paths, verified: false };
  throw new DeskError("no_effect", `The dialog closed, and the input says ${quote(input.element.name)}`, {
    hint: "It may take only one file, or only some kinds.",
  });
}
