// What a toolkit may do its own way. What its file leaves out is as AT-SPI describes it.
import type { Box, Element, Handling, Point } from "../../types.ts";
import type { Node } from "../node.ts";
import type { Objects } from "../objects.ts";
import type { Placement } from "../placement.ts";

/** What an app says of itself. */
export type Identity = Record<"toolkitName" | "version" | "title", string>;

/** An object that a walk has reached. `extents` are in the toolkit's own pixels, and `placement` is its parent's. */
export interface Sighting extends Pick<Node, "path" | "role" | "states"> {
  extents: Box | null | undefined;
  placement: Placement;
  parentRole: Node["role"];
  parentBox: Box | null;
  parentOffset?: Point | null;
  frame: { remote: Objects; coordinates: number; placement: Placement };
}

export interface Toolkit {
  /** Whether it drew that app. */
  matches?(app: Identity): boolean;
  /** It shows web pages: they load, come in reading order, have headers as rows, and may cover their own elements. */
  isBrowser?: true;
  /** Calls go through the bus, though the app offers a socket of its own. */
  avoidsOwnSocket?: true;
  /** Its bulk answer has every widget, and does not grow with a document. */
  hasWholeCache?: true;
  /** Only a walk from the window down finds an object's true parent. */
  misnamesParents?: true;

  /** A window gives no place, and its first child fills it. */
  framesHaveNoPlace?: true;
  /** Whether the place of an object with those states leaves out the padding of all that holds it. */
  dropsPadding?(states: Node["states"]): boolean;
  /** It has no screen coordinates. */
  countsFromWindow?: true;
  /** What is `visible` counts as `showing`. */
  omitsShowing?: true;
  /** Whether a menu shows its items, where their own states do not say. */
  isOpenMenu?(menu: Sighting): Promise<boolean>;
  /** In a viewport, what is `visible` but not `showing` is out of view, not hidden, or is all of its content. */
  hidesWhatIsScrolledAway?: true;
  /** Every widget but a menu cuts off what is inside it. */
  clipsChildren?: true;
  /** Every table, tree and list makes its cells on request, whatever its states say. */
  makesCellsOnRequest?: true;
  /** Some of its lists and trees draw their rows, and publish none. */
  drawsRows?: true;
  /** A long list has widgets only for the rows near its view, and hides those that are outside it. */
  recyclesRows?: true;
  /** Whether the boxes of a menu's items are of no use. A `popup` is a menu that is no item itself. */
  misplacesItems?(menu: { isPopup: boolean; onX11: boolean }): boolean;
  /** Its menus are drawn inside their window where they fit. */
  insetsMenus?: true;
  /** Its menus, and objects with such a name, are where their popup window is and not where they say. */
  popoverName?: RegExp;
  /** Whether a container of that role, when it is disabled, leaves what is inside it marked as enabled. */
  disablesOnlyItself?(role: Node["role"], inWebDocument: boolean): boolean;
  /** A modal panel is a popover, drawn inside its window. */
  insetsPopovers?: true;
  /** The role that an object has there, where it gives another. */
  roleInside?(role: Node["role"], parentRole: Node["role"]): Node["role"] | undefined;
  /** A list has all its rows, and those out of view are hidden and have no place. */
  keepsRowsUnplaced?: true;
  /** Some of its popups are in no window's tree and not among the app's children. Objects have numbers, counted up from this. */
  firstObjectNumber?: number;
  /** Its context menus are among those. */
  hidesContextMenus?: true;
  /** A table's box takes in its headers and scroll bars, which its cells pass beneath. */
  gridsHoldTheirEdges?: true;
  /** Those, and the widgets that stand in its cells, are not among its children. They have numbers. */
  omitsPartsOfViews?: true;
  /** It makes a new object each time that it is asked for a header, or for a tree's cell. */
  remakesCells?: true;
  /** A button that passes the focus on to a field is called focused whenever that is. */
  sharesFocus?: true;
  /** Whether an object has the focus, though its states do not say so. */
  hidesFocus?(objects: Objects, path: string, states: Node["states"]): Promise<boolean>;
  /** Whether an object is hidden, though its states say otherwise. */
  isHidden?(sighting: Sighting): boolean | Promise<boolean>;
  /** The placement of an object and of what is inside it, where that differs from its parent's. */
  place?(sighting: Sighting): Placement | undefined;
  /** What is at a point is known only once the app's process rests. */
  hitTestsLate?: true;

  /** A character that it adds to text, and that is no part of it. */
  textPadding?: string;
  /** A text that ends in a line break has a second one, which holds the place of its empty last line. */
  doublesLastBreak?: true;
  /** The items of a button's menu are its own children. */
  buttonsHoldMenuItems?: true;
  /** A combo box is named by its choice, and where it has none by its label or its group. */
  namesEmptyComboByLabel?: true;
  /** Each run of a block's plain text is also a child of the block. */
  listsTextRuns?: true;
  /** It turns the ends of a selection from UTF-16 into characters twice, so each emoji before them takes one off. */
  convertsSelectionTwice?: true;
  /** A text view may carry out a request to scroll, select or move its caret, and never answer it. */
  movesInTextSilently?: true;
  /** A text's offsets count the pictures, widgets and hidden characters in it, which are not given with it. */
  leavesOutAnchors?: true;
  /** It sends no events until the registry is asked for them. Asking makes Java walk its whole tree. */
  tellsOnlyListeners?: true;
  /** A label's words are its text, not its name, also outside a document. */
  labelsHaveText?: true;
  /** What is inside a text field is not listed. */
  fieldsAreLeaves?: true;
  /** A spin button's text and focus are those of a field inside it. */
  spinsHoldFields?: true;
  /** A part that has no name gives that of its class, which looks like this. */
  className?: RegExp;
  /** A cell is named by its class or by all of its row, so its words are those of its parts. */
  misnamesCells?: true;
  /** The objects that title a table's columns, where the table gives wrong ones. */
  headersOf?(objects: Objects, table: string): Promise<string[]>;
  /** Its grid may be laid out before it knows which cells span others, and then stays so. */
  missesSpans?: true;
  /** A cell's name is its address, also where its table is no spreadsheet. */
  namesCellsByAddress?: true;
  /** A table with at least this many columns is a spreadsheet. */
  sheetColumns?: number;
  /** Whether a text field is really a password field. */
  hidesText?(objects: Objects, path: string): Promise<boolean>;
  /** A combo box with no name of its own gives that of its last choice, whatever has been typed into it since. */
  namesComboByChoice?: true;
  /** A field that is inside its label is named by both that and what it holds. */
  namesFieldsWithContent?: true;
  /** A combo box's value, where its selection does not tell it. Null leaves it to the words inside the box. */
  readChoice?(objects: Objects, combo: string): Promise<string | null>;
  /** The object whose selection is a combo box's value, where that is not the box itself. */
  selectionOf?(objects: Objects, combo: string): Promise<string | undefined>;
  /** Mends a node once its name, text and value are read. */
  correctNode?(node: Node): void;
  /** Mends a node that has no name, once its label and hint are read. */
  correctNameless?(node: Node, objects: Objects): void | Promise<void>;
  /** Mends an element once it has its final name. */
  correctElement?(element: Element): Element;

  /** How its actions compare with real input. By default `unsafe`: ATK runs them inside its own D-Bus dispatch. */
  invoke?: Handling["invoke"];
  actionLeavingMenuOpen?: Handling["actionLeavingMenuOpen"];
  menuAwaitsInput?: Handling["menuAwaitsInput"];
  /** The action of a page's element gives it the focus first. */
  focusesFirst?: true;
  /** A page's element stays focused while a bar of the browser has the keyboard. */
  keepsPageFocus?: true;
  /** The action that it offers where it knows of no handler for a click. It reaches none that listens for the pointer. */
  idleAction?: string;
  /** The action of a page's button sends the mouse's events, and none of the pointer's. */
  pressLacksPointerEvents?: true;
  /** It fetches a new page's actions and attributes only once it has been asked for one. */
  fetchesOnDemand?: true;
  /** The state of a button while it is held down. */
  heldState?: "armed" | "pressed";
  /**
   * For each kind of widget whose app would not hear of a direct write as it does of a person's input, how a value goes in
   * instead. `input` is keys and the pointer. `line` is a text of one line. With `input first`, most apps
   * do hear a write, which serves for a value that keys cannot reach.
   */
  writes?: {
    text?: "input";
    line?: "input";
    number?: "input" | "input first";
    slider?: "input first";
    choice?: "input" | { action: string };
  };
  /** A text of several lines that is set whole counts as loaded, not edited, and its app would close without saving it. */
  loadsWhatIsSet?: true;
  /** A date or a time is one spin button, whose parts Tab goes through. */
  editsInSections?: true;
  /** It gives the focus to nothing on request. */
  ignoresFocusRequests?: true;
  /** A frame inside a window is one of several documents, which may lie on each other. */
  stacksDocuments?: true;
  /** The description of a field that takes a key combination as it is pressed. */
  keyRecorderHint?: string;
  /** A cell that has a text may have a check box too, which shows only in its states. */
  ticksCells?: true;
  /** A cell's editor is in no tree. */
  hidesEditors?: true;
  /** It scrolls an object into view when asked to. */
  scrollsOnRequest?: true;
  /** A container's scroll bars are inside its children. */
  wrapsScrollBars?: true;
}
