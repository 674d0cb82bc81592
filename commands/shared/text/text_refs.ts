import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import { pixelRefs, withRefs } from "../elements/refs.ts";

/** A text, and the element or the pixels that it came from. */
export type Found =
  & { text: string; box: Box | null }
  & (
    | { window: WindowInfo; element: Element }
    /** Without a digest once it has been scrolled away, since no ref could then point at it. */
    | { window: WindowInfo | null; element?: undefined; digest?: string }
  );

export async function refsOf(all: Found[], desk: Desk): Promise<Map<Found, string>> {
  const refs = new Map<Found, string>();
  for (const [window, own] of Map.groupBy(all.filter((found) => found.element !== undefined), ({ window }) => window)) {
    const named = await withRefs(desk, window, own.map(({ element }) => element));
    named.forEach(({ ref }, index) => refs.set(own[index], ref));
  }
  const seen = all.flatMap((found) => {
    const { window, box, text } = found;
    return !found.element && found.digest && box ? [{ window, box, text, digest: found.digest, found }] : [];
  });
  (await pixelRefs(desk, seen)).forEach((ref, index) => refs.set(seen[index].found, ref));
  return refs;
}
