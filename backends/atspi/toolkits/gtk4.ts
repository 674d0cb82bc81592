import { centre, sameBox } from "../../geometry.ts";
import { fold } from "../../text.ts";
import { toScreen } from "../placement.ts";
import { has } from "../roles.ts";
import { isFocusedEntryRow } from "./entry_row.ts";
import type { Toolkit } from "./toolkit.ts";

/** Without a name of its own, a widget gives that of its class. */
const CLASS_NAME = /^[A-Z][a-z]+([A-Z][a-z]+)+$/;

/** "_Save As Save As" is "Save As". */
function withoutEcho(name: string): string {
  return name.replace("_", "").match(/^(.+) \1$/)?.[1] ?? name.match(/^(.+) \1$/)?.[1] ?? name;
}

export const gtk4: Toolkit = {
  matches: ({ toolkitName, version }) => /^gtk$/i.test(toolkitName) && parseInt(version) >= 4,
  countsFromWindow: true,
  // 4.8 has it only on its windows.
  omitsShowing: true,
  // The versions that have it everywhere.
  dropsPadding: (states) => has(states, "showing"),
  // It places a popover at the corner of what opened it.
  popoverName: /^Gtk(Tree)?Popover$/,
  // In 4.8 a page that has been switched away from keeps its states and its box, but contains no point.
  // Later versions have `showing`, and there nothing contains any point.
  async isHidden({ path, role, states, extents, parentRole, parentBox, placement, frame: { remote, coordinates } }) {
    // They give such a page no children, and the whole window's box.
    const isTooWide = extents && parentBox && toScreen(extents, placement).width > parentBox.width;
    if (role === "group" && parentRole !== "(viewport)" && isTooWide && await remote.childCount(path) === 0) {
      return true;
    }
    if (!extents || has(states, "showing")) return extents === null;
    const { x, y } = centre(extents);
    return await remote.ask<boolean>(path, "Component", "Contains", "iiu", x, y, coordinates) === false;
  },
  // Later versions give a stack's page the box of the widget on it, and then count that widget's place from the page.
  place({ extents, placement, parentBox, parentOffset }) {
    if (!extents || !parentBox || !parentOffset) return placement;
    const [{ x, y }, { offset }] = [parentOffset, placement];
    const isCountedTwice = sameBox(toScreen(extents, placement), {
      ...parentBox,
      x: parentBox.x + x,
      y: parentBox.y + y,
    });
    return isCountedTwice ? { ...placement, offset: { x: offset.x - x, y: offset.y - y } } : placement;
  },
  leavesOutAnchors: true,
  tellsOnlyListeners: true,
  disablesOnlyItself: (role) => role !== "(window)",
  recyclesRows: true,
  drawsRows: true,
  className: CLASS_NAME,
  misnamesCells: true,
  movesInTextSilently: true,
  // 4.8 gives out the text of an entry that hides it, and what is drawn only to a question that goes by the layout.
  // Later versions give the dots.
  async hidesText(objects, path) {
    const [drawn, start = ""] = await Promise.all([
      objects.ask<string>(path, "Text", "GetStringAtOffset", "iu", 0, 0),
      objects.text(path, 8),
    ]);
    return /^[●•∗✻]+$/.test(start) || start !== "" && /^[●•∗✻*]$/.test(drawn ?? "") && !start.startsWith(drawn!);
  },
  hidesFocus: isFocusedEntryRow,
  readChoice: () => Promise.resolve(null),
  correctNode(node) {
    const { role, name } = node;
    const isWording = ["label", "menu item", "link"].includes(role) || !/^(Gtk|Adw)/.test(name) && /button$/.test(role);
    if (!isWording && CLASS_NAME.test(name)) node.name = "";
    // It repeats the words of a button that is labelled twice, as a dialog's are.
    if (role === "button") node.name = withoutEcho(node.name);
    // An expander, which GTK 3 calls a toggle button.
    if (role === "button" && has(node.states, "expandable") && !has(node.states, "hasPopup")) {
      node.role = "toggle button";
    }
    // Every tab of a notebook is called "Tab".
    if (role === "tab") [node.name, node.hint] = ["", node.name];
  },
  correctNameless(node) {
    if (node.label.startsWith("Gtk") && CLASS_NAME.test(node.label)) node.label = "";
  },
  // An entry that hides its text shows no bullets while it is empty, so only its name tells.
  correctElement(element) {
    const isLikely = element.role === "text field" && element.value === "" &&
      /\b(pass(word|phrase|code)|pin|parola|sifre)\b/.test(fold(element.name));
    return isLikely ? { ...element, role: "password field", value: null } : element;
  },
  // A write does not fire `change-value`.
  writes: { slider: "input first" },
  loadsWhatIsSet: true,
  ignoresFocusRequests: true,
  invoke: "safe",
};
