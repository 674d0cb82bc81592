// What `ccdesk read --ocr` takes, as a whole process, on a screen that is new, changed in one label, or as it was.
import { assertStringIncludes } from "@std/assert";
import { startDesktop } from "../support/desktop.ts";
import { eventually } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";
import { plainTesseract } from "./ocr/peer.ts";

await using desktop = await startDesktop({ size: "1920x1080" });
const app = desktop.spawn(["gtk3-widget-factory"]);
await desktop.ok(["expect", "togglebutton", "--timeout", "60"]);
// Its spinners would change every screen.
Deno.kill(app.pid, "SIGSTOP");
const feed = desktop.write("label", "Order 100");
const look = ["-fa", "DejaVu Sans Mono", "-fs", "10", "-geometry", "20x2+0+0"];
desktop.spawn(["xterm", "-T", "Label", ...look, "-e", "tail", "-f", feed]);
await desktop.ok(["expect", "Order 100", "--window", "Label", "--ocr", "--timeout", "60"]);

const png = `${desktop.dir}/screen.png`;
await desktop.witness(["import", "-window", "root", png]);
const peer = { name: "plain Tesseract", run: await plainTesseract(desktop, png) };

let [order, text] = [100, ""];
const read = {
  run: async () => text = await desktop.ok(["read", "--ocr", "--plain"]),
  verify: () => [`Order ${order}`, "togglebutton"].forEach((label) => assertStringIncludes(text, label)),
};

async function changeLabel() {
  const signature = () => desktop.witness(["import", "-window", "Label", "-format", "%#", "info:"]);
  const before = await signature();
  Deno.writeTextFileSync(feed, `\rOrder ${++order}`, { append: true });
  await eventually(async () => await signature() !== before);
}

const cacheFiles = ["ocr.json", "ocr-layout.json"].map((name) => `${desktop.env.CCDESK_RUNTIME_DIR}/${name}`);
const forget = () => Promise.all(cacheFiles.map((path) => Deno.remove(path)));
const runs = { runs: 5, warmUps: 1 };
printHeading("OCR of a 1920x1080 screen");
await compare({ name: "first read", ...read, before: forget }, peer, { ...runs, mark: 1 });
await compare({ name: "one label changed", ...read, before: changeLabel }, peer, { ...runs, mark: 0.25 });
await compare({ name: "unchanged", ...read }, peer, { ...runs, mark: 0.1 });
