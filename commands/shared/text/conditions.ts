// What `expect` can wait for. Each looks once, and says either that it is so or what is there instead.
import { isDeskError } from "../../../backends/errors.ts";
import { formatBox } from "../../../backends/geometry.ts";
import { compileRegex } from "../../../backends/pattern.ts";
import { quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { type Attempt, Obstacle, withoutWaiting } from "../look_until.ts";
import { describeWindow, findWindow, matchWindows } from "../windows/find.ts";
import { elementCondition, type Expectation, type Met, unmet } from "./element_condition.ts";
import { findSpots } from "./match.ts";
import { obstructionOf } from "./panes.ts";
import { noMatch, placeName, SOURCE_NAMES } from "./report.ts";
import { type Query, searchText } from "./search.ts";

type Condition = (attempt: Attempt) => Promise<Met | Obstacle>;

/** What is in a window that is not there has gone, and has not come yet. */
function inWindow(
  { window: selector, gone }: Expectation,
  context: Context,
  look: (window: WindowInfo | undefined, attempt: Attempt) => Promise<Met | Obstacle>,
): Condition {
  return async (attempt) => {
    let window: WindowInfo | undefined;
    try {
      window = selector === undefined ? undefined : await findWindow(selector, withoutWaiting(context));
    } catch (error) {
      if (!isDeskError(error, "not_found", "stale")) throw error;
      return gone ? { met: `No window matches ${quote(selector ?? "")}` } : unmet(error.message, error);
    }
    return await look(window, attempt);
  };
}

/** Its window or its element may be yet to come. */
function waitingForItsSubject(condition: Condition, { signal }: Context): Condition {
  return (attempt) =>
    condition(attempt).catch((error: unknown) => {
      if (
        signal.aborted || !isDeskError(error, "not_found", "stale", "unavailable") || "actual" in error.details
      ) throw error;
      return error.name === "unavailable" ? new Obstacle(error) : unmet(error.message, error);
    });
}

function windowCondition(expectation: Expectation, selector: string, context: Context): Condition {
  const absent = inWindow(
    expectation,
    context,
    () => Promise.resolve(unmet(`${quote(selector)} has only just opened`)),
  );
  return async (attempt) => {
    const [window] = await matchWindows(selector, await (await context.desk()).windows());
    if (!window) return await absent(attempt);
    return expectation.gone
      ? unmet(`${describeWindow(window)} is still open`)
      : { met: `${describeWindow(window)} is open` };
  };
}

/** Pixels cannot show that something has gone from a window that is itself out of sight. */
function outOfSight(window: WindowInfo, stack: WindowInfo[]): Obstacle | undefined {
  const cover = obstructionOf(window, stack);
  if (!cover) return undefined;
  const why = cover === "hidden" ? cover : `covered by ${describeWindow(cover)}`;
  return unmet(`Cannot tell what has gone from ${describeWindow(window)}: it is ${why}`, {
    hint: `Bring it forward with \`ccdesk activate ${window.id}\`.`,
  });
}

function textCondition(expectation: Expectation, text: string, context: Context): Condition {
  const { gone, ocr, lang } = expectation;
  return inWindow(expectation, context, async (window, attempt) => {
    const query: Query = { text, window, ocr, lang, goal: gone ? "none" : "any" };
    const findings = await searchText(query, attempt, context);
    const [match] = findings.matches;
    if (match) {
      const { source, box } = match;
      const where = `${quote(match.text, 100)} at ${formatBox(box)} ${placeName(match.window ?? undefined)}`;
      if (gone) return unmet(`${quote(text)} is still there, by ${SOURCE_NAMES[source]}: ${where}`);
      return { met: `Found ${where}, by ${SOURCE_NAMES[source]}`, source, box };
    }
    if (!gone) return new Obstacle(noMatch("timeout", query, findings));
    if (findings.noOcr?.needed) return new Obstacle(findings.noOcr.error);
    const { panes, stack } = findings.survey;
    const isUnread = window && panes.some((pane) => pane.window.id === window.id && !pane.tree);
    const source = findings.sources.includes("ocr") ? "ocr" : "tree";
    return isUnread && outOfSight(window, stack) ||
      { met: `${quote(text)} is not ${placeName(window)}, by ${SOURCE_NAMES[source]}`, source };
  });
}

async function iconCondition(expectation: Expectation, name: string, context: Context): Promise<Condition> {
  const { findIcon, loadIcon } = await import("../pictures/finders.ts");
  const [icon, desk] = await Promise.all([loadIcon(context, name), context.desk()]);
  const { gone, nth = 1 } = expectation;
  return inWindow(expectation, context, async (window) => {
    let box: Box | undefined;
    try {
      box = (await findIcon(desk, icon, { window }))[nth - 1]?.box;
    } catch (error) {
      if (!window || !isDeskError(error, "unavailable", "stale")) throw error;
      return unmet(error.message, error);
    }
    const [what, where] = [`The icon ${quote(name)}`, placeName(window)];
    if (box) {
      return gone ? unmet(`${what} is still at ${formatBox(box)}`) : { met: `${what} is at ${formatBox(box)}`, box };
    }
    if (!gone) return unmet(`${what} was not found ${where}`);
    return window && outOfSight(window, await desk.stack()) || { met: `${what} is not ${where}` };
  });
}

export async function conditionOf(expectation: Expectation, context: Context): Promise<Condition> {
  const { element, text, window = "" } = expectation;
  const { matches, picture, count } = expectation;
  const regex = matches === undefined ? undefined : await compileRegex(matches);
  if (picture !== undefined) {
    return waitingForItsSubject(
      await (await import("../pictures/baseline.ts")).pictureCondition(expectation, picture, context),
      context,
    );
  }
  if (expectation.new) {
    const { newOutputCondition } = await import("./new_output.ts");
    const find = (output: string): string | undefined =>
      regex
        ? output.split("\n").find((line) => regex.test(line))
        : findSpots(output, text!).map(({ start, end }) => output.slice(start, end))[0];
    return inWindow(
      expectation,
      context,
      (window) => newOutputCondition(expectation, window, { wanted: quote(matches ?? text!), find }, context),
    );
  }
  if (count !== undefined) {
    const { countCondition } = await import("./counting.ts");
    return waitingForItsSubject(() => countCondition(expectation, context), context);
  }
  if (matches !== undefined && element === undefined) {
    const { matchCondition } = await import("./counting.ts");
    return inWindow(expectation, context, () => matchCondition(expectation, matches, context));
  }
  if (element?.startsWith("icon:")) return await iconCondition(expectation, element.slice("icon:".length), context);
  if (element !== undefined) return () => elementCondition(expectation, element, context);
  return text === undefined ? windowCondition(expectation, window, context) : textCondition(expectation, text, context);
}
