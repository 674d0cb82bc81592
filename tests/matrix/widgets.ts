// The rows of the matrix: what is asked of each widget, in the same words for every toolkit.

export const OPERATIONS = ["list", "find", "act", "read", "expect"] as const;
export type Operation = typeof OPERATIONS[number];

/** In a command, `=5` stands for the ref of the cell that shows 5, or of the field in it. */
export interface Widget {
  /** Commands that put it on show. */
  open?: string[][];
  /** Its name, and the roles that it may have. */
  name: string;
  roles: string[];
  /** Commands that press or set it. `heard` is then the last value in the app's log for that widget. */
  act: string[][];
  heard?: [widget: string, value: unknown];
  /** The element that `read` and `expect` ask about, where that is another. */
  shows?: string;
  /** In what `read` prints. */
  reads: string;
  /** Options of `expect` that hold, and others that do not. */
  holds: string[];
  fails: string[];
  /** What it shows is read and expected as a text on the screen, not as an element. */
  isPlainText?: true;
  /** Acting on it takes it away, so it is read first. */
  isPassing?: true;
}

const press = (name: string, ...options: string[]) => ["click-element", name, ...options];
const set = (name: string, text: string) => ["set-value", name, text];
const state = (name: string) => ({ holds: ["--state", name], fails: ["--state", `not-${name}`] });
const there = { holds: [], fails: ["--gone"] };

function field(name: string, roles: string[], text: string, heard: unknown = text): Widget {
  const values = { reads: text, holds: ["--value", text], fails: ["--value", "other"] };
  return { name, roles, act: [set(name, text)], heard: [name, heard], ...values };
}

function toggle(name: string, roles: string[]): Widget {
  return { name, roles, act: [set(name, "true")], heard: [name, true], reads: name, ...state("checked") };
}

function passing(name: string, roles: string[], open: string[][]): Widget {
  return { open, name, roles, act: [press(name)], heard: [name, null], reads: name, ...there, isPassing: true };
}

const ROW = ["list item", "cell", "tree item"];

export const WIDGETS = {
  "Button": { name: "Done", roles: ["button"], act: [press("Done")], heard: ["Done", null], reads: "Done", ...there },
  "Check box": toggle("Agree", ["check box"]),
  "Radio button": toggle("Large", ["radio button", "check box"]),
  "Switch": toggle("Power", ["switch", "toggle button", "check box"]),
  "One-line field": field("Name", ["text field"], "Zoë K"),
  "Multi-line field": field("Notes", ["text field"], "one\ntwo"),
  "Password": {
    ...field("Password", ["password field"], "s3 cret"),
    shows: "password:Password",
    reads: "",
    ...state("focused"),
  },
  // A page may take a number only once the focus has left it.
  "Spin button": {
    ...field("Count", ["spin button", "text field"], "42", 42),
    act: [set("Count", "42"), ["key", "Tab"]],
  },
  "Slider": field("Level", ["slider"], "37", 37),
  "Short combo box": field("Colour", ["combo box"], "Blue"),
  "Long combo box": field("Item", ["combo box"], "Item 140"),
  "Editable combo box": field("Fruit", ["combo box"], "Pear"),
  "Date": { ...field("Date", ["date field", "spin button"], "2031-03-09"), reads: "2031", ...there },
  "Tabs": {
    name: "Advanced",
    roles: ["tab"],
    act: [press("tab:Advanced")],
    heard: ["Tabs", "Advanced"],
    reads: "Advanced",
    ...state("selected"),
  },
  "Expander": {
    name: "More",
    roles: ["toggle button", "button"],
    act: [press("More"), press("More"), press("More")],
    heard: ["More", true],
    reads: "Hidden depths",
    isPlainText: true,
    ...there,
  },
  "Menu bar": {
    name: "File",
    roles: ["menu", "button"],
    act: [["menu", "Witness", "File", "Recent", "Letter"]],
    heard: ["Letter", null],
    reads: "File",
    ...there,
  },
  "Context menu": passing("By name", ["menu item"], [press("Options", "--button", "right"), press("Sort")]),
  "Popover": {
    ...passing("Dismiss", ["button"], [press("Details")]),
    shows: "Three parcels are late",
    reads: "Three parcels are late",
  },
  "List of 10,000 rows": {
    name: "Row 2",
    roles: ROW,
    act: [press("Row 400")],
    heard: ["Rows", "Row 400"],
    shows: "Row 400",
    reads: "Row 400",
    ...state("selected"),
  },
  "Tree with check boxes": toggle("Olives", ["check box", ...ROW]),
  "Editable table": {
    name: "Nut",
    roles: ["cell", "label", "row header"],
    act: [set("=5", "7")],
    heard: ["Parts", "Nut=7"],
    shows: "=7",
    reads: "7",
    ...there,
  },
  "Scrolled form": { ...field("Field 25", ["text field"], "far") },
  "Frame": field("Framed", ["text field"], "inside"),
  "Shadow DOM": field("Shadowed", ["text field"], "hidden"),
  "Modal dialog": {
    open: [press("Ask")],
    name: "Answer",
    roles: ["text field"],
    act: [set("Answer", "yes"), press("OK")],
    heard: ["Answer", "yes"],
    shows: "OK",
    reads: "OK",
    ...there,
    isPassing: true,
  },
  "Tooltip": {
    open: [["hover", "Done"]],
    name: "Done",
    roles: ["button"],
    act: [],
    reads: "Ends the form",
    isPlainText: true,
    ...there,
  },
} satisfies Record<string, Widget>;

export type WidgetName = keyof typeof WIDGETS;
