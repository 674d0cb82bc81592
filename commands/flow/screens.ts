// A flow's rules: looks which screen shows, and does what its rule says, until the goal does.
import { DeskError, isDeskError } from "../../backends/errors.ts";
import { oneLine, plural, quote } from "../../backends/text.ts";
import type { Context } from "../kit/define.ts";
import { type Attempt, lookAgainUntil, Obstacle } from "../shared/look_until.ts";
import { conditionOf } from "../shared/text/conditions.ts";
import type { Expectation } from "../shared/text/element_condition.ts";
import type { Flow, Rule } from "./file.ts";
import { at, describePlace } from "./nodes.ts";
import type { ReadyStep } from "./prepare.ts";
import type { Runner } from "./runner.ts";

type Screen = Rule<ReadyStep>;

const PRECEDENCE = ["error", "goal", "do"];
const MAX_TIMER_MS = 2 ** 31 - 1;
/** An app that is still busy with the last round's input has not had its chance to move on. */
const CATCH_UP_MS = 10_000;

/** What shows, as a sentence, or why it does not. */
function lookFor(rule: Screen, attempt: Attempt, context: Context): Promise<string | DeskError> {
  return at(rule, async () => {
    try {
      const seen = await (await conditionOf(rule.when.args as unknown as Expectation, context))(attempt);
      return seen instanceof Obstacle ? seen.outcome as DeskError : seen.met;
    } catch (error) {
      // Between two screens a window closes under the look, or there are two of it.
      if (context.signal.aborted || !isDeskError(error, "stale", "ambiguous", "timeout")) throw error;
      return error;
    }
  });
}

function errorScreen(rule: Screen, seen: string): DeskError {
  const meaning = /^(true|yes)$/i.test(rule.message) ? "" : `: ${oneLine(rule.message)}`;
  return new DeskError("flow_error", `${describePlace(rule)}: met the error screen ${quote(rule.name)}${meaning}`, {
    report: seen,
    details: { line: rule.line, screen: rule.name },
  });
}

/** The error for an error screen that shows now. */
export async function shownError(rules: Screen[], context: Context): Promise<DeskError | undefined> {
  for (const rule of rules.filter(({ kind }) => kind === "error")) {
    const seen = await lookFor(rule, { waitedMs: 0, isLast: true }, context);
    if (typeof seen === "string") return errorScreen(rule, seen);
  }
}

function goalMissed(goal: Screen, why: string, hint: string, report: string): DeskError {
  const message = `${describePlace(goal)}: the goal ${quote(goal.name)} did not show ${why}`;
  return new DeskError("timeout", message, { hint, report, details: { line: goal.line } });
}

export async function reachGoal(
  flow: Flow<ReadyStep>,
  runner: Runner,
  context: Context,
): Promise<{ goal: string; rounds: number }> {
  const rules = flow.rules.toSorted((a, b) => PRECEDENCE.indexOf(a.kind) - PRECEDENCE.indexOf(b.kind));
  const [goal] = rules.filter(({ kind }) => kind === "goal");
  const end = performance.now() + flow.maxTimeMs;
  const tooLate = (report: string): DeskError => {
    return goalMissed(
      goal,
      `within ${flow.maxTimeMs / 1000} s`,
      "Add a rule for what shows, or raise max_time.",
      report,
    );
  };
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(tooLate("")), Math.min(flow.maxTimeMs, MAX_TIMER_MS));
  using _timer = { [Symbol.dispose]: () => clearTimeout(timer) };

  /** When each rule last ran, for as long as its screen has not been seen to go. */
  const ranAt = new Map<Screen, number>();
  const look = async (attempt: Attempt): Promise<{ rule: Screen; seen: string } | Obstacle> => {
    const instead: string[] = [];
    for (const rule of rules) {
      const seen = await lookFor(rule, attempt, context);
      if (typeof seen !== "string") {
        ranAt.delete(rule);
        if (rule.kind === "goal") instead.push(seen.message);
      } else if (rule.kind !== "do") return { rule, seen };
      else if (attempt.isLast) instead.push(`The screen ${quote(rule.name)} shows: ${seen}`);
      else if (performance.now() - (ranAt.get(rule) ?? -Infinity) >= flow.repeatAfterMs) return { rule, seen };
    }
    return new Obstacle(tooLate(instead.join("\n")));
  };

  const desk = await context.desk();
  for (let rounds = 0;; rounds++) {
    const { rule, seen } = await lookAgainUntil({ ...context, waitMs: () => end - performance.now() }, look);
    if (rule.kind === "error") throw errorScreen(rule, seen);
    if (rule.kind === "goal") {
      // A screen may have come up between the looks for the two.
      const error = await shownError(rules, context);
      if (error) throw error;
      return { goal: rule.name, rounds };
    }
    if (rounds === flow.maxRounds) {
      const hint = "Check that each rule's steps leave its screen, or raise max_rounds.";
      throw goalMissed(goal, `in ${plural(rounds, "round")}`, hint, `The screen ${quote(rule.name)} shows: ${seen}`);
    }
    await runner.runAll(rule.steps, `round ${rounds + 1}, ${quote(rule.name, 40)} `, late.signal);
    const focused = await desk.focused();
    if (focused) await desk.caughtUp(focused, Math.max(0, Math.min(CATCH_UP_MS, end - performance.now())));
    ranAt.set(rule, performance.now());
  }
}
