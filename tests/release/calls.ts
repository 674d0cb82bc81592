// A call of every released command, in an order in which each finds what it needs.
import { startScreen } from "../support/desktop.ts";
import { formApp } from "../support/form.ts";
import { FIXTURES, PYTHON, type Sandbox } from "../support/sandbox.ts";

export const NOT_CALLED = {
  "mcp": "Its stdout is the protocol's. interface_test.ts holds its tools",
  "panel": "It serves until it is ended, and answers only then",
  "screen serve-bus": "A screen's helper, which serves until the screen ends",
  "screen serve-vnc": "A helper of `screen watch`, which passes its answer on",
};

/** Is given each call's outcome. Its label is its words, with `|` between them. */
export type See = (label: string, code: number, answer: unknown) => void;

async function callEach(sandbox: Sandbox, labels: string[], see: See, words: Record<string, string[]> = {}) {
  for (const label of labels) {
    const argv = label.split("|").flatMap((word) => words[word] ?? word);
    const { code, stdout, stderr } = await sandbox.run(["--json", ...argv]);
    see(label, code, stdout.startsWith("{") ? JSON.parse(stdout) : stderr);
  }
}

const FLOW = "description: A look\nvars: { title: Form }\nsteps:\n  - expect: { window: '${title}' }\n";

export async function callWithoutDesktop(sandbox: Sandbox, see: See) {
  sandbox.write("config/flows/look.yaml", FLOW);
  await callEach(sandbox, [
    "version",
    "help",
    "man",
    "completions|bash",
    "wait|1ms",
    "flow|list",
    "flow|check|look",
    "profiles|policy|mousepad|share",
    "profiles|policy|mousepad",
    "profiles|status",
    "profiles|clear",
    "install|--client|cursor|--dry-run",
    "install|--client|cursor|--screen|work",
    "install|--panel",
    "install|--gnome-extension|--dry-run",
    "uninstall|--panel",
    "uninstall",
    "stop",
    "status",
    "resume",
    "click|--count|0",
    "click|1|2",
    "--screen|none|windows",
    'batch|--steps|[{"tool":"none"}]',
    "log",
  ], see);
}

export async function callOnScreen(see: See) {
  await using screen = await startScreen("--size", "1000x700", "--workspaces", "2");
  screen.write("config/flows/look.yaml", FLOW);
  screen.write(
    "error.yaml",
    "screens:\n  - { when: { window: Form }, error: It shows }\n  - { when: { window: None }, goal: true }\n",
  );
  screen.write("tour.yaml", "window: Form\nstates:\n  - label: First\n");
  await callEach(
    screen,
    [
      "launch|--|WIDGETS",
      "tree|Widgets",
      "table|--window|Widgets|--range|A1:B2",
      "menu|Widgets|File|Export",
      "set-value|Count|7",
      "set-value|Agree|true",
      "window|close|Widgets",
      "record|start|job",
      "--agent|ada|launch|--|FORM",
      "set-value|Name|Ada",
      "record|status",
      "record|manage|status",
      "record|stop",
      "record|list",
      "record|export|job|--out|job.html",
      "record|export|job|--save",
      "windows",
      "monitors",
      "activate|Form",
      "focus|Email",
      "type|ada",
      "key|End",
      "click-element|Submit|--changes",
      "click-text|Later",
      "click-element|Ask|--show-change",
      "click-element|Cancel|--window|Question|--changes",
      "read|Form",
      "read|Form|--ocr",
      "find|Submit",
      "find|--color|#ffffff|--window|Form",
      "expect|Done later",
      "expect|--window|Form",
      "expect|--element|Name|--value|Ada",
      "expect|--window|Question|--gone",
      "screenshot|all.png",
      "screenshot|marks.png|--window|Form|--marks|--scale|2",
      "icon|save|corner|--window|Form|--relative|--region|0,0,120,60",
      "find|--icon|corner",
      "icon|list",
      "icon|remove|corner",
      "move|900|600",
      "drag|900|600|910|610",
      "click|50%|5|--window|Form|--relative",
      "scroll|50%|5|--window|Form|--relative|--dy|1",
      "pointer",
      "window|move|Form|--x|200|--y|100",
      "click-element|Submit",
      "wait-change",
      "wait-idle|--settle-ms|50|--min-area|400",
      "workspace|list",
      "workspace|view|1",
      "clipboard|set|copied",
      "clipboard|get",
      "shell|echo said",
      'batch|--steps|[{"tool":"press_key","key":"Home"}]',
      "flow|run|look",
      "tour|tour.yaml|--out|tour.png",
      "peek|test",
      "doctor",
      "screen|list",
      "screen|manage|list",
      "screen|env|test",
      "screen|watch|test",
      "screen|run|test|--|true",
      "click|5000|5000",
      "type|a|--expect-title|Other",
      "click-element|Twin|--window|Form|--timeout|1s",
      "click-element|e2",
      "launch|true",
      "profiles|policy|sleep|never-twice",
      "launch|--signed-in|sleep",
      "click-element|Nothing|--window|Form|--timeout|1s",
      "expect|--element|Name|--value|Other|--timeout|1s",
      'batch|--steps|[{"tool":"pointer"},{"tool":"click","x":5000,"y":1}]',
      "--read-only|click|1|2",
      "flow|run|error.yaml",
    ],
    see,
    {
      FORM: formApp(screen, { buttons: ["Twin", "Twin"] }).argv,
      WIDGETS: [PYTHON, `${FIXTURES}/widgets_gtk3.py`, `${screen.dir}/widgets.json`, "5"],
    },
  );
}

export async function callForScreens(sandbox: Sandbox, see: See) {
  sandbox.cleanUp.defer(async () => void await sandbox.run(["screen", "stop", "--all"]));
  await callEach(sandbox, ["screen|start|work", "screen|restart|work", "screen|stop|work"], see);
}

/** An installed app that `a11y enable` gives a flag. It is never run. */
export function addElectronApp(sandbox: Sandbox) {
  for (const name of ["resources.pak", "v8_context_snapshot.bin", "icudtl.dat"]) sandbox.write(`opt/${name}`, "");
  Deno.chmodSync(sandbox.write("opt/chat", "\x7fELF"), 0o755);
  sandbox.write("share/applications/chat.desktop", "[Desktop Entry]\nName=Chat\nExec=chat %U\n");
  sandbox.env.PATH += `:${sandbox.dir}/opt`;
  sandbox.env.XDG_DATA_DIRS = `${sandbox.dir}/share:/usr/share`;
}

/** These are about the person's own desktop. */
export async function callOnDesktop(desktop: Sandbox, see: See) {
  addElectronApp(desktop);
  await callEach(desktop, [
    "decide|A task",
    "busy",
    "a11y|status",
    "a11y|enable|--dry-run",
    "a11y|revert|--dry-run",
    "firefox|--off",
    "stop|--user",
    "click|2|1",
  ], see);
}
