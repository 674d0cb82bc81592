// Sets a row's own check box, which is no element.
import { intersect, pad } from "../../../backends/geometry.ts";
import { beginsWithEmptyBox } from "../../../backends/vision/empty_box.ts";
import { type Filled, notTaken } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { clickAlone, hasNewEditor } from "./row_editor.ts";

/** With the frame of the focus. */
const GRID_LINE_PX = 1;

export async function showsEmptyBox(cell: Handle): Promise<boolean> {
  await cell.activate();
  const { box } = cell.element;
  const shown = box && intersect(pad(box, -GRID_LINE_PX), { x: 0, y: 0, ...await cell.desk.size() });
  return !!shown && beginsWithEmptyBox(await cell.desk.capture(shown));
}

export async function tickRow(row: Handle, wanted: boolean, text: string): Promise<Filled> {
  const holdsIt = async (): Promise<boolean> => await row.refresh() && row.is("checked") === wanted;
  if (await holdsIt()) return { verified: true, typed: false };
  using _seat = await row.desk.holdSeat();
  const earlier = row.tree;
  /** A click or a Space may open one, where the next key would replace the row's text. */
  const closeEditor = async (): Promise<void> => {
    await row.lookAround();
    if (hasNewEditor(row, earlier)) await row.keys(["Escape"]);
  };
  await clickAlone(row);
  if (!await holdsIt()) await closeEditor().then(() => row.keys(["space"]));
  if (await row.comesTo(holdsIt)) return { verified: true, typed: false };
  await closeEditor();
  throw notTaken(row, text, String(!wanted), "It may have no check box, or one that cannot be changed.");
}
