import { becomes, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

/** GTK 4: rewrites a file in GNOME Text Editor, and saves a copy through its popover menu. */
export function saveInTextEditor(sandbox: Sandbox): Task {
  const original = sandbox.write("letters/draft.txt", "first draft\n");
  const copy = `${sandbox.dir}/letters/sent.txt`;
  return {
    launch: ["env", "GSK_RENDERER=cairo", "gnome-text-editor", "--standalone", original],
    steps: [
      { tool: "expect", text: "first draft" },
      { tool: "set-value", ref: "text field:", text: "Dear Zoë,\nall is well." },
      { tool: "menu", window: "Text Editor", items: ["Menu", "Save As"] },
      { tool: "set-value", ref: "Name", text: copy },
      { tool: "click-element", ref: "button:Save" },
    ],
    check: () => becomes(() => Deno.readTextFileSync(copy), "Dear Zoë,\nall is well.\n"),
  };
}
