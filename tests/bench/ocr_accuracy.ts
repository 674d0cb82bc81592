// How many labels OCR reads exactly, beside plain Tesseract, and where `click-text` would click for each.
//   deno run -A tests/bench/ocr_accuracy.ts [--keep=FOLDER] [--misses] [--no-peer] [SCENE...]
// --keep saves the screens there and uses them again. --misses lists what was misread, except in held-out scenes.
import { centre, contains } from "../../backends/geometry.ts";
import { readLines } from "../../backends/vision/ocr/read.ts";
import { bestFitting } from "../../commands/shared/text/match.ts";
import { matchLines } from "../../commands/shared/text/ocr_match.ts";
import { Sandbox } from "../support/sandbox.ts";
import { capture, SCREEN } from "./ocr/capture.ts";
import { plainTesseract } from "./ocr/peer.ts";
import { SCENES } from "./ocr/scenes.ts";
import { isReadExactly, readAt } from "./ocr/score.ts";

await using sandbox = new Sandbox();
const folder = Deno.args.find((arg) => arg.startsWith("--keep="))?.slice(7) ?? sandbox.dir;
const named = Deno.args.filter((arg) => !arg.startsWith("--"));
Deno.mkdirSync(folder, { recursive: true });

async function labelsOf(scene, png) {
  const path = `${folder}/${scene.name}.json`;
  if (!await Deno.stat(path).catch(() => false)) {
    Deno.writeTextFileSync(path, JSON.stringify(await capture(scene, png)));
  }
  return JSON.parse(Deno.readTextFileSync(path));
}

const wordsOf = (text) => ` ${text.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ")} `;

/** Every label; and on a page, where all the text is known, words that are one letter away from a label. */
function textsToClick(scene, labels) {
  const texts = scene.terminal ? [] : labels.map((label) => label.text);
  const single = scene.page ? texts.filter((text) => /^[a-z]{3,}$/i.test(text)) : [];
  const near = single.flatMap((
    text,
  ) => [`${text}d`, ...[...text].map((_, at) => text.slice(0, at) + text.slice(at + 1))]);
  return new Set([...texts, ...near]);
}

function tryClicks(scene, labels, lines) {
  const clicks = [...textsToClick(scene, labels)].flatMap((text) => {
    const matches = bestFitting(matchLines(lines, text));
    return matches.length === 1 && !matches[0].doubt ? [{ text, point: centre(matches[0].box) }] : [];
  });
  const wrong = clicks.filter(({ text, point }) => {
    const whole = labels.filter((label) => wordsOf(label.text) === wordsOf(text));
    const right = whole.length > 0 ? whole : labels.filter((label) => wordsOf(label.text).includes(wordsOf(text)));
    return !right.some((label) => contains(label.box, point));
  });
  for (const { text, point } of wrong) console.error(`${scene.name}: "${text}" clicked at ${point.x},${point.y}`);
  return { clicks: clicks.length, wrong: wrong.length };
}

async function measure(scene) {
  const png = `${folder}/${scene.name}.png`;
  const labels = await labelsOf(scene, png);
  const languages = scene.lang ?? "eng";
  const { bytes: bgrx } = await sandbox.exec(["convert", png, "-depth", "8", "bgra:-"]);
  Deno.env.set("CCDESK_RUNTIME_DIR", `${sandbox.dir}/run/${scene.name}`);
  const start = performance.now();
  const lines = await readLines({ ...SCREEN, bgrx }, { languages, unread: true, signal: new AbortController().signal });
  const ms = performance.now() - start;
  const words = lines.flatMap((line) => line.words);
  const missed = labels.filter((label) => !isReadExactly(label, words));
  for (const label of Deno.args.includes("--misses") && !scene.heldOut ? missed : []) {
    console.error(`${scene.name}: "${label.text}" read as "${readAt(label, words).slice(0, 150)}"`);
  }
  const peer = Deno.args.includes("--no-peer") ? undefined : await plainTesseract(sandbox, png, languages);
  const peerStart = performance.now();
  const peerWords = await peer?.() ?? [];
  return {
    labels: labels.length,
    exact: labels.length - missed.length,
    peerExact: labels.filter((label) => isReadExactly(label, peerWords)).length,
    ms,
    peerMs: performance.now() - peerStart,
    ...tryClicks(scene, labels, lines),
  };
}

function printRow(name, results) {
  const sum = (field) => Math.round(results.reduce((total, result) => total + result[field], 0));
  const share = (field) => `${sum(field)} (${(100 * sum(field) / sum("labels")).toFixed(1)}%)`;
  const cells = [
    name,
    sum("labels"),
    share("exact"),
    share("peerExact"),
    sum("ms"),
    sum("peerMs"),
    sum("clicks"),
    sum("wrong"),
  ];
  if (results.length > 0) console.log(`| ${cells.join(" | ")} |`);
}

console.log("\n## OCR accuracy (marks: 97% exact, no wrong click)\n");
console.log(
  "| Screen | Labels | Exact | Plain Tesseract | ms | Plain ms | Clicks | Wrong |\n|---|---|---|---|---|---|---|---|",
);
const results = [];
for (const scene of SCENES.filter(({ name }) => named.length === 0 || named.includes(name))) {
  results.push({ ...await measure(scene), heldOut: scene.heldOut });
  printRow(scene.name, results.slice(-1));
}
printRow("**Tuned on**", results.filter(({ heldOut }) => !heldOut));
printRow("**Held out**", results.filter(({ heldOut }) => heldOut));
printRow("**All**", results);
