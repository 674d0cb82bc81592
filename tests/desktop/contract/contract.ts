// The backend contract: the same behaviours on every desktop, each judged by an app's own state.
import * as guards from "./guards.ts";
import * as input from "./input.ts";
import type { Behaviour, Rig } from "./rig.ts";
import * as seeing from "./seeing.ts";

export const CONTRACT = {
  "lists the monitor": seeing.monitor,
  "clicks the point that a picture and the tree show": seeing.pictureAndTree,
  "lists, activates, resizes and closes windows": seeing.windows,
  "fills a form by name and by text, and waits for it": seeing.formByName,
  "fills a form in two MCP calls": seeing.twoCalls,
  "clicks and drags": input.pointer,
  "scrolls": input.wheel,
  "chooses from a menu that has just opened": input.menu,
  "presses keys and chords": input.keys,
  "types exact text, and leaves the clipboard alone": input.typing,
  "loses no first click or key in 50 calls": input.firstInput,
  "sets and gets the clipboard": input.clipboard,
  "drags by name, holds keys and a button, and copies HTML": input.verbs,
  "sends nothing to the wrong window": guards.rightWindow,
  "keeps away from a forbidden window": guards.forbidden,
  "holds an agent to the guards": guards.agentGuards,
  "yields to a person, and not to itself": guards.yielding,
} satisfies Record<string, Behaviour>;

export type BehaviourName = keyof typeof CONTRACT;

/** What another scale or keyboard layout could break. */
export const SCALE_AND_LAYOUT: BehaviourName[] = [
  "lists the monitor",
  "clicks the point that a picture and the tree show",
  "presses keys and chords",
  "types exact text, and leaves the clipboard alone",
];

/** CCDESK_TEST_BEHAVIOUR narrows a run to the names that match it. */
export async function runContract(t: Deno.TestContext, rig: Rig, names = Object.keys(CONTRACT) as BehaviourName[]) {
  const only = Deno.env.get("CCDESK_TEST_BEHAVIOUR") ?? "";
  for (const name of names.filter((each) => each.match(only))) await t.step(name, () => CONTRACT[name](rig));
}
