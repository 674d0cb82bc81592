// A run as CI systems read it: one test case for each step.
import type { DeskError } from "../../backends/errors.ts";
import { escapeMarkup } from "../shared/output/markup.ts";
import type { ReadyStep } from "./prepare.ts";
import type { StepResult } from "./runner.ts";

export interface Account {
  flow: string;
  results: StepResult[];
  notRun: ReadyStep[];
  error?: DeskError;
  durationMs: number;
}

export function junitXml({ flow, results, notRun, error, durationMs }: Account): string {
  const suite = escapeMarkup(flow);
  const testCase = (name: string, ms: number, inside: string): string => {
    return `    <testcase classname="${suite}" name="${escapeMarkup(name)}" time="${ms / 1000}">${inside}</testcase>`;
  };
  const failure = error
    ? `<failure type="${error.name}" message="${escapeMarkup(error.message)}">${
      escapeMarkup([error.message, error.hint, error.report].filter(Boolean).join("\n"))
    }</failure>`
    : "";
  const cases = results.map(({ line, step, ok, summary, duration_ms }) => {
    const inside = ok ? `<system-out>${escapeMarkup(summary)}</system-out>` : failure;
    return testCase(`line ${line}: ${step}`, duration_ms, inside);
  });
  // A bad file, an error screen and a missed goal are no step's failure. A flow may also reach its goal with no step.
  if (results.every(({ ok }) => ok) && (error || results.length === 0)) cases.push(testCase("the flow", 0, failure));
  cases.push(...notRun.map(({ line, label }) => testCase(`line ${line}: ${label}`, 0, "<skipped/>")));
  const counts = `tests="${cases.length}" failures="${error ? 1 : 0}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts} time="${durationMs / 1000}">`,
    `  <testsuite name="${suite}" ${counts} skipped="${notRun.length}" time="${durationMs / 1000}">`,
    ...cases,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
