// What an agent pays for each task: scripted MCP transcripts, not a model's.
import { tokensFor } from "../../backends/vision/scale.ts";
import { sumInCalc } from "../desktop/tasks/calc.ts";
import { replaceInFeatherPad } from "../desktop/tasks/featherpad.ts";
import { curveInGimp } from "../desktop/tasks/gimp.ts";
import { saveInMousepad } from "../desktop/tasks/mousepad.ts";
import { boldAndTableInWriter, reorderInImpress, sortAndChartInCalc } from "../desktop/tasks/office.ts";
import type { Task } from "../desktop/tasks/task.ts";
import { saveInTextEditor } from "../desktop/tasks/text_editor.ts";
import { dragInThunar } from "../desktop/tasks/thunar.ts";
import { orderInBrowser, uploadInBrowser } from "../desktop/tasks/web_form.ts";
import { readPicture } from "../fixtures/pictures.ts";
import { startScreen } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, type Sandbox } from "../support/sandbox.ts";

function signUp({ dir }: Sandbox): Task {
  return {
    launch: ["sh", "-c", `exec zenity --forms --title Signup --add-entry Name --add-entry Email >${dir}/answer`],
    steps: [
      { tool: "set-value", ref: "Name", text: "Zoë" },
      { tool: "set-value", ref: "Email", text: "zoe@example.org" },
      { tool: "click-element", ref: "button:OK" },
    ],
    check: () => becomes(() => Deno.readTextFileSync(`${dir}/answer`), "Zoë|zoe@example.org\n"),
  };
}

const TASKS: Record<string, (sandbox: Sandbox) => Task> = {
  "The zenity form": signUp,
  "Mousepad": saveInMousepad,
  "Chromium": (sandbox) => orderInBrowser(sandbox, "chromium"),
  "Firefox": (sandbox) => orderInBrowser(sandbox, "firefox"),
  "Calc": sumInCalc,
  "Text Editor": saveInTextEditor,
  "FeatherPad": replaceInFeatherPad,
  "Writer: a phrase made bold, a table filled": boldAndTableInWriter,
  "Calc: a block sorted and charted": sortAndChartInCalc,
  "Impress: slides reordered": reorderInImpress,
  "GIMP: a curve drawn and exported": curveInGimp,
  "Thunar: three files dragged": dragInThunar,
  "Chromium: an upload": (sandbox) => uploadInBrowser(sandbox, "chromium"),
  "Firefox: an upload": (sandbox) => uploadInBrowser(sandbox, "firefox"),
};

/** A model cannot name what it has not seen, so a batch ends where a menu opens something new. */
function batchesOf({ steps }: Task) {
  const batches: Task["steps"][] = [[]];
  for (const step of steps) {
    batches.at(-1)!.push({ timeout: 60, ...step });
    if (step.tool === "menu") batches.push([]);
  }
  return batches.filter((batch) => batch.length > 0);
}

console.log("\n## What an agent pays\n");
console.log(
  "| Task | Calls | Text bytes | Picture tokens | By screenshots, at least: calls | Picture tokens |\n|---|---|---|---|---|---|",
);
for (const [name, make] of Object.entries(TASKS).filter(([name]) => name.includes(Deno.args[0] ?? ""))) {
  await using screen = await startScreen();
  const mcp = await startMcp(screen, ["--tools", "+menu"]);
  const task = make(screen);
  const calls: [string, object][] = [
    ["launch", { command: task.launch, timeout: 60 }],
    ...batchesOf(task).map((steps) => ["batch", { steps }]),
  ];
  let [bytes, tokens] = [0, 0];
  for (const [tool, input] of calls) {
    const { isError, text, images } = await mcp.call(tool, input);
    if (isError) throw new Error(`${name}: ${text}`);
    if (Deno.args.length > 0) console.error(text);
    bytes += new TextEncoder().encode(text).length;
    for (const image of images) tokens += tokensFor(readPicture(image));
  }
  await task.check();
  // Counted, not run: a click for each press and menu item, a click and a typing for each value, and a look at each new
  // state of the screen and at the end.
  const inputs = task.steps.map(({ tool, items }) =>
    tool === "set-value" ? 2 : tool === "menu" ? items.length : Number(tool !== "expect")
  );
  const looks = 2 + task.steps.reduce((sum, { items }) => sum + (items?.length ?? 0), 0);
  const picture = tokensFor(readPicture((await mcp.call("screenshot")).images[0]));
  console.log(
    `| ${name} | ${calls.length} | ${bytes} | ${tokens} | ${1 + inputs.reduce((a, b) => a + b) + looks} | ${
      looks * picture
    } |`,
  );
}
