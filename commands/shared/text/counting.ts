// The conditions that go over all that a window has: how many there are of something, and a regular expression.
import { compileRegex } from "../../../backends/pattern.ts";
import { quote } from "../../../backends/text.ts";
import type { Context } from "../../kit/define.ts";
import { UNSEEN_ROWS } from "../elements/describe.ts";
import { locateAll } from "../elements/locate.ts";
import { describeTarget, targetOf } from "../elements/target.ts";
import { type Obstacle, withoutWaiting } from "../look_until.ts";
import { matchWindows } from "../windows/find.ts";
import { misspeltRole } from "./absence.ts";
import { type Expectation, type Met, unmet } from "./element_condition.ts";
import { gather } from "./gather.ts";
import { findSpots } from "./match.ts";
import { splitLines } from "./passages.ts";
import { shownText } from "./tree_text.ts";

async function linesShown(expectation: Expectation, context: Context): Promise<string[]> {
  const readings = await gather(expectation, withoutWaiting(context));
  return readings.flatMap(({ passages }) => splitLines(passages)).filter(({ inline }) => !inline).map(({ text }) =>
    text
  );
}

export async function matchCondition(
  expectation: Expectation,
  pattern: string,
  context: Context,
): Promise<Met | Obstacle> {
  const [regex, lines] = [await compileRegex(pattern), await linesShown(expectation, context)];
  const line = lines.find((each) => regex.test(each));
  const said = line === undefined
    ? `No line matches ${quote(pattern)}`
    : `${quote(line, 100)} matches ${quote(pattern)}`;
  return (line === undefined) === expectation.gone ? { met: said } : unmet(said);
}

async function countOf(expectation: Expectation, context: Context): Promise<[number, string, doubt?: string]> {
  const { element, text, matches, window = "" } = expectation;
  const regex = matches === undefined ? undefined : await compileRegex(matches);
  const timesIn = (shown: string): number =>
    regex ? Number(regex.test(shown)) : text === undefined ? 1 : findSpots(shown, text).length;
  if (element !== undefined) {
    const target = targetOf(element, expectation);
    const { all, isPartial } = await locateAll(target, withoutWaiting(context));
    const typo = all.length === 0 ? await misspeltRole(target, context) : undefined;
    return [
      all.filter((each) => timesIn(shownText(each)) > 0).length,
      `of ${describeTarget(target)}`,
      typo ?? (isPartial ? `${UNSEEN_ROWS}, so there may be more than ${all.length}` : undefined),
    ];
  }
  const wanted = text ?? matches;
  if (wanted === undefined) {
    return [
      (await matchWindows(window, await (await context.desk()).windows())).length,
      `among windows for ${quote(window)}`,
    ];
  }
  return [
    (await linesShown(expectation, context)).reduce((sum, line) => sum + timesIn(line), 0),
    `of ${quote(wanted)}`,
  ];
}

export async function countCondition(expectation: Expectation, context: Context): Promise<Met | Obstacle> {
  const [count, what, doubt] = await countOf(expectation, context);
  const said = `${count === 1 ? "1 match" : `${count} matches`} ${what}`;
  if (count !== expectation.count) {
    return unmet(`There ${count === 1 ? "is" : "are"} ${said}, not ${expectation.count}`, { details: { count } });
  }
  return doubt ? unmet(doubt, { hint: "Give its role, or say --within what it is." }) : { met: said };
}
