// The engine keeps its cache in the runtime folder, so each reading runs in a process with a sandbox's environment.
import { assert, assertEquals, assertThrows } from "@std/assert";
import { findProgram } from "../../../backends/os/programs.ts";
import { MAX_CACHE_BYTES } from "../../../backends/vision/ocr/cache.ts";
import { findLines } from "../../../backends/vision/ocr/lines.ts";
import { parseLanguages } from "../../../backends/vision/ocr/tesseract.ts";
import { ROOT, Sandbox } from "../../support/sandbox.ts";

const SIZE = { width: 700, height: 400 };

/** Each label is [text, size, colour, background], in a band of its own. */
async function draw(sandbox, labels, name = "picture") {
  const height = SIZE.height / labels.length;
  const bands = labels.flatMap(([text, size, colour, ground], index) => [
    ...["-fill", ground, "-draw", `rectangle 0,${index * height} 700,${(index + 1) * height}`],
    ...[
      "-fill",
      colour,
      "-pointsize",
      `${size}`,
      "-annotate",
      `+30+${Math.round((index + 0.5) * height + size / 3)}`,
      text,
    ],
  ]);
  const font = await sandbox.witness(["fc-match", "-f", "%{file}", "DejaVu Sans"]);
  await sandbox.witness(["convert", "-size", "700x400", "xc:", "-font", font, ...bands, "-depth", "8", `bgra:${name}`]);
  return `${sandbox.dir}/${name}`;
}

async function read(sandbox, picture, env = {}) {
  const script = `
    import { readLines } from "${ROOT}/backends/vision/ocr/read.ts";
    const pixels = { ...${JSON.stringify(SIZE)}, bgrx: Deno.readFileSync(Deno.args[0]) };
    const lines = await readLines(pixels, { languages: "eng", signal: new AbortController().signal });
    console.log(JSON.stringify(lines.map((line) => line.text)));`;
  const evaluate = [Deno.execPath(), "eval", "--config", `${ROOT}/deno.json`];
  return JSON.parse(await sandbox.witness([...evaluate, script, picture], { env }));
}

const LABELS = [
  ["Plain black text", 13, "black", "white"],
  ["Light on dark", 13, "#eee", "#202124"],
  ["White on blue", 14, "white", "#1a73e8"],
  ["Dimmed label", 13, "#aaa", "#f4f4f4"],
  ["Smallest print", 9, "black", "white"],
  ["Large heading", 40, "#777", "#2b2b2b"],
];
const textsOf = (labels) => labels.map(([text]) => text);

Deno.test("every theme and size is read in one picture, and only new lines go to Tesseract again", async () => {
  await using sandbox = new Sandbox();
  // Passes the work on, and notes a line for each page that it was given.
  const spy = sandbox.write(
    "bin/tesseract",
    `#!/bin/sh\n${findProgram("tesseract")} "$@" | tee -a ${sandbox.dir}/seen\n`,
  );
  Deno.chmodSync(spy, 0o755);
  const env = { PATH: `${sandbox.dir}/bin:${sandbox.env.PATH}` };
  const wordsSent = async (labels) => {
    const seen = sandbox.write("seen", "");
    assertEquals(await read(sandbox, await draw(sandbox, labels), env), textsOf(labels));
    return [
      ...new Set(
        Deno.readTextFileSync(seen).split("\n").filter((row) => row[0] === "5").map((row) => row.split("\t")[11]),
      ),
    ];
  };
  assert((await wordsSent(LABELS)).includes("heading"));
  assertEquals(await wordsSent(LABELS), []);
  assertEquals(await wordsSent(LABELS.with(2, ["Changed", 14, "white", "#1a73e8"])), ["Changed"]);
});

Deno.test("the cache stays bounded and whole under concurrent calls, and a damaged one is replaced", async () => {
  await using sandbox = new Sandbox();
  const old = Array.from({ length: 30_000 }, (_, index) => [`key ${index}`, [{ text: "x".repeat(40) }]]);
  const path = sandbox.write("run/ccdesk/ocr.json", JSON.stringify({ version: 2, entries: old }));
  const parts = [LABELS.slice(0, 2), LABELS.slice(2, 4), LABELS.slice(4)];
  const pictures = await Promise.all(parts.map((labels, index) => draw(sandbox, labels, `part${index}`)));
  assertEquals(await Promise.all(pictures.map((picture) => read(sandbox, picture))), parts.map(textsOf));
  assert(Deno.statSync(path).size <= MAX_CACHE_BYTES);
  assert(JSON.parse(Deno.readTextFileSync(path)).entries.length > 1000);
  Deno.writeTextFileSync(path, '{"version":1,"entr');
  assertEquals(await read(sandbox, pictures[0]), textsOf(parts[0]));
});

Deno.test("letters that touch the lines of a grid stay in their cell's line", async () => {
  await using sandbox = new Sandbox();
  const font = await sandbox.witness(["fc-match", "-f", "%{file}", "DejaVu Sans"]);
  const grid = "line 0,20 300,20 line 0,37 300,37 line 20,0 20,99 line 66,0 66,99 line 112,0 112,99";
  const cells = ["-annotate", "+23+34", "Apply", "-annotate", "+69+34", "gypsy"];
  const { bytes } = await sandbox.exec(
    ["convert", "-size", "300x100", "xc:white", "-fill", "#bbb", "-draw", grid, "-fill", "black", "-font", font]
      .concat("-pointsize", "14", cells, "-depth", "8", "bgra:-"),
  );
  const lines = findLines({ width: 300, height: 100, bgrx: bytes }).sort((a, b) => a.x - b.x);
  assertEquals(lines.map(({ x, width }) => [Math.floor((x - 20) / 46), width > 35 && width < 46]), [[0, true], [
    1,
    true,
  ]]);
});

Deno.test("languages may be written in any case and order, and nothing else passes for one", () => {
  assertEquals(["ENG, tur", "tur+eng+tur", " chi_sim "].map(parseLanguages), ["tur+eng", "tur+eng", "chi_sim"]);
  for (const given of ["", "en", "../../unit/backends/vision/eng", "--psm"]) {
    assertThrows(() => parseLanguages(given), Error, "OCR languages");
  }
});

Deno.test("a label inside a dotted focus ring is a line by itself", async () => {
  await using sandbox = new Sandbox();
  const font = await sandbox.witness(["fc-match", "-f", "%{file}", "DejaVu Sans"]);
  const level = Array.from({ length: 50 }, (_, dot) => `point ${14 + 2 * dot},14 point ${14 + 2 * dot},34`);
  const upright = Array.from({ length: 10 }, (_, dot) => `point 13,${15 + 2 * dot} point 113,${15 + 2 * dot}`);
  const { bytes } = await sandbox.exec(
    ["convert", "-size", "140x50", "xc:white", "-draw", [...level, ...upright, "rectangle 115,11 116,37"].join(" ")]
      .concat("-font", font, "-pointsize", "14", "-annotate", "+48+29", "Print", "-depth", "8", "bgra:-"),
  );
  const around = findLines({ width: 140, height: 50, bgrx: bytes }).filter(({ x, width }) => x < 60 && x + width > 60);
  assertEquals(around.map(({ width, height }) => width < 40 && height < 14), [true]);
});
