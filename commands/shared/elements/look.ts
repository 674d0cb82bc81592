// One look for an element in a window, and which of its elements the target may be.
import type { Box, Element, Tree, WindowElements, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import { parseWanted, type Wanted } from "./names.ts";
import type { Sought } from "./not_found.ts";
import type { Referent } from "./refs.ts";
import { allWithin, containersNamed } from "./scope.ts";
import { isInStates } from "./states.ts";
import type { Target } from "./target.ts";

export interface LocateOptions<DrawnRef extends string = never> {
  /** For input: waits until it is enabled and no modal dialog blocks its window. */
  toAct?: boolean;
  /** For the pointer or the view alone, which can go to what is disabled. */
  mayBeDisabled?: boolean;
  /** Scrolls to the row that the target is within. */
  reveal?(row: Located): Promise<void>;
  /** A name means only these roles, unless it gives its own. */
  roles?: readonly string[];
  /** What else the name may mean, where nothing of those roles has it. */
  otherwise?: (candidates: Element[], wanted: Wanted) => Element[];
  /** Narrows the elements that a name is looked for in. */
  among?: (elements: Element[]) => Element[];
  /** It is a name, also where it looks like a ref or has a colon. */
  literal?: boolean;
  /** Searches the lists that publish no rows. What it finds is no element, so its ref is the result in place of one. */
  seekDrawn?(quest: DrawnRowQuest): Promise<DrawnRef | undefined>;
  /** 0 looks once. By default the caller's timeout, else 5 s. */
  waitMs?: number;
}

export interface Located {
  window: WindowInfo;
  elements: WindowElements;
  element: Element;
  /** The window's tree as it was when the element was found. */
  tree: Element[];
}

export interface DrawnRowQuest {
  window: WindowInfo;
  views: Box[];
  name: string;
  deadline: number;
}

export interface Look {
  target: Target;
  /** What a ref that it is within stands for. */
  outer: Referent | undefined;
  window: WindowInfo;
  elements: WindowElements;
  tree: Tree;
  desk: Desk;
  options: LocateOptions<string>;
  sought?: Sought;
  signal: AbortSignal;
}

export function containersIn({ target: { within = "" }, outer }: Look, tree: Element[]): Element[] {
  return outer ? tree.filter(({ id }) => "id" in outer && id === outer.id) : containersNamed(tree, parseWanted(within));
}

/** Those of a tree that the target may be, by all but its name. */
export function candidatesIn(look: Look, tree: Element[]): Element[] {
  const { target: { within, is }, options: { among = (all) => all } } = look;
  const scope = within === undefined ? tree : allWithin(tree, containersIn(look, tree));
  return is ? among(scope).filter((each) => isInStates(each, is)) : among(scope);
}
