// A target that changes and changes back between two looks is known only by its app's word, or by having done so before.
import { quote } from "../../../backends/text.ts";
import type { Glance, News } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { Missed } from "./missed.ts";

const RESTLESS = "It kept changing and changing back, so the app may have missed the input or taken it for another.";

/** For each call, the looks of its targets that changed while they were being aimed at. */
const missed = new WeakMap<Context, string[]>();

/** For an element that has its first name again, or has gone. `names` are those that it had meanwhile. */
export function notePassingName(first: Glance, names: News["names"], context: Context): void {
  const other = names.find((name) => name === null || !first.wording.includes(name));
  if (other === undefined) return;
  context.note(
    `It was renamed ${
      other === null ? "" : `${quote(other, 60)} `
    }as it was pressed. If the press did not do that, it may have counted as that.`,
  );
}

/**
 * One try at a target. `looks` is what it is called and where it is. One that is found elsewhere may have settled there,
 * unless it has come back to a place before.
 */
export async function notingRestless<Result>(
  looks: unknown[],
  context: Context,
  attempt: Promise<Result>,
): Promise<Result> {
  const [key, earlier] = [JSON.stringify(looks), missed.get(context) ?? []];
  const result = await attempt.catch((error: unknown) => {
    if (error instanceof Missed && error.name === "stale") missed.set(context, [...earlier, key]);
    throw error;
  });
  const hasComeBack = [...earlier, key].some((look, at, all) => all.indexOf(look) < at);
  if (hasComeBack) context.note(RESTLESS);
  return result;
}
