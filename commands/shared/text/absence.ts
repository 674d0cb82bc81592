// Whether finding no element shows that there is none. A check for absence also passes when it looks in the wrong place.
import { isDeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { Context } from "../../kit/define.ts";
import { UNSEEN_ROWS } from "../elements/describe.ts";
import { locateAll } from "../elements/locate.ts";
import { withNearestRole } from "../elements/names.ts";
import { isRef } from "../elements/ref_form.ts";
import type { Target } from "../elements/target.ts";
import { withoutWaiting } from "../look_until.ts";

/** Undefined where its window, or what it is within, is not there. */
function allOf(target: Target, context: Context): Promise<Awaited<ReturnType<typeof locateAll>> | undefined> {
  return locateAll(target, withoutWaiting(context)).catch((error: unknown) => {
    if (context.signal.aborted || !isDeskError(error, "not_found", "stale", "unavailable")) throw error;
    return undefined;
  });
}

/** What to say where the target's role is misspelt, and the element that it plainly means is there. */
export async function misspeltRole(target: Target, context: Context): Promise<string | undefined> {
  const element = withNearestRole(target.element);
  const found = element === undefined ? undefined : await allOf({ ...target, element }, context);
  return found?.all.length ? `${quote(target.element)} names no role, and ${quote(element!)} is there` : undefined;
}

/** Why a target that was not found cannot be called gone. */
export async function doubtOfAbsence(target: Target, context: Context): Promise<string | undefined> {
  const { element, within, nth } = target;
  if (isRef(element) || nth !== undefined) return undefined;
  const found = await allOf(target, context);
  if (!found) {
    const elsewhere = within && !isRef(within) ? await allOf({ ...target, within: undefined }, context) : undefined;
    return elsewhere?.all.length
      ? `There is no ${quote(within!)} to look within, and the window has ${quote(element)}`
      : undefined;
  }
  if (found.all.length > 0) return `${quote(element)} is still there, out of view`;
  if (found.isPartial) context.note(`${UNSEEN_ROWS}, and those were not searched.`);
  return await misspeltRole(target, context);
}
