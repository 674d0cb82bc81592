// The text commands where there is no tree.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findProgram } from "../../../backends/os/programs.ts";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";

const NOW = ["--timeout", "0"];
const PATIENT = ["--timeout", "30"];
const NO_TREE = { NO_AT_BRIDGE: "1" };

/** A PATH with every program but Tesseract. */
function pathWithoutTesseract(desktop) {
  const folder = `${desktop.dir}/bin`;
  Deno.mkdirSync(folder);
  for (const name of ["deno", "sh", "readlink", "dirname", "ps", "apt-get", "dnf", "pacman"]) {
    const path = findProgram(name);
    if (path) Deno.symlinkSync(path, `${folder}/${name}`);
  }
  return folder;
}

Deno.test("text in a GTK app started with NO_AT_BRIDGE=1", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { env: NO_TREE, buttons: ["Play", "Removed", "Şimdi İndir", "Buy"] });
  const lastPressed = () => form.state().pressed.at(-1);

  await t.step("a label is clicked, in English and in Turkish, and another word is not", async () => {
    assertEquals((await desktop.json(["click-text", "play", ...PATIENT])).source, "ocr");
    await becomes(lastPressed, "Play");
    assertEquals((await desktop.fails(6, ["click-text", "Pay", ...NOW])).nearest[0], "Play");
    desktop.configure('[ocr]\nlang = "eng+tur"\n');
    assertEquals((await desktop.json(["click-text", "simdi indir"])).text, "Şimdi İndir");
    desktop.configure("");
    await becomes(() => form.state().pressed, ["Play", "Şimdi İndir"]);
  });

  await t.step("a sensitive label needs approval", async () => {
    await desktop.fails(10, ["click-text", "Buy"]);
    assertEquals(form.state().pressed.includes("Buy"), false);
  });

  await t.step("a line's ref clicks it, until its pixels change", async () => {
    const { lines } = await desktop.json(["read", "Form"]);
    const refOf = (wanted) => lines.find(({ text }) => text === wanted).ref;
    await desktop.ok(["click-element", refOf("Later")]);
    await desktop.ok(["expect", "Done later", ...PATIENT]);
    await desktop.ok(["expect", "Not sent", "--gone"]);
    await desktop.fails(8, ["click-element", refOf("Not sent"), ...NOW]);
  });

  await t.step("a label that moves while it is being read is followed, not missed", async () => {
    const [before, [, y]] = [form.state().pressed, form.middleOf("Removed")];
    // Once the picture has been taken, the window drops by one button, which puts "Play" in that place.
    const move = `xdotool windowmove --relative --sync ${form.state().id} 0 ${y - form.middleOf("Play")[1]}`;
    const slow = desktop.write(
      "slow/tesseract",
      `#!/bin/sh\nmkdir moved && ${move}\nexec ${findProgram("tesseract")} "$@"\n`,
    );
    Deno.chmodSync(slow, 0o755);
    Deno.removeSync(`${desktop.env.CCDESK_RUNTIME_DIR}/ocr.json`);
    await desktop.ok(["click-text", "Removed", ...PATIENT], {
      env: { PATH: `${desktop.dir}/slow:${desktop.env.PATH}` },
    });
    await becomes(() => form.state().pressed, [...before, "Removed"]);
    assert(Deno.statSync(`${desktop.dir}/moved`).isDirectory);
  });

  await t.step("a word whose end is covered is not taken for a shorter one", async () => {
    const { box } = (await desktop.json(["find", "--text", "Removed"])).matches[0];
    const corner = `+${box.x + box.width - 8}+${box.y - 40}`;
    const cover = desktop.spawn(["xterm", "-T", "Cover", "-geometry", `30x6${corner}`, "-e", "cat"]);
    await desktop.ok(["expect", "--window", "Cover", ...PATIENT]);
    await eventually(() => !form.state().active);
    await desktop.fails(6, ["click-text", "Remove", ...NOW]);
    await desktop.fails(7, ["expect", "Removed", "--gone", "--window", "Form", ...NOW]);
    await cover.stop();
  });

  await t.step("a missing language or program is exit 9 with the install line, and trees still serve", async () => {
    assertStringIncludes((await desktop.fails(9, ["read", "--lang", "eng+zzz"])).hint, "-zzz");
    await desktop.fails(1, ["read", "--lang", "../eng"]);
    const env = { PATH: pathWithoutTesseract(desktop) };
    for (const args of [["read"], ["click-text", "Play", ...NOW], ["expect", "Play", "--gone", ...NOW]]) {
      assertStringIncludes((await desktop.fails(9, args, { env })).hint, "tesseract");
    }
    const other = await startForm(desktop, { title: "Other", at: "700,80", buttons: ["Proceed"] });
    await desktop.ok(["click-text", "Proceed", ...PATIENT], { env });
    await becomes(() => other.state().pressed, ["Proceed"]);
  });

  await t.step("one label in a tree and one in pixels are two matches", async () => {
    const sources = async () => (await desktop.fails(5, ["click-text", "Submit"])).matches.map(({ source }) => source);
    await becomes(sources, ["tree", "ocr"]);
  });
});

Deno.test("click-text hits the right cell of an xterm, and a forbidden window is never read", async () => {
  await using desktop = await startDesktop();
  desktop.configure('[forbidden]\nwindows = ["Vault"]\n');
  desktop.spawn([
    "xterm",
    "-T",
    "Vault",
    "-geometry",
    "+600+400",
    "-e",
    "sh",
    "-c",
    "echo marmalade; touch shown; cat",
  ]);
  // With mouse reports on, a click comes as ESC [ M, the button, the column and the row, each plus 32.
  const menu =
    "Choose one of these:\\n\\n  Install updates\\n  \\033[7mRestart\\033[0m later or cancel now\\033[?1000h";
  const script = `printf '${menu}'; stty raw -echo; head -c 6 >report; cat >/dev/null`;
  desktop.spawn(["xterm", "-T", "cancel", "-geometry", "+20+20", "-e", "sh", "-c", script]);
  await eventually(() => Deno.statSync(`${desktop.dir}/shown`));
  await desktop.ok(["click-text", "cancel", ...PATIENT]);
  const [column, row] = await eventually(() => {
    const report = Deno.readFileSync(`${desktop.dir}/report`);
    return report.length === 6 && [report[4] - 32, report[5] - 32];
  });
  await desktop.ok(["expect", "cancel now", "--window", "cancel", ...NOW]);
  // The first word is in inverse video.
  await desktop.ok(["expect", "Restart later", "--window", "cancel", ...NOW]);
  assert(row === 4 && column >= 20 && column <= 25, `Clicked column ${column} of row ${row}`);

  const text = await desktop.ok(["read", "--plain"]);
  const cache = Deno.readTextFileSync(`${desktop.env.CCDESK_RUNTIME_DIR}/ocr.json`);
  for (const kept of [text, cache]) assert(kept.includes("updates") && !kept.includes("marmalade"), kept);
  await desktop.fails(10, ["read", await desktop.witness(["xdotool", "search", "--name", "Vault"]), "--ocr"]);
});

Deno.test("find and expect see icons and colours", async () => {
  await using desktop = await startDesktop();
  const look = ["-bg", "#ff8800", "-fa", "DejaVu Sans Mono", "-fs", "20", "-geometry", "10x3+300+200"];
  const terminal = desktop.spawn(["xterm", "-T", "Sign", ...look, "-e", "sh", "-c", "echo; echo '  @&'; cat"]);
  await desktop.ok(["find", "--color", "#ff8800", ...PATIENT]);
  const [{ geometry }] = (await desktop.json(["windows", "Sign"])).windows;
  const box = { x: geometry.x + 30, y: geometry.y + 32, width: 44, height: 36 };
  await eventually(() => desktop.ok(["icon", "save", "sign", "--region", Object.values(box).join(",")]));
  assertEquals((await desktop.json(["find", "--icon", "sign"])).matches.map((match) => match.box), [box]);
  await desktop.fails(6, ["find", "--color", "#00ff77", ...NOW]);
  await desktop.fails(1, ["find", "--color", "#00ff77", "--text", "x"]);
  await desktop.ok(["expect", "--element", "icon:sign"]);
  await desktop.fails(7, ["expect", "--element", "icon:sign", "--gone", ...NOW]);
  await terminal.stop();
  await desktop.ok(["expect", "--element", "icon:sign", "--gone"]);
});

Deno.test("read --scroll gives each row of a list once, by tree and by OCR", async () => {
  await using desktop = await startDesktop();
  const rows = Array.from({ length: 45 }, (_, index) => [`Parcel ${101 + index}`, "Delivered"]).flat();
  for (const [title, env] of [["Tree", {}], ["Pixels", NO_TREE]]) {
    const columns = ["--column=Item", "--column=Status", "--text=Choose a row"];
    const list = desktop.spawn(["zenity", "--list", `--title=${title}`, "--height=440", ...columns, ...rows], { env });
    await desktop.ok(["expect", "Parcel 101", "--window", title, ...PATIENT]);
    const { lines, truncated, source } = await desktop.json(["read", title, "--scroll"]);
    const joined = (texts) => texts.join(" ").toLowerCase();
    assertEquals(joined(lines.map(({ text }) => text)), joined(["Choose a row Item Status", ...rows, "Cancel OK"]));
    assertEquals([source, truncated], [title === "Tree" ? "tree" : "ocr", false]);
    await list.stop();
  }
});
