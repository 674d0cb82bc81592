import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { convertSelection, createHiddenWindow, getProperty } from "../../../backends/display/x11/requests.ts";
import { findProgram } from "../../../backends/os/programs.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { becomes, CCDESK, eventually, kill, type Sandbox } from "../../support/sandbox.ts";
import { bareClient, startPad, startX } from "./rig.ts";

const paste = async (desktop: Sandbox, selection = "clipboard") =>
  (await desktop.exec(["xclip", "-out", "-selection", selection], { limitMs: 30_000 })).stdout;

/** Another app copies. */
async function copy(desktop: Sandbox, content: string | Uint8Array, type = "UTF8_STRING") {
  const file = desktop.write(crypto.randomUUID(), content);
  const owner = desktop.spawn(["xclip", "-quiet", "-selection", "clipboard", "-target", type, file]);
  await eventually(async () => {
    return owner.errors().includes("Waiting") &&
      (await desktop.witness(["xclip", "-out", "-selection", "clipboard", "-target", "TARGETS"])).includes(type);
  });
  return owner;
}

/** A PATH with all that is on the present one, but for these programs. */
function without(desktop: Sandbox, ...missing: string[]) {
  const folder = Deno.makeTempDirSync({ dir: desktop.dir });
  for (const name of ["deno", "readlink", "dirname", "xclip", "xsel"].filter((name) => !missing.includes(name))) {
    Deno.symlinkSync(findProgram(name)!, `${folder}/${name}`);
  }
  return { env: { PATH: folder } };
}

Deno.test("set returns at once inside $( ), its text pastes later, and its owner ends when replaced", async () => {
  await using desktop = await startX();
  const pad = await startPad(desktop);
  await desktop.witness(["sh", "-c", 'x=$(printf "hi Zoë" | "$0" clipboard set 2>&1)', CCDESK]);
  await desktop.witness(["xdotool", "key", "ctrl+v"]);
  await becomes(() => pad.state().text, "hi Zoë");

  const owners = async () =>
    (await desktop.exec(["ps", "eww", "-C", "xclip", "-o", "args="])).stdout.split("\n")
      .filter((line) => line.includes(`HOME=${desktop.env.HOME}`)).length;
  assertEquals(await owners(), 1);
  await desktop.witness(["xdotool", "type", "!"]);
  await desktop.witness(["xdotool", "key", "ctrl+a", "ctrl+c"]);
  await becomes(owners, 0);
  assertEquals((await desktop.json(["clipboard", "get"])).text, "hi Zoë!");
});

Deno.test("text goes both ways exactly, the primary selection is apart, and the log keeps neither", async () => {
  await using desktop = await startX({ wm: "none" });
  const text = "-n s3cret é😎\r\n\ttwo\0\x1b[0m\n\n";
  await desktop.ok(["clipboard", "set"], { stdin: text });
  await desktop.ok(["clipboard", "set", "--primary", "--", "-s3cret"]);
  assertEquals([await paste(desktop), await paste(desktop, "primary")], [text, "-s3cret"]);
  assertEquals([await desktop.ok(["clipboard", "get"]), await desktop.ok(["clipboard", "get", "--primary"])], [
    text,
    "-s3cret",
  ]);
  assert(!JSON.stringify(desktop.auditLog()).includes("s3cret"));

  await desktop.fails(1, ["clipboard", "set"], { stdin: Uint8Array.of(0x61, 0xff) });
  await desktop.fails(1, ["clipboard", "set"], { stdin: "x".repeat(16 * 2 ** 20 + 1) });
  await desktop.fails(10, ["--read-only", "clipboard", "set", "no"]);
  assertEquals(await paste(desktop), text);
});

Deno.test("megabytes pass whole both ways, also after a reader has stopped halfway", async () => {
  await using desktop = await startX({ wm: "none" });
  const text = Array.from({ length: 200_000 }, (_, line) => `${line} é😎\n`).join("");
  await desktop.ok(["clipboard", "set"], { stdin: text });

  const { x11 } = await bareClient(desktop);
  const { CLIPBOARD, UTF8_STRING, INCR, INBOX } = await x11.atoms(
    ["CLIPBOARD", "UTF8_STRING", "INCR", "INBOX"],
    signal,
  );
  const stalled = x11.newId();
  await x11.run(
    [createHiddenWindow(stalled, x11.root), convertSelection(stalled, CLIPBOARD, UTF8_STRING, INBOX)],
    signal,
  );
  await becomes(async () => (await x11.ask(getProperty(stalled, INBOX), signal)).type, INCR);
  assert(await paste(desktop) === text);
  assert(await desktop.ok(["clipboard", "get"]) === text);

  await copy(desktop, `${text}more`, "text/plain;charset=utf-8");
  assert(await desktop.ok(["clipboard", "get"]) === `${text}more`);
  await copy(desktop, "x".repeat(16 * 2 ** 20 + 1));
  assertStringIncludes((await desktop.fails(1, ["clipboard", "get"])).message, "16 MiB");
});

Deno.test("an empty clipboard, a picture, Latin-1 and a frozen owner are each told apart", async () => {
  await using desktop = await startX({ wm: "none" });
  const empty = await desktop.run(["clipboard", "get"]);
  assertEquals([empty.code, empty.stdout], [0, ""]);
  assertStringIncludes(empty.stderr, "empty");
  await copy(desktop, Uint8Array.of(0x89, 0x50, 0x4e, 0x47), "image/png");
  assertEquals((await desktop.fails(6, ["clipboard", "get"])).types, ["image/png"]);
  const owner = await copy(desktop, Uint8Array.of(0x63, 0x61, 0x66, 0xe9), "STRING");
  assertEquals((await desktop.json(["clipboard", "get"])).text, "café");
  kill(owner.pid, "SIGSTOP");
  await desktop.fails(7, ["clipboard", "get"]);
  await desktop.ok(["clipboard", "set", ""]);
  assertEquals((await desktop.json(["clipboard", "get"])).text, "");
});

Deno.test("set works with either helper and names the fix without one; get needs none", async () => {
  await using desktop = await startX({ wm: "none" });
  for (const missing of ["xclip", "xsel"]) {
    await desktop.ok(["clipboard", "set", `ı without ${missing}`], without(desktop, missing));
    assertEquals(await paste(desktop), `ı without ${missing}`);
  }
  const neither = without(desktop, "xclip", "xsel");
  assertStringIncludes((await desktop.fails(9, ["clipboard", "set", "x"], neither)).hint, "xclip");
  assertEquals((await desktop.json(["clipboard", "get"], neither)).text, "ı without xsel");
});
