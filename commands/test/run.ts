// Runs tests, several at once.
import { basename } from "@std/path/posix";
import { toDeskError, usageError } from "../../backends/errors.ts";
import { exists, listFolder, removeIfThere } from "../../backends/os/files.ts";
import { absolutePath, makeFolder } from "../../backends/os/paths.ts";
import { didYouMean, oneLine } from "../../backends/text.ts";
import type { Context } from "../kit/define.ts";
import { writeOutput } from "../shared/output/file.ts";
import { attempt } from "./attempt.ts";
import { Display } from "./display.ts";
import type { Test } from "./find.ts";
import { type Failure, indexPage, junitXml, type Result } from "./results.ts";

export interface Settings {
  jobs: number;
  retries: number;
  update: boolean;
  junit: string | undefined;
  artifacts: string;
  variables: string[];
  screenFlags: string[];
}

const ATTEMPT_FOLDER = /^\d+-.*-attempt\d+$/;

/** Only what an earlier run wrote there. */
function clear(root: string): void {
  for (const name of listFolder(root).filter((each) => ATTEMPT_FOLDER.test(each))) removeIfThere(`${root}/${name}`);
  const index = `${root}/index.html`;
  if (!exists(index)) return;
  if (Deno.readTextFileSync(index).includes("<title>ccdesk test</title>")) return removeIfThere(index);
  throw usageError(`${oneLine(index)} is not a report of ccdesk's`, "Name another folder with --artifacts.");
}

function requireDeclared(assignments: string[], tests: Test[]): void {
  const names = tests.flatMap(({ flow }) => flow?.variables.map(({ name }) => name) ?? []);
  const unknown = assignments.map((each) => each.split("=")[0]).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw usageError(
      `No test has the variable ${oneLine(unknown)}`,
      didYouMean(unknown, names) || "Declare it under vars.",
    );
  }
}

export async function runTests(
  tests: Test[],
  settings: Settings,
  context: Context,
): Promise<{ results: Result[]; updated: string[]; index?: string }> {
  const { junit, retries, update, variables, screenFlags } = settings;
  const [root, display, began] = [absolutePath(settings.artifacts), new Display(), performance.now()];
  requireDeclared(variables, tests);
  clear(root);
  const written = new Set<string>();

  const runOne = async (test: Test, number: number): Promise<Result> => {
    const { name, file, flow, error } = test;
    const [start, failures] = [performance.now(), (error ? [{ error }] : []) as Failure[]];
    const own = variables.filter((each) => flow?.variables.some(({ name }) => each.startsWith(`${name}=`)));
    let hasPassed = false;
    while (flow && !hasPassed && failures.length <= retries) {
      const stem = basename(file).replace(/\..*/s, "").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40);
      const folder = `${root}/${number}-${stem}-attempt${failures.length + 1}`;
      display.running(test, "");
      const run = { flow: file.includes("/") ? file : `./${file}`, var: own, update, as_test: folder };
      const onStep = (step: string): void => display.running(test, step);
      const { failure, updated } = await attempt({ flags: screenFlags, run }, onStep, context);
      for (const path of updated) written.add(path);
      if (failure) failures.push({ error: failure, folder: exists(folder) ? folder : undefined });
      hasPassed = !failure;
      // A mistake in the file, or a STOP, is the same the next time.
      if (failure?.name === "usage" || failure?.name === "stopped") break;
    }
    const status = !hasPassed ? "failed" : failures.length > 0 ? "flaky" : "passed";
    const result: Result = { name, file, status, durationMs: Math.round(performance.now() - start), failures };
    display.ended(test, result);
    return result;
  };
  const [results, queue] = [[] as Result[], tests.entries()];
  const work = async (): Promise<void> => {
    for (const [index, test] of queue) results[index] = await runOne(test, index + 1);
  };
  const ends = await Promise.allSettled(Array.from({ length: settings.jobs }, work));
  const cut = ends.find((end) => end.status === "rejected");
  if (cut) {
    const failures = [{ error: toDeskError(cut.reason) }];
    tests.forEach(({ name, file }, at) => results[at] ??= { name, file, status: "failed", durationMs: 0, failures });
  }
  if (junit !== undefined) writeOutput(junit, junitXml(results, Math.round(performance.now() - began)), 0o644);
  if (cut) throw cut.reason;
  const updated = [...written].sort();
  if (results.every(({ status }) => status === "passed")) return { results, updated };
  const index = `${makeFolder(root)}/index.html`;
  writeOutput(index, indexPage(results, root));
  return { results, updated, index };
}
