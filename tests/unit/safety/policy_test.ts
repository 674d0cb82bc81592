// Every command's verdict, for every kind of caller, under every restriction.
import { assert, assertEquals, assertRejects } from "@std/assert";
import { splitWords } from "../../../backends/os/words.ts";
import { dispatch } from "../../../commands/kit/dispatch.ts";
import { parseCommandLine } from "../../../commands/kit/flags.ts";
import { readCliArguments, readToolArguments } from "../../../commands/kit/validate.ts";
import { registry } from "../../../commands/registry.ts";
import { placeHold } from "../../../safety/person/holds.ts";
import { setStop } from "../../../safety/person/stop.ts";
import { element, StandIn } from "../../support/stand_in.ts";

const RESTRICTIONS = {
  "nothing": () => {},
  "STOP": () => setStop("user"),
  "read-only": () => {},
  "take-over": (desk) => void desk.cleanUp.use(placeHold({ kind: "take-over", screen: "work" })),
  "a forbidden app": (desk) => desk.configure('[forbidden]\napps = ["editor", "true"]'),
  "an allow list": (desk) => desk.configure('[allow]\napps = ["mail"]\nlaunch = ["false"]'),
};

// The exit code under each restriction, in that order, with 0 for a call that goes ahead.
const ALWAYS = [0, 0, 0, 0, 0, 0];
const NEVER = [10, 10, 10, 10, 10, 10];
const IN_SIGHT = [0, 0, 0, 0, 10, 0];
const WRITABLE = [0, 0, 10, 0, 0, 0];
const UNHALTED = [0, 13, 10, 12, 0, 0];
const UNFORBIDDEN = [0, 13, 10, 12, 10, 0];
const UNRESTRICTED = [0, 13, 10, 12, 10, 10];

/** These rows run on the stand-in desktop. Each has the verdicts for a script, then for an agent, and command lines. */
const SENDING = [
  [UNRESTRICTED, UNRESTRICTED, [
    "click 10 10",
    "move 10 10",
    "drag 10 10 20 20",
    "scroll 10 10 --dy 1",
    "type hello",
    "key Tab",
    "click-element Notes",
    "click-text Notes --window editor",
    "set-value Notes hello",
    "focus Notes",
    "move --element Notes",
    "scroll --element Notes --dy 1",
    "menu editor Notes",
    "read editor --scroll",
    "activate editor",
    "window minimize editor",
    `batch --steps '[{"tool": "type", "text": "a"}]'`,
    "flow run keys",
    `tour --states '[{"label": "a", "steps": [{"tool": "type", "text": "a"}]}]'`,
  ]],
  [UNHALTED, UNHALTED, ["clipboard set hello", "workspace view 2", "screenshot --workspace 2"]],
  [UNFORBIDDEN, UNRESTRICTED, ["launch --no-wait true"]],
  [UNHALTED, [0, 13, 10, 12, 0, 10], ["shell 'exit 0'"]],
];

const LOOKING = [
  [IN_SIGHT, IN_SIGHT, ["tree editor", "read editor", "table --window editor"]],
  [ALWAYS, ALWAYS, ["screenshot", "windows", "pointer", "clipboard get", "workspace list", "status", "version"]],
];

/** These would change the machine or serve for ever, so they only note that the dispatcher let them begin. */
const BEGINNING = [
  [ALWAYS, ALWAYS, [
    ...[
      "find Notes",
      "events",
      "repl",
      "select Notes",
      "choose-file a.txt",
      "expect Notes",
      "wait 1",
      "wait-change",
      "wait-idle",
      "monitors",
      "peek",
      "busy",
      "decide task",
    ],
    ...["icon list", "screen list", "screen env work", "screen manage list", "profiles status", "profiles policy gimp"],
    ...["record status", "record list", "record manage list", "record export a --out a.html", "flow check keys"],
    ...["flow list", "mcp", "stop", "log", "help", "doctor", "a11y status", "completions bash", "man"],
    ...["install --dry-run", "uninstall --dry-run", "a11y enable --dry-run", "a11y revert --dry-run"],
    "screen serve-bus work org.a11y.Bus",
    "screen serve-mouse",
  ]],
  [WRITABLE, WRITABLE, [
    ...["icon save a --region 0,0,9,9", "icon remove a", "record start", "record stop", "record manage start"],
    ...["record manage stop", "record export a --save", "screen start work", "screen manage start", "firefox --off"],
    ...["profiles clear", "test", "repl --headless", "screen start work --no-share-home --wm none"],
  ]],
  [WRITABLE, UNHALTED, ["screen stop work", "screen restart work", "screen manage stop", "screen manage restart"]],
  [WRITABLE, [0, 13, 10, 0, 0, 0], ["screen stop other"]],
  [WRITABLE, UNRESTRICTED, ["screen run work -- true", "screen restart work --wm true"]],
  [WRITABLE, [0, 13, 10, 0, 10, 10], ["screen run -- env true", "screen start other --wm true"]],
  [WRITABLE, [0, 10, 10, 0, 0, 0], ["resume"]],
  [WRITABLE, NEVER, [
    ...["install", "install --panel", "uninstall", "uninstall --purge", "a11y enable", "a11y revert", "firefox"],
    ...[
      "screen serve-selection CLIPBOARD",
      "profiles policy gimp share",
      "screen start other --share-home",
      "screen start other --pass-env TOKEN",
    ],
  ]],
  [WRITABLE, [10, 13, 10, 12, 10, 10], ["screen restart work --share-home", "screen run work --pass-env A -- false"]],
  [ALWAYS, NEVER, ["panel", "screen watch work", "screen serve-vnc work"]],
];

const ROWS = await Promise.all(
  Object.entries({ SENDING, LOOKING, BEGINNING }).flatMap(([kind, groups]) =>
    groups.flatMap(([script, agent, lines]) =>
      lines.map(async (line) => ({ kind, script, agent, line, ...await parseCommandLine(splitWords(line), registry) }))
    )
  ),
);

const AGENT = { kind: "agent", name: "ann" };
const CALLERS = {
  "a script": {},
  "an agent": AGENT,
  "a tool": { ...AGENT, via: "mcp" },
  "a script's step": {},
  "an agent's step": AGENT,
};

function isOffered({ tool, runsSteps }, caller) {
  return caller.endsWith("step") ? tool && !runsSteps : caller !== "a tool" || tool;
}

/** The code of the refusal, else 0; and whether the command did anything. */
async function attempt(desk, { kind, command: real, input }, who, more = {}) {
  let hasBegun = false;
  const probe = {
    ...real,
    run: () => Promise.resolve({ hasBegun: hasBegun = true }),
    text: () => "",
    exitCode: () => 0,
  };
  const command = kind === "BEGINNING" ? probe : real;
  const session = {
    ...desk.session({ ...CALLERS[who], ...more }),
    registry: { ...registry, [real.name]: () => Promise.resolve({ default: command }) },
    listeners: [],
  };
  const batch = (await registry.batch()).default;
  const request = who.endsWith("step")
    ? { command: batch, readArgs: () => readCliArguments(batch, { steps: [{ ...input, tool: real.tool.name }] }) }
    : {
      command,
      readArgs: () => who === "a tool" ? readToolArguments(command, input, "mcp") : readCliArguments(command, input),
    };
  desk.sent.length = 0;
  // What follows the first input is not this test's business, and would wait for an app that is not there.
  const sent = new AbortController();
  const watch = setInterval(() => desk.sent.length > 0 && sent.abort(), 1);
  const code = await dispatch(session, { ...request, signal: sent.signal, timeoutMs: 0, progress() {} })
    .then(() => 0, (error) => error.code).finally(() => clearInterval(watch));
  const isRefused = [10, 12, 13].includes(code);
  return {
    code: isRefused ? code : 0,
    didAnything: kind === "LOOKING" ? !isRefused : hasBegun || desk.sent.length > 0,
  };
}

function standIn() {
  const desk = new StandIn({ screen: "work" });
  desk.write("config/flows/keys.yaml", "steps:\n  - key: Tab\n");
  return desk;
}

Deno.test("every command has a row in the table of verdicts", () => {
  assertEquals(Object.keys(registry).filter((name) => !ROWS.some(({ command }) => command.name === name)), []);
});

for (const [column, [restriction, arrange]] of Object.entries(RESTRICTIONS).entries()) {
  Deno.test(`under ${restriction}, each caller gets each command's verdict, and a refused one does nothing`, async () => {
    await using desk = standIn();
    arrange(desk);
    const wrong = [];
    for (const row of ROWS) {
      for (const who of Object.keys(CALLERS).filter((each) => isOffered(row.command, each))) {
        desk.element = element(
          { "menu": "menu item", "click-text": "button" }[row.command.name] ?? "text field",
          "Notes",
        );
        const code = (CALLERS[who].kind === "agent" ? row.agent : row.script)[column];
        const got = await attempt(desk, row, who, { readOnly: restriction === "read-only" });
        if (got.code !== code || got.didAnything !== (code === 0)) {
          wrong.push(`${row.line}, as ${who}: ${JSON.stringify(got)}, not ${code}`);
        }
      }
    }
    assertEquals(wrong, []);
  });
}

const rowOf = (line) => ROWS.find((row) => row.line === line);

Deno.test("a person's yes lets an agent share their data or show a screen, unless they pressed STOP meanwhile", async () => {
  await using desk = standIn();
  const asked = [];
  const approver = ({ text }) => Promise.resolve(asked.push(text) > 0);
  for (const line of ["screen start other --share-home", "screen start other --pass-env TOKEN", "screen watch work"]) {
    assertEquals(await attempt(desk, rowOf(line), "an agent", { approver }), { code: 0, didAnything: true });
  }
  assert([/home folder/, /"TOKEN"/, /forbidden windows/].every((words, index) => words.test(asked[index])), `${asked}`);
  const watching = await attempt(desk, rowOf("screen watch work"), "an agent", { approver, readOnly: true });
  assertEquals([watching.code, asked.length], [10, 3]);
  const stopping = { approver: () => Promise.resolve((setStop("user"), true)) };
  assertEquals((await attempt(desk, rowOf("screen restart work --share-home"), "an agent", stopping)).code, 13);
});

Deno.test("all_callers holds scripts to an agent's verdicts, but for the person's own set-up", async () => {
  await using desk = standIn();
  desk.configure("[guards]\nall_callers = true");
  setStop("cli");
  const codes = [];
  for (const line of ["screen stop work", "screen run work -- true", "install", "panel", "resume"]) {
    codes.push((await attempt(desk, rowOf(line), "a script")).code);
  }
  assertEquals(codes, [13, 13, 0, 0, 0]);
});

Deno.test("a broken config does not keep a script from stopping its screen", async () => {
  await using desk = standIn();
  desk.configure("[guards");
  assertEquals(await attempt(desk, rowOf("screen stop work"), "a script"), { code: 0, didAnything: true });
  assertEquals((await attempt(desk, rowOf("screen run work -- true"), "an agent")).didAnything, false);
});

Deno.test("a command that has declared no action cannot send one", async () => {
  await using desk = standIn();
  const { command, input } = rowOf("click 10 10");
  const request = { readArgs: () => readCliArguments(command, input), signal: new AbortController().signal };
  const undeclared = { ...command, touches: { looks: true } };
  await assertRejects(() => dispatch(desk.session(), { ...request, command: undeclared }), Error, "without declaring");
  assertEquals(desk.sent, []);
});
