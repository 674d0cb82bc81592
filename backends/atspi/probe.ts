// The quickest looks at one element, for the instants just before and during an input.
import { centre } from "../geometry.ts";
import type { Element, Probe } from "../types.ts";
import type { Remote } from "./application.ts";
import { readCaret } from "./caret.ts";
import type { Frame } from "./frames.ts";
import { objectOf } from "./inspect.ts";
import { listenForNews } from "./news.ts";
import { EMBEDDED, parseKey } from "./node.ts";
import { hearFromPage } from "./page_lag.ts";
import { fromScreen, toScreen } from "./placement.ts";
import { has, isUsable, NAMED_BY_CONTENT, type Role, roleOf } from "./roles.ts";

/** A control's words are near its top, and a row may hold a whole page. */
const [LEVELS, WIDEST] = [3, 6];
const PARAGRAPH = 73;
/** For a page that does not come to rest, as one that the press has set loading. */
const PAGE_MS = 150;

async function partsOf(remote: Remote, path: string, levels = LEVELS): Promise<string[]> {
  if (levels === 0) return [];
  const children = (await remote.children(path)).slice(0, WIDEST);
  return [...children, ...(await Promise.all(children.map((child) => partsOf(remote, child, levels - 1)))).flat()];
}

/** A combo box that can be typed in has a text field inside it, which holds its text and its focus. */
async function fieldAmong(remote: Remote, parts: string[]): Promise<string | undefined> {
  const roles = await Promise.all(parts.map((part) => remote.role(part)));
  return parts.find((_, at) => roleOf(roles[at] ?? 0) === "text field");
}

export async function openProbe(
  frame: Frame,
  pid: number | null,
  { id, role, name, box }: Element,
): Promise<Probe | null> {
  const { remote, coordinates, placement } = frame;
  const { toolkit } = remote.app;
  // A spreadsheet makes its cells anew for each look.
  const path = parseKey(id).cell ? undefined : await objectOf(frame, id);
  if (!path) return null;
  const isWorded = NAMED_BY_CONTENT.has(role as Role);
  const parts = isWorded || role === "combo box" ? await partsOf(remote, path) : [];
  const field = role === "combo box" && await fieldAmong(remote, parts) || path;
  const [states, number, ownName, ...names] = await Promise.all([
    remote.states(field),
    remote.role(field),
    parts.length > 0 ? remote.name(path) : name,
    ...parts.map((part) => remote.name(part)),
  ]);
  // Its other parts, such as a submenu or a counter, may come and go.
  const inName = parts.filter((_, at) => names[at] !== "" && name.includes(names[at]));
  // With neither, it has been renamed since it was found.
  const wordedParts = inName.length > 0 || ownName !== "" || name === ""
    ? inName
    : parts.filter((_, at) => names[at] !== "");
  if (!states) return null;
  // What it opens may become a part of its own name.
  const opens = wordedParts.length > 0 && role === "toggle button";
  const worded = !isWorded ? [] : opens ? wordedParts : [path, ...wordedParts];
  const held = /^(check box|(toggle |radio )?button)$/.test(role) ? toolkit.heldState : undefined;
  const kind = number === PARAGRAPH && !toolkit.isBrowser ? "paragraph" : has(states, "multiLine") ? "lines" : "line";
  return {
    lags: !!toolkit.isBrowser || kind === "paragraph",
    showsHeld: !!held && !!remote.app.showsHeld,
    takes: role.endsWith("field") || has(states, "editable") && role !== "cell" ? kind : null,
    async catchUp() {
      if (!toolkit.isBrowser) return;
      const point = box ? fromScreen(centre(box), placement) : { x: 0, y: 0 };
      await hearFromPage(remote, pid, () => remote.objectAt(path, point, coordinates), PAGE_MS);
    },
    async glance() {
      const [states, extents, index, ...names] = await Promise.all([
        remote.states(field),
        remote.extents(path, coordinates),
        role === "menu item" && !toolkit.isBrowser
          ? remote.ask<number>(path, "Accessible", "GetIndexInParent")
          : undefined,
        ...worded.map((each) => remote.name(each)),
      ]);
      if (!states || has(states, "defunct")) return null;
      const isHeld = held ? has(states, held) : null;
      if (isHeld) remote.app.showsHeld = true;
      return {
        box: extents ? toScreen(extents, placement) : null,
        wording: names.join("\n"),
        isEnabled: isUsable(states, role),
        isFocusable: has(states, "focusable"),
        isFocused: has(states, "focused"),
        isSelected: has(states, "selected") || (toolkit.isBrowser && !has(states, "selectable") ? undefined : false),
        isHeld,
        index: index !== undefined && index >= 0 ? index : undefined,
      };
    },
    listen: () => listenForNews(frame, path, worded),
    caret: () => readCaret(remote, field),
    async pulse() {
      // In this order, so that the focus is no older than the caret.
      const [offset, states] = await Promise.all([
        remote.get<number>(field, "Text", "CaretOffset"),
        remote.states(field),
      ]);
      if (!states || has(states, "defunct")) return null;
      return { offset, hasKeyboard: has(states, "focused") && isUsable(states, role) };
    },
    async text() {
      const text = role === "password field" ? undefined : await remote.text(field);
      return text === undefined || text.includes(EMBEDDED) ? null : text;
    },
  };
}
