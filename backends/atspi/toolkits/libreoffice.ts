import { toScreen } from "../placement.ts";
import type { Toolkit } from "./toolkit.ts";

export const libreoffice: Toolkit = {
  matches: ({ toolkitName, title }) => /^(soffice|libreoffice)/i.test(title) || toolkitName === "VCL",
  misnamesParents: true,
  // It keeps a menu bar of its own, which is never drawn, below the one that GTK draws for it.
  isHidden: ({ role, extents, placement, frame }) =>
    role === "menu bar" && (!extents || placement.offset.y !== frame.placement.offset.y),
  // It places its own widgets as if the window had no menu bar, and the GTK ones inside them truly. At each seam a
  // container and its child of the same size give different places, and the container's is right.
  place({ role, extents, parentBox, placement }) {
    if (!extents || role !== "(box)" && role !== "group") return undefined;
    const { x, y, width, height } = toScreen(extents, placement);
    if (parentBox?.x !== x || parentBox.width !== width || parentBox.height !== height) return undefined;
    return { ...placement, offset: { x: placement.offset.x, y: placement.offset.y + parentBox.y - y } };
  },
  // With GTK 3 it makes its own drop-downs, of a wide toggle button that tells nothing.
  correctNameless(node) {
    const { role, box, hint } = node;
    if (role === "toggle button" && box && box.width > 2 * box.height) {
      Object.assign(node, { role: "combo box", alias: { role, name: hint } });
    }
  },
  namesCellsByAddress: true,
  labelsHaveText: true,
  // No table has this many, and no spreadsheet fewer.
  sheetColumns: 1024,
};
