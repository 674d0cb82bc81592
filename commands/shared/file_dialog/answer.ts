// Answers a file dialog, and sees it close.
import { dirname, resolve } from "@std/path/posix";
import { DeskError, usageError } from "../../../backends/errors.ts";
import { exists } from "../../../backends/os/files.ts";
import { until } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import { isBrowser, sameWindow } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { existingPath } from "../input/clipboard_forms.ts";
import { describeWindow } from "../windows/find.ts";
import { accept } from "./accept.ts";
import type { FileDialog } from "./dialog.ts";
import { putPath } from "./location.ts";
import { chooseSeveral } from "./several.ts";

const MOST_FILES = 100;
const CLOSE_MS = 5000;

/** Whole paths, of files that exist or could be saved. */
export function pathsToChoose(given: string[]): string[] {
  if (given.length > MOST_FILES) {
    throw usageError(`That is over the limit of ${MOST_FILES} files`, "Choose them in parts.");
  }
  const paths = given.map((path) => {
    if (path.trim() === "" || /\p{Cc}/u.test(path)) {
      throw usageError(`${quote(path)} is not a path that can be chosen`, "Give the file's path.");
    }
    // Over MCP no shell has done this.
    return resolve(path.replace(/^~(?=\/|$)/, () => Deno.env.get("HOME") ?? "~"));
  });
  for (const path of paths) existingPath(paths.length > 1 ? path : dirname(path));
  if (new Set(paths.map(dirname)).size === 1) return [...new Set(paths)];
  throw usageError("The files are in different folders", "A file dialog chooses from one folder at a time.");
}

function wordsOf(tree: Element[]): string {
  const texts = tree.filter(({ role, name }) => (role === "label" || role === "alert") && name !== "").map(({ name }) =>
    name
  );
  return texts.length > 0 ? `: ${quote([...new Set(texts)].join(" "), 300)}` : "";
}

/** Gives the window that the app has gone on to, where the dialog stays behind that. */
async function requireClosed(
  dialog: FileDialog,
  before: WindowInfo[],
  { paths, mayAsk }: { paths: string[]; mayAsk: boolean },
  context: Context,
): Promise<WindowInfo | undefined> {
  const [desk, { window }, { signal }] = [await context.desk(), dialog, context];
  let earlier: WindowInfo | undefined;
  const outcome = await until(async () => {
    const windows = await desk.windows();
    if (!windows.some((each) => sameWindow(each, window) && each.shown)) return "closed";
    // A plug-in's window has a process of its own.
    const isOfApp = (each: WindowInfo): boolean => each.pid === window.pid || each.class === window.class;
    const other = windows.find((each) => isOfApp(each) && !before.some((old) => sameWindow(old, each)));
    // The app's next window may come a moment before the dialog goes.
    return other && (other.owner === window.id || earlier && await desk.caughtUp(window, 100))
      ? other
      : void (earlier = other);
  }, { limitMs: context.waitMs(CLOSE_MS), signal, everyMs: 150 });
  if (outcome === "closed") return undefined;
  if (!outcome) {
    const why = paths.every(exists) ? "It may want a folder, or a file of another kind" : "There is no such file";
    throw new DeskError("no_effect", `${describeWindow(window)} did not take ${quote(paths[0])}, and is still open`, {
      hint: `${why}. Look with \`ccdesk tree\`.`,
    });
  }
  if (mayAsk) return outcome;
  // GIMP asks for a format's options, with the dialog switched off until the file is written.
  const { elements } = await dialog.elements.tree({}, signal);
  if (
    elements.some(({ role, states }) =>
      role === "text field" && states.includes("focused") && states.includes("disabled")
    ) && !paths.some(exists)
  ) {
    return outcome;
  }
  const read = async (): Promise<string | undefined> =>
    wordsOf((await (await desk.elements(outcome)).tree({}, signal)).elements) || undefined;
  const words = await until(read, { limitMs: 500, signal }) ?? "";
  throw new DeskError(
    "no_effect",
    `Nothing is chosen yet: ${describeWindow(outcome)} is waiting for an answer${words}`,
    {
      hint: `${paths.length === 1 && exists(paths[0]) ? "The file exists. " : ""}Answer with \`ccdesk click-element\`.`,
      details: { question: outcome.id },
    },
  );
}

export async function answer(
  dialog: FileDialog,
  paths: string[],
  context: Context,
  { mayAsk = false } = {},
): Promise<WindowInfo | undefined> {
  const desk = await context.desk();
  using _seat = await desk.holdSeat();
  const before = await desk.windows();
  // Before GTK's keys are tried, which in another toolkit's list may select all files and ask to delete them.
  const isAnswered = dialog.tree.length === 0 && !isBrowser(dialog.window) &&
    await (await import("./labelled.ts")).answerByLabels(dialog, paths, context);
  if (!isAnswered && paths.length > 1) await chooseSeveral(dialog, paths, context);
  else if (!isAnswered) await putPath(dialog, paths[0], context).then(() => accept(dialog, context));
  return await requireClosed(dialog, before, { paths, mayAsk }, context);
}
