import { becomes, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

/** Qt: replaces a word throughout a file in FeatherPad, minding its case, and saves it. */
export function replaceInFeatherPad(sandbox: Sandbox): Task {
  const file = sandbox.write("pets.txt", "cat, Cat and cat\n");
  return {
    launch: ["featherpad", "--standalone", file],
    steps: [
      { tool: "expect", text: "cat, Cat" },
      { tool: "menu", window: "pets.txt", items: ["Search", "Replace"] },
      { tool: "set-value", ref: "Find", text: "cat" },
      { tool: "set-value", ref: "Replace with", text: "köpek" },
      { tool: "set-value", ref: "Match Case", text: "on" },
      { tool: "click-element", ref: "Replace all" },
      { tool: "click-element", ref: "button:Save" },
    ],
    check: () => becomes(() => Deno.readTextFileSync(file), "köpek, Cat and köpek\n"),
  };
}
