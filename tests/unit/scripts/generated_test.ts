import { assert } from "@std/assert";
import { clientFiles } from "../../../scripts/client/generate.ts";
import { noticesText } from "../../../scripts/notices.ts";
import { referenceText } from "../../../scripts/reference.ts";
import { accessibilityText } from "../../matrix/table.ts";
import { ROOT } from "../../support/sandbox.ts";

for (
  const [name, make] of Object.entries({
    "docs/reference.md": referenceText,
    "docs/accessibility.md": accessibilityText,
    "NOTICES.txt": noticesText,
    ...Object.fromEntries(Object.entries(await clientFiles()).map(([name, text]) => [name, () => text])),
  })
) {
  Deno.test(`${name} is up to date`, async () => {
    assert(Deno.readTextFileSync(`${ROOT}/${name}`) === await make(), `${name} is stale: run scripts/generate`);
  });
}
