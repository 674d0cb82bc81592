// An app may drop or correct a value only as its field loses the focus, long after that value was read back.
import { passOver } from "../../../backends/errors.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import { quote } from "../../../backends/text.ts";
import { isSpeltAlike } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { FIELD_ROLES } from "./names.ts";

/** Call before the handle's element is given the focus, and what it returns afterwards. */
export function watchLeftField(handle: Handle): () => Promise<void> {
  const { tree, element, context } = handle;
  const left = focusedIn(tree);
  return async () => {
    if (!left?.value || left.id === element.id || !FIELD_ROLES.includes(left.role)) return;
    const field = handle.beside(left);
    const was = field.described;
    if (!await field.refresh().catch(passOver(context.signal, "timeout"))) return;
    const { value } = field.element;
    if (value === null || isSpeltAlike(value, left.value)) return;
    context.note(`${was} held ${quote(left.value, 80)} before this, and now holds ${quote(value, 80)}.`);
  };
}
