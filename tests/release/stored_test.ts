// What the released build stored opens whole. These formats need no desktop.
import { assert, assertEquals, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { filesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertStillSays } from "./frozen.ts";
import { jsonLines, restore } from "./samples.ts";

Deno.test("a released config.toml with every key gives its policy", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "config");
  const { policy } = await sandbox.json(["status"]);
  const released = [
    "agent guards hold for: every caller",
    "forbidden windows: my bank, ^Signal\\b",
    "forbidden apps: signal-desktop",
    "input allowed to: form, mousepad",
    "agents may launch: mousepad",
  ];
  assertEquals(released.filter((line) => !policy.includes(line)), [], policy.join("\n"));
  assertStillSays(policy.join("\n"), "sensitive words: kaufen");
});

Deno.test("a released profiles.json gives each app its policy", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "profiles");
  assertEquals((await sandbox.json(["profiles", "policy", "mousepad"])).policy, "share");
  assertEquals((await sandbox.json(["profiles", "policy", "gimp"])).policy, "never-twice");
});

Deno.test("a STOP that the released build set is on", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "stop");
  assertObjectMatch(await sandbox.json(["status"]), { stopped: true, by: "user" });
});

Deno.test("a released audit log lists every call in full, and takes more", async () => {
  await using sandbox = new Sandbox();
  const released = jsonLines(restore(sandbox, "audit")["state/audit.log"]);
  await sandbox.ok(["version"]);
  const { entries } = await sandbox.json(["log"]);
  assertEquals(entries.length, released.length + 1);
  released.forEach((entry, index) => assertObjectMatch(entries[index], entry));
  assertStringIncludes(await sandbox.ok(["log", "--agent", "ada"]), "ada@test click");
  assertStringIncludes(await sandbox.ok(["log", "--outcome", "denied"]), "[10] denied");
});

Deno.test("a released recording is listed, and its page has every step and picture", async () => {
  await using sandbox = new Sandbox();
  const files = restore(sandbox, "recording");
  const lines = jsonLines(files["data/recordings/signup/steps.jsonl"]).filter(({ id }) => id);
  const steps = [...new Map(lines.map((step) => [step.id, step])).values()];
  const { recordings } = await sandbox.json(["record", "list"]);
  assertEquals(recordings.map(({ name, steps }) => [name, steps]), [["signup", steps.length]]);

  await sandbox.ok(["record", "export", "signup", "--out", "signup.html"]);
  const page = Deno.readTextFileSync(`${sandbox.dir}/signup.html`);
  const pictures = steps.flatMap(({ before, after }) => [before?.picture, after?.picture]).filter(Boolean);
  assert(pictures.length > 0);
  const isShown = (name: string) => page.includes((files[`data/recordings/signup/${name}`] as Uint8Array).toBase64());
  assertEquals(pictures.filter((name) => !isShown(name)), []);
  const texts = ["Zoë", "zoe@example.org", "End", "I accept the terms", "Nothing", "Submit", "Thanks, Zoë", "ada"];
  assertEquals(texts.filter((text) => !page.includes(text)), []);
});

Deno.test("a flow that the released build saved is listed and passes its check", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "flow");
  const { flows } = await sandbox.json(["flow", "list"]);
  assertObjectMatch({ flows }, { flows: [{ name: "signup", description: "Recorded as signup", problem: null }] });
  assertObjectMatch(await sandbox.json(["flow", "check", "signup"]), { steps: 10, secrets: ["SECRET_PASSWORD"] });
});

Deno.test("uninstall undoes all that the released build installed, and nothing else", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "install");
  const { removed, panel } = await sandbox.json(["uninstall"]);
  assertEquals([removed.map(({ name }) => name), panel], [["ccdesk", "ccdesk-real"], true]);
  const cursor = `${sandbox.env.HOME}/.cursor/mcp.json`;
  assertEquals([...filesUnder(sandbox.env.HOME), ...filesUnder(`${sandbox.dir}/data`)], [cursor]);
  assertEquals(JSON.parse(Deno.readTextFileSync(cursor)), { mcpServers: { other: { command: "other" } } });
});

Deno.test("a screen that the released build left is listed, and stopping it keeps its home", async () => {
  await using sandbox = new Sandbox();
  restore(sandbox, "screen");
  const home = `${sandbox.dir}/data/screens/work/home`;
  const work = { name: "work", state: "crashed", size: { width: 900, height: 500 }, wm: "openbox", home };
  assertObjectMatch(await sandbox.json(["screen", "list"]), { screens: [work] });
  await sandbox.ok(["screen", "stop", "work"]);
  assertEquals((await sandbox.json(["screen", "list"])).screens, []);
  assertEquals(Deno.readTextFileSync(`${home}/note.txt`), "a note\n");
});
