// What a failed run leaves for whoever must find out why.
import { messageOf } from "../../backends/errors.ts";
import { writeAtomic } from "../../backends/os/files.ts";
import { encodePng } from "../../backends/vision/png.ts";
import type { Context } from "../kit/define.ts";
import { elementLine } from "../shared/elements/describe.ts";
import { withRefs } from "../shared/elements/refs.ts";
import { screenScene } from "../shared/pictures/scenes.ts";
import { describeWindow } from "../shared/windows/find.ts";
import type { Values } from "./variables.ts";

const MOST_TREES = 20;

/** Saves all that can still be had, and returns a line for each thing that could not. */
export async function saveScreen(folder: string, values: Values | undefined, context: Context): Promise<string[]> {
  const missing: string[] = [];
  const attempt = async (what: string, work: () => Promise<void>): Promise<void> => {
    await work().catch((error: unknown) => missing.push(`Not saved: ${what} (${messageOf(error)})`));
  };
  let isFreeOfSecrets = false;
  await attempt("windows.txt", async () => {
    const desk = await context.desk();
    const windows = (await desk.windows()).filter((window) => !desk.isForbidden(window));
    const parts = await Promise.all(windows.map(async (window, index) => {
      const tree = index < MOST_TREES
        ? await desk.elements(window).then((elements) => elements.tree({}, context.signal)).catch(() => undefined)
        : undefined;
      const lines = (await withRefs(desk, window, tree?.elements ?? []))
        .map((element) => `${"  ".repeat(element.depth + 1)}${elementLine(element)}`);
      const isWhole = tree !== undefined && !tree.absent &&
        !tree.elements.some(({ clipped, role }) => clipped || role === "terminal");
      return { text: [describeWindow(window), ...lines, ""].join("\n"), isWhole };
    }));
    const text = parts.map((part) => part.text).join("\n");
    const hidden = values?.hide(text) ?? text;
    isFreeOfSecrets = hidden === text && parts.every(({ isWhole }) => isWhole);
    writeAtomic(`${folder}/windows.txt`, hidden);
  });
  await attempt("screenshot.png", async () => {
    if (values?.hasSecrets && !isFreeOfSecrets) throw new Error("it might show a secret");
    writeAtomic(`${folder}/screenshot.png`, await encodePng((await screenScene(await context.desk())).pixels));
  });
  return missing;
}
