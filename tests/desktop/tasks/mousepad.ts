import { assertEquals } from "@std/assert";
import { becomes, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

/** GTK 3: saves a file under a new name, through the menu and the file chooser. */
export function saveInMousepad(sandbox: Sandbox): Task {
  const original = sandbox.write("notes/draft.txt", "first draft\n");
  const copy = `${sandbox.dir}/notes/Zoë's final.txt`;
  return {
    launch: ["mousepad", "--disable-server", original],
    steps: [
      { tool: "set-value", ref: "text field:", text: "final words\nin two lines\n" },
      { tool: "menu", window: "Mousepad", items: ["File", "Save As"] },
      { tool: "set-value", ref: "Name", text: copy },
      { tool: "click-element", ref: "button:Save" },
    ],
    async check() {
      await becomes(() => Deno.readTextFileSync(copy), "final words\nin two lines\n");
      assertEquals(Deno.readTextFileSync(original), "first draft\n");
    },
  };
}
