// What the released build stored still does its job, on real screens and apps.
import { assertEquals, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { readPicture, RED, startBoard } from "../fixtures/pictures.ts";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { filesUnder } from "../support/files.ts";
import { startForm } from "../support/form.ts";
import { becomes, CCDESK, Sandbox } from "../support/sandbox.ts";
import { addElectronApp } from "./calls.ts";
import { restore } from "./samples.ts";
import { assertHasShape, shapeOf } from "./shapes.ts";

const PASSWORD = "pässword 1";

/** Each way to repeat the job that the released build recorded. */
const REPLAYS: Record<string, [sample: string, exportAs: string | null, ...argv: string[]]> = {
  "its released flow": ["flow", null, CCDESK, "flow", "run", "signup"],
  "its released script": ["flow", null, "sh", "signup.sh"],
  "a flow made from its released recording": ["recording", "new.yaml", CCDESK, "flow", "run", "new.yaml"],
  "a script made from its released recording": ["recording", "new.sh", "sh", "new.sh"],
};

for (const [way, [sample, exportAs, ...argv]] of Object.entries(REPLAYS)) {
  Deno.test(`a recorded job is done again by ${way}`, async () => {
    await using screen = await startScreen();
    restore(screen, sample);
    if (exportAs) await screen.ok(["record", "export", "signup", "--out", exportAs]);
    const form = await startForm(screen);
    await screen.witness(argv, { env: { CCDESK, SECRET_PASSWORD: PASSWORD } });
    await becomes(() => form.state().submitted, {
      name: "Zoë",
      email: "zoe@example.org",
      password: PASSWORD,
      terms: true,
    });
    assertEquals(form.state().keys.includes("End"), true);
  });
}

Deno.test("a released flow with every key runs, and run.json has its released fields", async () => {
  await using screen = await startScreen();
  restore(screen, "flow");
  const released = restore(screen, "run");
  const form = await startForm(screen);
  const run = ["flow", "run", "rules.yaml", "--var", "email=a@example.org", "--artifacts", "now/passed"];
  await screen.ok(run, { env: { FORM_PASSWORD: PASSWORD } });
  const submitted = { name: "007", email: "a@example.org", password: PASSWORD, terms: false };
  await becomes(() => [form.state().answer, form.state().submitted], ["no", submitted]);
  await screen.fails(2, ["flow", "run", "failing.yaml", "--artifacts", "now/failed"]);
  for (const [path, text] of Object.entries(released)) {
    const now = JSON.parse(Deno.readTextFileSync(`${screen.dir}/now/${path}`));
    assertHasShape(now, shapeOf(JSON.parse(String(text))), path);
    assertEquals(now.version, 1);
  }
});

Deno.test("a released tour visits each of its states", async () => {
  await using screen = await startScreen();
  restore(screen, "tour");
  const form = await startForm(screen);
  const { states } = await screen.json(["tour", "tour.yaml", "--out", "tour.png"]);
  assertEquals(states.map(({ label }) => label), ["Empty", "Named"]);
  await becomes(() => form.state().name, "Zoë");
});

Deno.test("a released icon is found where it shows", async () => {
  await using screen = await startScreen();
  const { "data/icons/target.png": icon } = restore(screen, "icon");
  assertEquals(readPicture(icon).boxOf(RED), { x: 6, y: 6, width: 12, height: 12 });
  const board = await startBoard(screen, 500, 200);
  const { matches: [{ box }] } = await screen.json(["find", "--icon", "target", "--timeout", "20s"]);
  assertEquals(box, { x: 594, y: 214, width: 24, height: 24 });
  await screen.ok(["click", box.x + 12, box.y + 12]);
  await becomes(() => board.state().hits, 1);
});

Deno.test("the guards of a released config.toml hold", async () => {
  await using desktop = await startDesktop();
  restore(desktop, "config");
  const form = await startForm(desktop, { buttons: ["Kaufen"] });
  assertStringIncludes((await desktop.fails(10, ["key", "ctrl+d"])).message, "ctrl+d");
  await desktop.fails(10, ["click-element", "Kaufen"]);
  await desktop.fails(10, ["launch", "true"]);
  await desktop.ok(["click-element", "Later"]);
  await becomes(() => [form.state().pressed, form.state().keys], [["Later"], []]);
  await startForm(desktop, { title: "My Bank", at: "600,80" });
  await desktop.fails(10, ["type", "a"]);
});

Deno.test("a screen that the released build left restarts with its options and its home", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "screen");
  sandbox.cleanUp.defer(async () => void await sandbox.run(["screen", "stop", "work"]));
  await sandbox.ok(["screen", "restart", "work"], { env: { KEPT: "passed on" } });
  const look = 'cat ~/note.txt; echo "$KEPT"; xprop -root -notype _NET_NUMBER_OF_DESKTOPS _NET_DESKTOP_GEOMETRY';
  assertObjectMatch(await sandbox.json(["--screen", "work", "shell", look]), {
    output: "a note\npassed on\n_NET_NUMBER_OF_DESKTOPS = 3\n_NET_DESKTOP_GEOMETRY = 900, 500\n",
  });
});

Deno.test("a11y revert undoes what the released build turned on", async () => {
  await using desktop = await startDesktop();
  addElectronApp(desktop);
  restore(desktop, "a11y");
  desktop.env.GSETTINGS_BACKEND = "keyfile";
  const toolkit = () => desktop.witness(["gsettings", "get", "org.gnome.desktop.interface", "toolkit-accessibility"]);
  assertEquals(await toolkit(), "true");
  await desktop.ok(["a11y", "revert"]);
  assertEquals(await toolkit(), "false");
  assertEquals([`${desktop.env.HOME}/.local/share`, `${desktop.dir}/data`].flatMap(filesUnder), []);
});
