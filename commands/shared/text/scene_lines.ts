// The text that OCR finds on the screen.
import type { Box } from "../../../backends/types.ts";
import type { OcrLine, OcrOptions } from "../../../backends/vision/ocr/read.ts";
import { loadConfig } from "../../../safety/config/load.ts";
import type { Scene } from "../pictures/scenes.ts";

/** The lines of a captured scene, in reading order and in screen pixels. `lang` is the config's by default. */
export async function sceneLines(
  scene: Pick<Scene, "box" | "pixels">,
  { lang, only, ...options }: { lang?: string } & Omit<OcrOptions, "languages">,
): Promise<OcrLine[]> {
  const { readLines } = await import("../../../backends/vision/ocr/read.ts");
  const moved = (box: Box): Box => ({ ...box, x: box.x + scene.box.x, y: box.y + scene.box.y });
  const languages = lang ?? (await loadConfig()).ocr.lang;
  const lines = await readLines(scene.pixels, { ...options, languages, only: only && ((box) => only(moved(box))) });
  return lines.map(({ text, box, words }) => {
    return { text, box: moved(box), words: words.map((word) => ({ ...word, box: moved(word.box) })) };
  });
}
