import { startScreen } from "../../support/desktop.ts";
import { replaceInFeatherPad } from "../tasks/featherpad.ts";
import { saveInMousepad } from "../tasks/mousepad.ts";
import { runFromShell } from "../tasks/task.ts";
import { saveInTextEditor } from "../tasks/text_editor.ts";

// The browsers' and Calc's tasks are with their other tests, so that each of those starts once.
for (
  const [name, task] of Object.entries({
    "Mousepad (GTK 3) saves a file under a new name": saveInMousepad,
    "GNOME Text Editor (GTK 4) saves a copy": saveInTextEditor,
    "FeatherPad (Qt) replaces a word and saves": replaceInFeatherPad,
  })
) {
  Deno.test(name, async () => {
    await using screen = await startScreen();
    await runFromShell(screen, task(screen));
  });
}
