import type { Box, Point } from "../geometry.ts";
import type { WindowInfo } from "./windows.ts";

export interface Element {
  /** The same for as long as the element lives, across processes, and never another element's. */
  id: string;
  /** Spelt the same for every toolkit: `button`, `check box`, `text field`, `password field`, `link`, `menu item`. */
  role: string;
  /** Its own name, else that of its label. */
  name: string;
  /** Null where it has none. A password field's is never read. */
  value: string | null;
  /** Only those worth printing, such as focused, checked, selected, disabled. */
  states: string[];
  /** The part that is in view. Null with the state `offscreen`, and where the toolkit gives no true place. */
  box: Box | null;
  /** How many listed elements it is inside of. */
  depth: number;
  /** Its name or value is only the start of its text; `WindowElements.text` gives all of it. */
  clipped?: true;
  /** All of a clipped value, where it has been read. */
  whole?: string;
  /** In a menu, a drop-down list or a popover that is open. An `inset` one is drawn inside the window, and takes its input. */
  floating?: true | "inset";
  /** A label whose text is also the name of a listed element. */
  caption?: true;
  /** A cell whose name is its address, and whose text is in the elements inside it. */
  addressed?: true;
  /** The same for all that is in one row of a table or one item of a list, where its app has such. */
  row?: string;
  /** What its app calls it, where that is something else. It answers to this too. */
  alias?: { role: string; name: string };
  /** Where the tree was asked for them. */
  details?: Details;
}

/** Each is left out where the element has none. */
export interface Details {
  description?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  step?: number;
}

/** What it takes to act on an element. */
export interface Handling {
  /** The names that `invoke` takes, the default one first. */
  actions: string[];
  /**
   * Whether to press it by `invoke` rather than by real input. `best`: nothing can intercept it. `safe`: it works,
   * but the app reacts late. `unsafe`: it freezes the app if it opens a modal dialog.
   */
  invoke: "best" | "safe" | "unsafe";
  /** A menu item's action that runs it and leaves its menu open, where the menu would take the next keys. */
  actionLeavingMenuOpen?: string;
  /** An app that waits for its menu's answer does not hear that action. */
  menuAwaitsInput: boolean;
  /** Its action gives it the focus first, and the app may answer that by changing it. */
  focusesFirst: boolean;
  /** A row that has a check box as a part of itself. */
  isCheckable: boolean;
  /** Where it holds a date or a time, Tab goes through its parts. */
  editsInSections: boolean;
  /** It can have the focus, but not on request. */
  isReachedByTab: boolean;
  /** Where it is a cell, only its table's losing the focus tells that its editor is open. */
  hidesEditors: boolean;
  /** It takes a key combination as that is pressed, and no text. */
  recordsKeys: boolean;
  /** A file chooser, or a page's `input` that looks like a button, as its file inputs do. */
  picksFiles: boolean;
  multiline: boolean;
  /** Where a link's text begins. One that wraps has a box that also spans other words. */
  firstLetter: Box | null;
  /** For what is out of view: the view that it belongs to, and how far below that view's middle it lies. */
  beyond: { view: Box; dy: number; isCell: boolean } | null;
  /** The exact number in a slider, a spin button or a spreadsheet's cell, whose text may be rounded. */
  number: number | null;
  /** A spreadsheet cell's formula, without its equals sign. LibreOffice tells it only up to its first : or ;. */
  formula: string | null;
  range: { min: number; max: number } | null;
  /** A combo box's choices, where the toolkit tells them while it is closed. */
  options: string[];
  /** Its choices that are in submenus, each after the names of those. */
  nestedOptions: string[][];
  /** A combo box that shows each of its several choices as an item. */
  chosen?: string[];
}

/** Rows and columns count from 0. */
export interface CellRange {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export interface Grid {
  rows: number;
  columns: number;
  /** A spreadsheet, whose cells are named by their address and whose size says nothing about its content. */
  isSheet: boolean;
  /** It has only the rows that its page has drawn, which count from the first of those. */
  isPartial?: boolean;
  /** The column titles, where they are not a row of the grid. */
  headers: string[];
  /** The id of the first cell in those rows whose text is wanted. */
  find(
    row: number,
    rows: number,
    isWanted: (text: string) => boolean,
    signal: AbortSignal,
  ): Promise<string | undefined>;
  /** Each with all of its text, and null where there is none. The range must lie inside the grid. */
  cells(range: CellRange, signal: AbortSignal): Promise<({ element: Element; text: string } | null)[][]>;
}

export interface Row {
  words: string[];
  isShown: boolean;
}

/** A view's upright scroll bar, whose numbers may be pixels or rows. */
export interface Scroller {
  /** To send `scroll` to. */
  bar: Element;
  view: Box;
  value: number;
  min: number;
  max: number;
}

export interface TreeOptions {
  /** Only the element with this id, and what is inside it. */
  root?: string;
  /** Only the web document. */
  page?: boolean;
  /** Also what is scrolled out of view, up to a few thousand nodes. */
  offscreen?: boolean;
  /** With each element's `details`, which cost more calls. */
  details?: boolean;
  /** In the middle of an action, a silent app is given longer. */
  patient?: boolean;
}

export interface Tree {
  /** What is shown, in reading order, without anonymous containers. */
  elements: Element[];
  /** What was left out, and how to get it. */
  omitted: string[];
  /** Asking with `offscreen` would find more. */
  hasOffscreen?: boolean;
  /** The larger parts of the window that hold no element. They may be empty, or draw what they do not publish. */
  blanks?: Box[];
  /** Those of them that are lists or trees. */
  drawnRows?: Box[];
  /** Parts that are small, or hold elements too. Most draw nothing of their own, and only their pixels tell. */
  suspects?: Box[];
  /** The ids of the lists and tables that have rows which no tree lists until they are scrolled to. */
  partial?: string[];
  /** The boxes of a page that draw only what is near their view. Known only with `offscreen`. */
  windowed?: Box[];
  /** The titles of the app's other windows that it calls modal, which not every desktop tells. */
  modals?: string[];
  /** A browser has not yet published all of its page. */
  loading?: boolean;
  /** Set when the window has no usable tree. One that is `starting` is likely to get one, and a `final` one never does. */
  absent?: { reason: string; fix: string; starting?: true; final?: true };
}

/** An element at one instant, to be compared with the same at another. */
export interface Glance {
  /** Only its moves mean anything: it need not be where the element is on the screen. */
  box: Box | null;
  /** Its name and the words inside it. */
  wording: string;
  isEnabled: boolean;
  isFocusable: boolean;
  isFocused: boolean;
  /** Undefined for a part of a page that cannot be. */
  isSelected: boolean | undefined;
  /** Whether a button is being held down. Null where its toolkit never says. */
  isHeld: boolean | null;
  /** A menu item's place among the others. It changes a frame before its box, and is still told once the menu has closed. */
  index?: number;
}

/** Where text would go, in the app's own units. Without a selection, `start` and `end` are the caret. */
export interface Caret {
  start: number;
  end: number;
  length: number;
}

/** In the text of the object with that id, in UTF-16 units. */
export interface TextPlace {
  id: string;
  offset: number;
}

/** A stretch of text with no link, picture or paragraph inside it. */
export interface TextRun extends TextPlace {
  text: string;
  /** The part of it that is selected. */
  selected: string;
  startsBlock?: true;
  endsBlock?: true;
}

/** What an app has told of an element and its surroundings, though it may have undone that since. */
export interface News {
  hasShown: boolean;
  /** Something has been shown and hidden again. */
  hasFlashed: boolean;
  /** What has been shown is not known to lie clear of the point. */
  mayBeCovered: boolean;
  wasDisabled: boolean;
  /** Those that it, or a label inside it, has been given. Null where the app does not say which. */
  names: (string | null)[];
}

export interface NewsFeed extends Disposable {
  /** Since the last call. It takes a round trip, and for a point another if something has been shown. */
  latest(point?: Point): Promise<News>;
}

/** Looks at one element that take a single round trip each. All give null once it has gone. */
export interface Probe {
  /** Its app tells of changes only a while after it has read the input, as a browser or a word processor does. */
  lags: boolean;
  /** Its app is known to say when a button is held. */
  showsHeld: boolean;
  /** How text goes in: as one line, as several, or into a paragraph of a document. Null where it cannot be edited. */
  takes: "line" | "lines" | "paragraph" | null;
  /** Returns when the tree has what a page has done so far. That takes frames, not a round trip. */
  catchUp(): Promise<void>;
  glance(): Promise<Glance | null>;
  listen(): Promise<NewsFeed>;
  caret(): Promise<Caret | null>;
  /** The least that tells how far a text has got, and whether the next key would reach it too. */
  pulse(): Promise<{ offset: number | undefined; hasKeyboard: boolean } | null>;
  /** Null also for a password, and for rich text that is kept in parts. */
  text(): Promise<string | null>;
}

/** Reads one window with its popups. Nothing here changes the app. */
export interface WindowElements {
  tree(options: TreeOptions, signal: AbortSignal): Promise<Tree>;
  /** The element as it is now; null when it has gone or is hidden. */
  refresh(id: string, signal: AbortSignal): Promise<Element | null>;
  /** All of the element's own text: a field's content, a label's words. Null for a password field, or without any. */
  text(id: string, signal: AbortSignal): Promise<string | null>;
  /** All the text inside it, in reading order, but for passwords. */
  textRuns(id: string, signal: AbortSignal): Promise<TextRun[] | null>;
  /** Whether a page has named it apart from the words on it, which its tree then leaves out. */
  isRenamed(id: string, signal: AbortSignal): Promise<boolean | null>;
  /** Null when it has gone. */
  handling(id: string, signal: AbortSignal): Promise<Handling | null>;
  /** Null when it has gone. */
  probe(element: Element, signal: AbortSignal): Promise<Probe | null>;
  /** Of the innermost view that it is, or is in. Null where none has a bar that can be moved. */
  scroller(id: string, signal: AbortSignal): Promise<Scroller | null>;
  /** Those that a list has now, in view or not, in their order. Null when it has gone. */
  rows(id: string, signal: AbortSignal): Promise<Row[] | null>;
  /** Null unless it is a table or a list with rows and columns. */
  grid(id: string, signal: AbortSignal): Promise<Grid | null>;
  /** In a tree that was just read, or else out of its view. Null when nothing has the focus. */
  focused(shown: Tree, signal: AbortSignal): Promise<Element | null>;
  /** The cell that has the focus, if it is that one of a spreadsheet or a Tab or an Enter away. It reads no tree. */
  cursorNear(id: string, signal: AbortSignal): Promise<Element | null>;
  /** Whether a web page has laid something over that point of the element, which would take a click there. Null where no page says. */
  isOverlaid(id: string, point: Point, signal: AbortSignal, options?: { isCaughtUp: boolean }): Promise<boolean | null>;
  /** Calls back when the app says that something in its tree changed. */
  watch(onChange: () => void, signal: AbortSignal): Promise<Disposable & { isOnBus: boolean }>;
}

/** Guards take `invoke` for a press and `write` for text, a number or a choice going into the element. */
export type ElementRequest =
  | { type: "invoke"; action: string }
  | { type: "write"; text: string; isChoice?: boolean; isLastResort?: boolean }
  | { type: "focus" }
  | { type: "select"; place: TextPlace; length: number }
  | { type: "reveal" }
  | { type: "scroll"; to: number };

export interface Accessibility extends AsyncDisposable {
  /** Does no I/O. With the bus off, its tree is `absent`. `stack` tells where GTK 4's popovers really are. */
  of(window: WindowInfo, stack: () => Promise<WindowInfo[]>): WindowElements;
  /** False when the app has no such route or refused it. True does not prove an effect. */
  perform(window: WindowInfo, element: Element, request: ElementRequest, signal: AbortSignal): Promise<boolean>;
}
