// The pieces of text that `read` gathers from a tree or from pixels, and the lines that it makes of them.
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { FIELD_ROLES, isControl } from "../elements/names.ts";

import type { Sight } from "./sight.ts";
import { type Found, refsOf } from "./text_refs.ts";
import { readableText } from "./tree_text.ts";

export type Passage = Found & { inline?: boolean };

export interface Line {
  ref: string | null;
  text: string;
  /** Of the element or the OCR line. Null when it is out of view. */
  box: Box | null;
  /** The window's id, or null for the bare desktop. */
  window: string | null;
  /** For a control, and for a group, whose name may not be shown. */
  role?: string;
  /** For a field, whose `text` is its value. */
  name?: string;
  /** A link whose words the line before has too. */
  inline?: true;
}

/** Longer lines are broken, so that a page can hold any of them. */
const MAX_LINE = 1000;

/** The text and the controls of a tree, each piece once. */
export async function treePassages(window: WindowInfo, tree: Element[], context: Context): Promise<Passage[]> {
  const texts = await Promise.all(tree.map((element) => readableText(element, window, context)));
  const shownByControls = new Set(
    tree.filter((_, at) => isControl(tree[at]) && texts[at] === tree[at].name).map(({ name }) => name),
  );
  const around: string[] = [];
  return tree.flatMap((element, index) => {
    const text = around[element.depth] = texts[index];
    const inline = text !== "" && element.depth > 0 && (around[element.depth - 1] ?? "").includes(text);
    const isRepeat = !isControl(element) && (inline || element.caption && shownByControls.has(text));
    if (isRepeat || text.trim() === "" && !FIELD_ROLES.includes(element.role)) return [];
    return [{
      text: element.role === "slider" ? element.value ?? "" : text,
      box: element.box,
      window,
      element,
      inline,
    }];
  });
}

export function ocrPassages(window: WindowInfo | null, { lines, digest }: Sight): Passage[] {
  return (lines.get(window?.id ?? null) ?? []).filter(({ text }) => text !== "").map(({ text, box }) => ({
    text,
    box,
    window,
    digest: digest(box),
  }));
}

/** Each passage as its lines of text. A line is broken after a space where it has one. */
export function splitLines(passages: Passage[]): Passage[] {
  const piece = new RegExp(`.{1,${MAX_LINE}}$|.{1,${MAX_LINE}}\\s|.{1,${MAX_LINE}}`, "gsu");
  return passages.flatMap((passage) =>
    passage.text.trimEnd().split(/\r?\n/).flatMap((line) => line.match(piece) ?? [""]).map((text) => ({
      ...passage,
      text,
    }))
  );
}

export async function toLines(passages: Passage[], desk: Desk): Promise<Line[]> {
  const refs = await refsOf(passages, desk);
  return passages.map((passage) => {
    const { text, box, window, element } = passage;
    return {
      ref: refs.get(passage) ?? null,
      text,
      box,
      window: window?.id ?? null,
      ...element && (isControl(element) || element.role === "group") && { role: element.role },
      ...element && FIELD_ROLES.includes(element.role) && { name: element.name },
      ...passage.inline && { inline: true },
    };
  });
}
