import type { Plasma } from "../../support/kwin.ts";
import type { Rig } from "../contract/rig.ts";

export function rigOf(desktop: Plasma): Rig {
  const { size: [width, height] = [1280, 800], scale = 1 } = desktop.options;
  return {
    desktop,
    monitor: { width, height, scale },
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  };
}

/** CCDESK_TEST_BEHAVIOUR narrows these too. */
export async function runSteps(
  t: Deno.TestContext,
  plasma: Plasma,
  steps: Record<string, (plasma: Plasma) => Promise<void>>,
) {
  const only = Deno.env.get("CCDESK_TEST_BEHAVIOUR") ?? "";
  for (const [name, step] of Object.entries(steps)) if (name.match(only)) await t.step(name, () => step(plasma));
}
