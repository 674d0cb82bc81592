// Joins what a view showed between scrolls. Lines are told apart by their place in the document and not by their
// words, so a text that truly repeats is kept each time.
import { centre, contains, intersect, sameBox } from "../../../backends/geometry.ts";
import type { Box } from "../../../backends/types.ts";
import { inReadingOrder } from "../../../backends/vision/ocr/order.ts";

export interface Shown {
  text: string;
  box: Box;
  /** An element's id. What has none was read by OCR, and may read differently when it is whole. */
  id?: string;
}

function byText<Item extends Shown>(items: Item[]): Map<string, Item[]> {
  return Map.groupBy(items, ({ text, box }) => `${box.x} ${box.height} ${text}`);
}

/** How far up the content moved between two views, by the vote of the texts in both. Undefined where none is in both. */
export function shiftBetween(before: Shown[], after: Shown[]): number | undefined {
  const earlier = byText(before);
  const votes = new Map<number, number>();
  for (const [key, items] of byText(after)) {
    const sources = earlier.get(key) ?? [];
    // A word that every row has says nothing of which row is which.
    if (items.length !== 1 || sources.length !== 1) continue;
    const shift = sources[0].box.y - items[0].box.y;
    if (shift !== 0) votes.set(shift, (votes.get(shift) ?? 0) + items[0].text.length);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** What stayed where it was: outside the area that changed, or in rows above or below all that moved. */
function fixedItems<Item extends Shown>(before: Item[], after: Item[], shift: number, changed: Box): Set<Item> {
  const earlier = byText(before);
  const stayed = new Set(
    [...byText(after)].flatMap(([key, items]) =>
      items.filter(({ box }) => earlier.get(key)?.some((other) => sameBox(other.box, box)))
    ),
  );
  const moved = after.filter((item) => !stayed.has(item)).map(({ box }) => box);
  const top = Math.min(...moved.map(({ y }) => y));
  const bottom = Math.max(...moved.map(({ y, height }) => y + height));
  const isFixed = ({ box }: Item) => !contains(changed, centre(box)) || centre(box).y < top || centre(box).y > bottom;
  // Where every row has the same button, one takes another's place.
  const isAlsoAt = (items: Item[], { text, box }: Item, dy: number) =>
    Math.abs(dy) > box.height &&
    items.some((other) => other.text === text && contains(other.box, centre({ ...box, y: box.y + dy })));
  return new Set(
    [...stayed].filter((item) => isFixed(item) && !isAlsoAt(before, item, shift) && !isAlsoAt(after, item, -shift)),
  );
}

interface Entry<Item> {
  item: Item;
  /** Its box, had the view never moved. */
  place: Box;
  isFixed: boolean;
}

function isSame<Item extends Shown>({ item, place }: Entry<Item>, other: Item, otherPlace: Box): boolean {
  const shared = intersect(place, otherPlace);
  if (item.id !== undefined) return item.text === other.text && (shared !== null || item.id === other.id);
  return shared !== null && shared.height > Math.min(place.height, otherPlace.height) / 2;
}

export class Stitcher<Item extends Shown> {
  #entries: Entry<Item>[];
  #offset = 0;
  #bottom = Infinity;

  constructor(public latest: Item[]) {
    this.#entries = latest.map((item) => ({ item, place: item.box, isFixed: false }));
  }

  /** Takes in the view after it has moved up by `shift` inside the `changed` area. Gives how many items were new. */
  add(items: Item[], shift: number, changed: Box): number {
    const stayed = fixedItems(this.latest, items, shift, changed);
    // Where nothing has moved, nothing is known to be fixed.
    const fixed = stayed.size < items.length
      ? stayed
      : new Set(items.filter(({ box }) => !contains(changed, centre(box))));
    // Rows may slide under a header, which then no longer stands clear of them.
    const pinned = this.#entries.flatMap(({ item, isFixed }) => isFixed && item.id !== undefined ? [item] : []);
    for (const item of items) {
      if (pinned.some(({ id, text, box }) => id === item.id && text === item.text && sameBox(box, item.box))) {
        fixed.add(item);
      }
    }
    const known = this.#entries.length;
    // First, so that a footer is not taken for the line that now scrolls through its place.
    for (const item of fixed) {
      const entry = this.#entries.findLast((each) => each.item.text === item.text && sameBox(each.item.box, item.box));
      if (entry) Object.assign(entry, { item, isFixed: true });
    }
    const earlier = this.#entries.filter(({ isFixed }) => !isFixed);
    this.#offset += shift;
    const moved = items.filter((item) => !fixed.has(item));
    if (moved.length > 0) this.#bottom = Math.max(...moved.map(({ box }) => box.y));
    let previous: Entry<Item> | undefined;
    for (const item of moved) {
      const place = { ...item.box, y: item.box.y + this.#offset };
      const same = earlier.filter((each) => isSame(each, item, place));
      if (item.id !== undefined && same.length > 0) {
        previous = Object.assign(same[same.length - 1], { item, place });
      } else if (same.every((each) => each.place.height <= place.height)) {
        // The edge of the view may have cut a line in either reading, and the taller one is whole.
        this.#entries = this.#entries.filter((each) => !same.includes(each));
        previous = this.#insert({ item, place, isFixed: false }, previous);
      }
    }
    this.latest = items;
    return this.#entries.length - known;
  }

  /** Next to the one before it in its row, for a row may have been seen before all of it had loaded. Else at the end. */
  #insert(entry: Entry<Item>, previous: Entry<Item> | undefined): Entry<Item> {
    const isBeside = previous && intersect({ ...entry.place, x: previous.place.x }, previous.place);
    this.#entries.splice(isBeside && this.#entries.indexOf(previous) + 1 || this.#entries.length, 0, entry);
    return entry;
  }

  /** In the order of the document, between what is fixed above or beside it and what is fixed below it. */
  get items(): Item[] {
    const fixed = this.#entries.filter(({ isFixed }) => isFixed).map(({ item }) => item);
    const moving = this.#entries.filter(({ isFixed }) => !isFixed).map(({ item, place }) => ({ item, box: place }));
    // A tree has an order of its own, which keeps columns apart.
    const ordered = moving.some(({ item }) => item.id !== undefined) ? moving : inReadingOrder(moving);
    const isFooter = ({ box }: Item) => box.y > this.#bottom;
    return [...fixed.filter((item) => !isFooter(item)), ...ordered.map(({ item }) => item), ...fixed.filter(isFooter)];
  }
}
