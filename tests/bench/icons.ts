// Finding an icon on a 1920x1080 screen: the time beside a capture by scrot, and how often it is the right one.
// The truth is where the app says that it drew each icon.
import { assert } from "@std/assert";
import { centre, contains, pad } from "../../backends/geometry.ts";
import { matchIcon } from "../../backends/vision/icons/match.ts";
import { opaqueTemplate } from "../../backends/vision/icons/template.ts";
import { crop, digestOf } from "../../backends/vision/pixels.ts";
import { decodePng } from "../../backends/vision/png_decode.ts";
import { regionOf, startIconSheet } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { compare, printHeading } from "./measure.ts";

await using desktop = await startDesktop({ size: "1920x1080" });
await desktop.ok(["move", 1919, 0]);

async function photograph(options: string[], env: Record<string, string> = {}) {
  const { icons, process } = await startIconSheet(desktop, options, env);
  await desktop.ok(["wait-idle", "--timeout", "60s"]);
  const { pixels } = await decodePng((await desktop.run(["screenshot", "-"])).bytes, "the screen", 1920);
  await process.stop();
  return { icons, pixels };
}
type Sheet = Awaited<ReturnType<typeof photograph>>;

/** Some of a theme's icons are the same picture under two names, and finding one for the other is right. */
function printAccuracy(name: string, saved: Sheet, shown: Sheet) {
  const digests = saved.icons.map(({ box }) => digestOf(crop(saved.pixels, box)));
  let [found, confused] = [0, 0];
  saved.icons.forEach(({ box }, index) => {
    const hits = matchIcon(shown.pixels, opaqueTemplate(crop(saved.pixels, pad(box, 3))))
      .map((match) => shown.icons.findIndex((icon) => contains(icon.box, centre(match.box))));
    if (hits.includes(index)) found++;
    if (hits.some((hit) => digests[hit] !== digests[index])) confused++;
  });
  console.log(`| ${name} | ${found} of ${saved.icons.length} | ${confused} |`);
}

console.log("\n## Icons: accuracy\n\n| Icons | Found | Matched something else too, or instead |\n|---|---|---|");
for (const [kind, options] of [["Symbolic", []], ["Full colour", ["colour"]]] as [string, string[]][]) {
  const plain = await photograph(options);
  const doubled = await photograph(options, { GDK_SCALE: "2" });
  printAccuracy(`${kind}, as saved`, plain, plain);
  printAccuracy(`${kind}, on a blue hover`, plain, await photograph([...options, "hover"]));
  printAccuracy(`${kind}, at 200%`, plain, doubled);
  printAccuracy(`${kind}, saved at 200%`, doubled, plain);
}

desktop.spawn(["gtk3-widget-factory"]);
await desktop.ok(["activate", "widget-factory", "--timeout", "60s"]);
const target = (await startIconSheet(desktop)).boxOf("zoom-in-symbolic");
await desktop.ok(["wait-idle", "--timeout", "60s"]);
await desktop.ok(["icon", "save", "zoom", "--region", regionOf(pad(target, 3))]);
let matches = [];
printHeading("Icons: time");
await compare(
  {
    name: "CLI `find --icon`",
    run: async () => ({ matches } = await desktop.json(["find", "--icon", "zoom"])),
    verify: () => assert(matches.length === 1 && contains(target, centre(matches[0].box))),
  },
  { name: "`scrot`", run: () => desktop.witness(["scrot", "--overwrite", "peer.png"]) },
  { mark: 2 },
);
