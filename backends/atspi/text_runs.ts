// A field's or a document's text, piece by piece, and the part of it that is selected.
import type { TextPlace, TextRun } from "../types.ts";
import type { Remote } from "./application.ts";
import { moveInText, readCaret, unitsBefore } from "./caret.ts";
import type { Frame } from "./frames.ts";
import { inspect, objectOf } from "./inspect.ts";
import { innerField } from "./listing.ts";
import { EMBEDDED } from "./node.ts";
import { roleOf, roleSet } from "./roles.ts";

const MOST_OBJECTS = 20_000;
const MOST_CHILDREN = 5000;
const IN_A_LINE = roleSet("(inline)", "link", "image");
const WITHOUT_TEXT = roleSet("password field", "(scroll bar)", "menu");
const SCROLL_ANYWHERE = 6;

/** `text` is what the app gives of that range. This has a mark for each character that it has left out. */
async function withAnchors(remote: Remote, path: string, [from, to]: number[], text: string): Promise<string> {
  if ([...text].length >= to - from) return text;
  if (text === "") return EMBEDDED.repeat(to - from);
  const middle = (from + to) >> 1;
  const head = await remote.ask<string>(path, "Text", "GetText", "ii", from, middle) ?? "";
  const halves = [
    withAnchors(remote, path, [from, middle], head),
    withAnchors(remote, path, [middle, to], text.slice(head.length)),
  ];
  return (await Promise.all(halves)).join("");
}

interface Text {
  text: string;
  isUtf16: boolean;
  /** Its marks do not stand for its children. */
  hasAnchors?: boolean;
}

/** Qt, Java and LibreOffice count in UTF-16, and the others in characters. Their count of a text tells which. */
async function readText(remote: Remote, path: string): Promise<Text | undefined> {
  const count = await remote.get<number>(path, "Text", "CharacterCount");
  const text = count ? await remote.textUpTo(path, count) : undefined;
  if (count && text && remote.toolkitAt(path).leavesOutAnchors && [...text].length < count) {
    return { text: await withAnchors(remote, path, [0, count], text), isUtf16: false, hasAnchors: true };
  }
  return text ? { text, isUtf16: count === text.length } : undefined;
}

async function selectedPart(remote: Remote, path: string, text: string, isUtf16: boolean): Promise<[number, number]> {
  const { start = 0, end = 0 } = await readCaret(remote, path) ?? {};
  return isUtf16 ? [start, end] : [unitsBefore(text, start), unitsBefore(text, end)];
}

export async function readRuns(frame: Frame, id: string): Promise<TextRun[]> {
  const { remote, idPrefix } = frame;
  const { toolkit } = remote.app;
  let left = MOST_OBJECTS;
  const visit = async (path: string, isRoot = false): Promise<TextRun[] | undefined> => {
    const [number, count] = await Promise.all([remote.role(path), remote.childCount(path)]);
    const role = roleOf(number ?? 0);
    // Chromium also lists each run of plain text as a child.
    if (!isRoot && toolkit.listsTextRuns && role === "(inline)" && count === 0) return undefined;
    const isSecret = role === "text field" && await remote.toolkitAt(path).hidesText?.(remote, path);
    if (left-- <= 0 || isSecret || WITHOUT_TEXT.has(role)) return [];
    const { text = "", isUtf16 = true, hasAnchors } = await readText(remote, path) ?? {};
    const hasParts = (text === "" || text.includes(EMBEDDED) && !hasAnchors) && count > 0 && count <= MOST_CHILDREN;
    const [children, [from, to]] = await Promise.all([
      hasParts ? remote.children(path).then((paths) => Promise.all(paths.map((child) => visit(child)))) : [],
      text === "" ? [0, 0] : selectedPart(remote, path, text, isUtf16),
    ]);
    const parts = children.flatMap((part) => part ? [part] : []);
    let offset = 0;
    const runs = text === "" ? parts.flat() : text.split(EMBEDDED).flatMap((piece, index) => {
      const selected = piece.slice(Math.max(0, from - offset), Math.max(0, to - offset));
      const own: TextRun = { id: idPrefix + path, offset, text: piece, selected };
      offset += piece.length + 1;
      return [...piece === "" ? [] : [own], ...parts[index] ?? []];
    });
    if (runs.length > 0 && !IN_A_LINE.has(role)) runs[0].startsBlock = runs[runs.length - 1].endsBlock = true;
    return runs;
  };
  const node = (await inspect(frame, id, { alone: true }))?.node;
  return node && await visit((innerField(node) ?? node).path, true) || [];
}

/** With no length it places the caret. */
export async function selectText(frame: Frame, { id, offset }: TextPlace, length: number): Promise<boolean> {
  const { remote } = frame;
  const path = await objectOf(frame, id);
  const whole = path && await readText(remote, path);
  if (!path || !whole) return false;
  const [from, to] = [offset, offset + length].map((at) => whole.isUtf16 ? at : [...whole.text.slice(0, at)].length);
  await moveInText(remote, path, "ScrollSubstringTo", "iiu", from, to, SCROLL_ANYWHERE);
  const isPlaced = await moveInText(remote, path, "SetCaretOffset", "i", from);
  if (length === 0) return isPlaced;
  const hasOne = !!await remote.ask(path, "Text", "GetNSelections");
  return hasOne && await moveInText(remote, path, "SetSelection", "iii", 0, from, to) ||
    await moveInText(remote, path, "AddSelection", "ii", from, to);
}
