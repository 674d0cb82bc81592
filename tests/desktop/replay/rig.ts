// Records a task as an agent does it, and replays the exported flow on a screen that differs from that one.
import { assert } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { sumInCalc } from "../tasks/calc.ts";
import { saveInMousepad } from "../tasks/mousepad.ts";
import { runFromShell, type Task } from "../tasks/task.ts";
import { orderInBrowser } from "../tasks/web_form.ts";

type MakeTask = (sandbox: Sandbox) => Task;

export const TASKS: Record<string, MakeTask> = {
  Mousepad: saveInMousepad,
  Chromium: (sandbox) => orderInBrowser(sandbox, "chromium"),
  Calc: sumInCalc,
};

const SIZES = ["1600x900", "1024x768", "1920x1080", "1366x768", "1440x1050"];
const THEMES = ["Adwaita:dark", "HighContrast", "HighContrastInverse"];

export async function recordTask(makeTask: MakeTask) {
  await using screen = await startScreen("--size", "1280x800");
  const task = makeTask(screen);
  await screen.ok(["record", "start", "task"]);
  screen.env.CCDESK_AGENT = "recorded";
  await runFromShell(screen, task);
  delete screen.env.CCDESK_AGENT;
  await screen.ok(["record", "stop"]);
  await screen.ok(["record", "export", "task", "--out", "task.yaml"]);
  return { flow: Deno.readTextFileSync(`${screen.dir}/task.yaml`), dir: screen.dir, launch: task.launch };
}

/** Throws unless the app's own output shows the task done. `variant` chooses the size, the place and the theme. */
export async function replayTask(
  makeTask: MakeTask,
  recorded: Awaited<ReturnType<typeof recordTask>>,
  variant: number,
) {
  await using screen = await startScreen("--size", SIZES[variant % SIZES.length]);
  const task = makeTask(screen);
  // The task's files and its server are in new places, as they would be on another machine.
  const moved = recorded.launch.reduce((flow, word, index) => flow.replaceAll(word, task.launch[index]), recorded.flow)
    .replaceAll(recorded.dir, screen.dir);
  const [x, y] = [20 + variant * 37 % 90, 40 + variant * 53 % 60];
  const varied = moved.replace(/^ {2}- launch:.*\n( {4}.*\n)*/m, (launch) => {
    return `${launch}    env: GTK_THEME=${THEMES[variant % THEMES.length]}
  # LibreOffice places its window itself while it loads.
  - expect: {element: "${task.steps[0].ref}"}
  - window: [move, active]
    x: ${x}
    y: ${y}
`;
  });
  assert(varied !== moved, moved);
  await screen.ok(["flow", "run", screen.write("task.yaml", varied)], { limitMs: 300_000 });
  await task.check();
}
