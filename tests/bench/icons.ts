// Finding an icon on a 1920x1080 screen: the time beside a capture by scrot, and how often it is the right one.
// The truth is where the app says that it drew each icon. Arguments choose among the themes.
import { assert } from "@std/assert";
import { type Box, centre, contains, pad } from "../../backends/geometry.ts";
import { matchIcon } from "../../backends/vision/icons/match.ts";
import { opaqueTemplate, type Template } from "../../backends/vision/icons/template.ts";
import { artworkOf, installedBitmaps, originalsOf } from "../../backends/vision/icons/themes.ts";
import { crop, distance, wordsOf } from "../../backends/vision/pixels.ts";
import { decodePng } from "../../backends/vision/png_decode.ts";
import { resize, scaledSize } from "../../backends/vision/scale.ts";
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
type Sheet = Awaited<ReturnType<typeof photograph>> & { source?: Sheet; templates?: Template[] };

/** As `icon save` makes them. */
async function templatesOf({ icons, pixels }: Sheet) {
  const cuts = icons.map(({ box }) => crop(pixels, pad(box, 3)));
  const [exact, resized] = await Array.fromAsync(
    [false, true],
    (each) => Array.fromAsync(installedBitmaps(cuts[0], each)),
  );
  const among = (isResized: boolean) => isResized ? resized : exact;
  return Array.fromAsync(
    cuts,
    async (cut) => ({ ...opaqueTemplate(cut), artwork: await artworkOf(await originalsOf(cut, among)) }),
  );
}

/** What a compositor does for an app that can draw only at whole scales. */
function shrunk(source: Sheet, share: number): Sheet {
  const { icons, pixels } = source;
  const scaled = (box: Box) => ({ x: box.x * share, y: box.y * share, ...scaledSize(box, share) });
  return {
    source,
    icons: icons.map((icon) => ({ ...icon, box: scaled(icon.box) })),
    pixels: resize(pixels, scaledSize(pixels, share)),
  };
}

/** How many were found, and how many matched another. A theme may have one picture under two names, which is no other. */
async function accuracy(saved: Sheet, shown: Sheet) {
  const isSamePicture = (a: number, b: number) =>
    b >= 0 && [saved, shown.source ?? shown].some(({ icons, pixels }) => {
      const [one, other] = [a, b].map((index) => wordsOf(crop(pixels, icons[index].box)));
      return one.every((colour, at) => distance(colour, other[at]) <= 16);
    });
  let [found, confused] = [0, 0];
  (saved.templates ??= await templatesOf(saved)).forEach((template, index) => {
    const hits = matchIcon(shown.pixels, template)
      .map((match) => shown.icons.findIndex((icon) => contains(icon.box, centre(match.box))));
    if (hits.includes(index)) found++;
    if (hits.some((hit) => !isSamePicture(index, hit))) confused++;
  });
  return `${found} (${confused})`;
}

console.log("\n## Icons: found (and matched another)\n");
console.log(`| Theme | Icons | As saved | Blue hover | 125% | 150% | 200% | Saved at 200% |\n${"|---".repeat(8)}|`);
// The matcher was not tuned on the last two.
const THEMES = ["symbolic", "Adwaita", "Papirus", "elementary-xfce", "Tango", "oxygen", "Numix"];
for (const theme of Deno.args.length > 0 ? Deno.args : THEMES) {
  const options = theme === "symbolic" ? [] : ["colour", `theme=${theme}`];
  const [plain, hovered] = [await photograph(options), await photograph([...options, "hover"])];
  const doubled = await photograph(options, { GDK_SCALE: "2" });
  const shown = [plain, hovered, shrunk(doubled, 0.625), shrunk(doubled, 0.75), doubled];
  const cells = await Array.fromAsync(shown, (each) => accuracy(plain, each));
  console.log(`| ${[theme, plain.icons.length, ...cells, await accuracy(doubled, plain)].join(" | ")} |`);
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
