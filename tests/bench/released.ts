// This build beside the last release, which is built from the project's history: what has been added must cost little.
import { startAdversary } from "../support/adversary.ts";
import { openTextPad } from "../fixtures/pads.ts";
import { startScreen } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, CCDESK, ROOT, type Sandbox } from "../support/sandbox.ts";
import { compare, type Contender, printHeading } from "./measure.ts";

const RELEASE = "103f91a";
const folder = `${ROOT}/.tools/release-${RELEASE}`;
const build = `[ -x "$1/dist/ccdesk" ] || { mkdir -p "$1" && git archive "$2" | tar -xC "$1" && "$1/scripts/build"; }`;
const built = await new Deno.Command("sh", { args: ["-c", build, "sh", folder, RELEASE], cwd: ROOT }).output();
if (!built.success) throw new Error(`The release could not be built: ${new TextDecoder().decode(built.stderr)}`);
const BUILDS = [CCDESK, `${folder}/dist/ccdesk`];

type Checks = Pick<Contender, "before" | "verify">;

async function overMcp(sandbox: Sandbox) {
  const servers = await Promise.all(BUILDS.map((executable) => startMcp(sandbox, ["--yield-ms", "0"], { executable })));
  return (name: string, tool: string, input: Record<string, unknown>, checks: Checks, runs = 41) => {
    const [ours, theirs] = servers.map((mcp) => ({ ...checks, run: () => mcp.ok(tool, input) }));
    return compare({ ...ours, name: `\`${tool}\`, ${name}` }, { ...theirs, name: RELEASE }, {
      mark: 1.15,
      runs,
      warmUps: 5,
    });
  };
}

printHeading(`Beside ${RELEASE}`);
{
  await using screen = await startScreen("--size", "1920x1080");
  const form = await startForm(screen);
  let wasChecked = false;
  const toggling = {
    before: () => Promise.resolve(wasChecked = form.state().terms),
    verify: () => becomes(() => form.state().terms, !wasChecked),
  };
  const [ours, theirs] = BUILDS.map((executable) => ({
    ...toggling,
    run: () => screen.witness([executable, "click", ...form.middleOf("terms").map(String)]),
  }));
  await compare({ ...ours, name: "CLI `click`" }, { ...theirs, name: RELEASE }, { mark: 1.1, runs: 61 });

  const race = await overMcp(screen);
  await race("a GTK 3 check box", "click_element", { ref: "I accept the terms", window: "title:Form" }, toggling);
  const text = "Ada King of Ockham";
  await race("four words into a GTK 3 entry", "type_text", { text, window: "title:Form" }, {
    before: async () => (await screen.ok(["set-value", "Name", ""]), screen.ok(["focus", "Name"])),
    verify: () => becomes(() => form.state().name, text),
  });
}
for (const toolkit of ["gtk3", "qt"] as const) {
  await using screen = await startScreen();
  const pad = await openTextPad(screen, toolkit);
  const text = "The quick brown fox jumps over the lazy dog. ".repeat(5);
  await (await overMcp(screen))(`45 words into a ${toolkit} text view`, "type_text", { text }, {
    before: async () => (await screen.ok(["type", "--replace", ""]), becomes(pad.text, "")),
    verify: () => becomes(pad.text, text),
  }, 11);
}
for (const toolkit of ["gtk4", "qt6", "chromium"] as const) {
  await using adversary = await startAdversary(toolkit);
  const { desktop, signals } = adversary;
  const race = await overMcp(desktop);
  let count = 0;
  await race(`a ${toolkit} check box`, "click_element", { ref: "Gift wrap", window: "Adversary" }, {
    before: () => Promise.resolve(count = signals().length),
    verify: () => becomes(() => signals().length, count + 1),
  }, 21);
  const text = "Ada King of Ockham";
  await race(`four words into a ${toolkit} field`, "type_text", { text, window: "Adversary" }, {
    before: async () => (await desktop.ok(["set-value", "Note", ""]), desktop.ok(["focus", "Note"])),
    verify: () => becomes(() => signals().at(-1)?.value, text),
  }, 21);
}
