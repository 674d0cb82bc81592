// What a replay should wait for after a step. A false expectation fails a good run, so only what lasted is taken.
import type { WindowInfo } from "../../../backends/types.ts";
import { matchWindows } from "../../shared/windows/find.ts";
import type { Look, RecordedStep, SeenWindow } from "../format.ts";
import { windowSelector } from "../naming.ts";
import type { Planned } from "./planned.ts";

/** After other steps, a text that comes into view has mostly been scrolled there. */
const PRESSES = ["click", "click-element", "click-text", "key", "menu", "type"];
/** Times, dates, ports and the address of a page that is loading. */
const PASSING_TITLE = /:\d|\d\d[-./]\d\d|^\S+\.\w+\/|\(\d+\)/;

function expect(args: Planned["args"]): Planned {
  return { command: "expect", args };
}

function find(look: Look, id: string | undefined): SeenWindow | undefined {
  return look.windows.find((window) => window.id === id);
}

async function ofWindows(own: SeenWindow, before: Look, after: Look, settled: Look): Promise<Planned[]> {
  const planned: Planned[] = [];
  const isOfApp = (window: SeenWindow): boolean => window.class === own.class;
  for (const closed of before.windows.filter((window) => isOfApp(window) && !find(settled, window.id))) {
    const selector = await windowSelector(closed, before.windows);
    if (!selector || (await matchWindows(selector, settled.windows as WindowInfo[])).length > 0) continue;
    planned.push(expect({ window: selector, gone: true }));
  }
  for (const window of settled.windows.filter((each) => isOfApp(each) && !PASSING_TITLE.test(each.title))) {
    const [was, then] = [find(before, window.id), find(after, window.id)];
    // A title that was different a moment earlier may be on its way to yet another.
    const isRenamed = was && was.title !== window.title && [window.title, was.title].includes(then?.title ?? "");
    const selector = isRenamed
      ? window.title.trim() && `title:${window.title}`
      : !was && await windowSelector(window, settled.windows);
    if (selector) planned.push(expect({ window: selector }));
  }
  return planned;
}

/** `next` is the desktop as the next action found it, or as the recording ended. */
export async function expectationsOf(step: RecordedStep, planned: Planned, next: Look | null): Promise<Planned[]> {
  const { before, after, hit: { window, element } } = step;
  if (!before || !after || !window) return [];
  const settled = next ?? after;
  const expectations = await ofWindows(window, before, after, settled);
  const now = find(settled, window.id);
  const selector = now && await windowSelector(now, settled.windows);
  if (!selector || !PRESSES.includes(step.command)) return expectations;

  const { ref, nth } = planned.args;
  if (element?.checked !== undefined && planned.command === "click-element") {
    const state = element.checked ? "checked" : "not-checked";
    expectations.push(expect({ element: ref, ...nth === undefined ? {} : { nth }, state, window: selector }));
  }
  const texts = (settled.read === window.id ? settled : after).texts;
  // Numbers are mostly times, counts and serial numbers.
  const fresh = texts.filter((text) => !before.texts.includes(text) && !/\d/.test(text));
  const text = fresh.find((each) => !each.startsWith("label:")) ?? fresh[0];
  if (text && before.read === window.id) expectations.push(expect({ element: text, window: selector }));
  return expectations;
}
