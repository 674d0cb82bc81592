// AT-SPI's role and state numbers, and the one spelling that ccdesk gives them for every toolkit.

export const STATE = {
  active: 1,
  armed: 2,
  busy: 3,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  resizable: 21,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  transient: 28,
  vertical: 29,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  required: 33,
  invalidEntry: 36,
  checkable: 41,
  hasPopup: 42,
  readOnly: 43,
} as const;

/** Two words of 32 bits. */
export type StateSet = number[];

export function has(states: StateSet, state: keyof typeof STATE): boolean {
  return ((states[STATE[state] >> 5] >>> (STATE[state] & 31)) & 1) === 1;
}

export function isEnabled(states: StateSet): boolean {
  return has(states, "sensitive") || has(states, "enabled");
}

/** A toolkit may take "enabled" from a field that is only read-only. */
export function isUsable(states: StateSet, role: string): boolean {
  return isEnabled(states) || role === "text field" && has(states, "readOnly");
}

export function withState(states: StateSet, state: keyof typeof STATE, holds: boolean): StateSet {
  const bit = 1 << (STATE[state] & 31);
  return states.map((word, index) => index !== STATE[state] >> 5 ? word : holds ? word | bit : word & ~bit);
}

/** A role in parentheses is never listed: it only says how to read the node. */
const ROLE_NUMBERS = {
  "alert": [2, 101, 102],
  "button": [43, 129],
  "calendar": [5],
  "canvas": [6, 18, 80],
  "cell": [56],
  "check box": [7],
  "column header": [10, 57],
  "combo box": [11],
  "date field": [12],
  "dialog": [9, 16, 19, 22],
  "document": [82, 92, 93, 94, 95, 96],
  "heading": [83],
  "image": [3, 13, 26, 27, 100],
  "label": [1, 29, 81],
  "link": [88],
  "list": [31, 98, 121],
  "list item": [32],
  "menu": [33, 41],
  "menu bar": [34],
  "menu item": [8, 35, 45, 59],
  "password field": [40],
  "progress bar": [42, 103],
  "radio button": [44],
  "row": [90],
  "row header": [47, 58],
  "slider": [15, 51, 114],
  "spin button": [52],
  "status bar": [54],
  "switch": [130],
  "tab": [37],
  "table": [55, 66],
  "terminal": [60],
  "text field": [61, 77, 79],
  "toggle button": [62],
  "tool bar": [63],
  "tooltip": [64],
  "tree": [65],
  "tree item": [91],
  "video": [106, 107],
  "(block)": [73, 85, 105, 122, 123],
  "(box)": [20, 24, 28, 30, 38, 46, 53, 67, 86],
  "(inline)": [116, 119, 120, 125, 126, 127],
  "(scroll bar)": [48],
  "(separator)": [4, 50],
  "(viewport)": [49, 68],
  "(window)": [23, 69, 75],
} as const;

/** Any other container is a `group`, which is listed when it has a name. */
export type Role = keyof typeof ROLE_NUMBERS | "group";

export const WEB_DOCUMENT = 95;
export const SPREADSHEET = 92;
export const FRAME = 23;
export const PLAIN_LIST = 31;
export const PANEL = 39;
export const POPUP_MENU = 41;
/** Text that is lowered, raised, struck out or inserted. */
export const SET_APART = [119, 120, 125, 126];

const ROLES: Role[] = [];
for (const [role, numbers] of Object.entries(ROLE_NUMBERS)) for (const number of numbers) ROLES[number] = role as Role;

export function roleOf(number: number): Role {
  return ROLES[number] ?? "group";
}

export function roleSet(...roles: Role[]): ReadonlySet<Role> {
  return new Set(roles);
}

export const GRIDS = roleSet("table", "tree", "list");

/** Those that hold a value, and are named by a label. */
export const FIELDS = roleSet("text field", "password field", "spin button", "combo box", "slider", "date field");

/** Those that are named by the text inside them. */
export const NAMED_BY_CONTENT = roleSet(
  "button",
  "toggle button",
  "check box",
  "radio button",
  "link",
  "tab",
  "menu item",
  "list item",
  "tree item",
  "cell",
  "column header",
  "row header",
  "heading",
  "tooltip",
);
