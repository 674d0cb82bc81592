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
  box: Box | null;
  /** How many listed elements it is inside of. */
  depth: number;
}

export interface TreeOptions {
  /** Only the element with this id, and what is inside it. */
  root?: string;
  /** Only the web document. */
  page?: boolean;
}

export interface Tree {
  /** What is shown, in reading order, without anonymous containers. */
  elements: Element[];
  /** What was left out, and how to get it. */
  omitted: string[];
  /** Set when the window has no usable tree. */
  absent?: { reason: string; fix: string };
}

/** Reads one window with its popups. Nothing here changes the app. */
export interface WindowElements {
  tree(options: TreeOptions, signal: AbortSignal): Promise<Tree>;
  /** The element as it is now; null when it has gone. */
  refresh(id: string, signal: AbortSignal): Promise<Element | null>;
  /** Asked of the app now. Null when it has no tree or nothing has the focus. */
  focused(signal: AbortSignal): Promise<Element | null>;
  /** The listed elements under a point, innermost first. Null when the window has no tree. */
  at(point: Point, signal: AbortSignal): Promise<Element[] | null>;
  /** Calls back when the app says that something in its tree changed. */
  watch(onChange: () => void, signal: AbortSignal): Promise<Disposable>;
}

/** Guards take `invoke` for a press and `write` for text going into the element. */
export type ElementRequest =
  | { type: "invoke"; action: string }
  | { type: "write"; text: string }
  | { type: "focus" }
  | { type: "reveal" };

export interface Accessibility extends AsyncDisposable {
  /** Does no I/O. With the bus off, its tree is `absent`. */
  of(window: WindowInfo): WindowElements;
  /** False when the app has no such route or refused it. True does not prove an effect. */
  perform(window: WindowInfo, element: Element, request: ElementRequest, signal: AbortSignal): Promise<boolean>;
}
