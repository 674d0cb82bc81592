import { DeskError, EXIT_CODES, usageError } from "../../backends/errors.ts";
import { holdsFolded, oneLine, quote } from "../../backends/text.ts";
import { varArg } from "../flow/var_arg.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { startOptions } from "../screen/options.ts";
import { waitOptions } from "../shared/options.ts";
import { emptyReport } from "../shared/output/file.ts";
import { accountOf, tally } from "./results.ts";

const paths = arg.list("Folders with *.flow.yaml in them, or flows", "PATH");

export default defineCommand({
  name: "test",
  summary: "Run flows as tests, each on a fresh private screen",
  details:
    "A test is named by its `description`, else by its file. The crash of an app that it has launched fails it at " +
    "once. A failure keeps its replay page, which an index page links. Any failure is exit 11, and no tests exit 6. " +
    "--timeout is for each step.",
  args: {
    paths: arg.withDefault({ ...paths, info: { ...paths.info, isPath: true } }, ["."]),
    grep: arg.optional(arg.text("Only tests with this in their name or their file's path")),
    jobs: arg.optional(
      arg.integer("How many at once; by default one more than there are processors", { min: 1, max: 64 }),
    ),
    retries: arg.withDefault(
      arg.integer("Run a failed test again, and call it flaky if it then passes", { min: 0, max: 20 }),
      0,
    ),
    update: arg.flag("Write the baselines of `expect --picture` that are missing or differ"),
    junit: arg.optional(arg.path("Write a JUnit report, with a test case for each test")),
    artifacts: arg.withDefault(arg.path("Where failures are kept", "DIR"), "test-results"),
    var: varArg,
    server: startOptions.server,
    size: startOptions.size,
    gl: startOptions.gl,
    ...waitOptions,
  },
  positional: ["paths"],
  examples: [[], ["tests/gui", "--grep", "sign in", "--server", "wayland"], [
    "--retries",
    "1",
    "--junit",
    "report.xml",
  ]],
  touches: { state: "run tests" },
  runsSteps: true,
  async run(args, context) {
    const { grep, junit, server, size, gl } = args;
    const [{ findTests }, { runTests }] = await Promise.all([import("./find.ts"), import("./run.ts")]);
    if (junit !== undefined) {
      if (/\.ya?ml$/i.test(junit)) throw usageError("--junit names a flow", "Name a file for the report.");
      emptyReport(junit);
    }
    const all = await findTests(args.paths, context.registry);
    const chosen = all.filter(({ name, file }) =>
      grep === undefined || [name, file].some((text) => holdsFolded(text, grep))
    );
    if (chosen.length === 0) {
      const message = all.length > 0
        ? `None of the ${all.length} tests has ${quote(grep!)} in its name`
        : `There are no tests in ${args.paths.map(oneLine).join(", ")}`;
      throw new DeskError("not_found", message, {
        hint: "A test is a flow in a file whose name ends with .flow.yaml.",
      });
    }
    const given = { server, gl, size: size && `${size.width}x${size.height}` };
    const screenFlags = Object.entries(given).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${name}=${value}`]
    );
    const start = performance.now();
    const settings = {
      ...args,
      jobs: args.jobs ?? navigator.hardwareConcurrency + 1,
      variables: args.var,
      screenFlags,
    };
    const { results, updated, index = null } = await runTests(chosen, settings, context);
    const tests = results.map(({ name, file, status, durationMs, failures }) => ({
      name,
      file,
      status,
      duration_ms: durationMs,
      failures: failures.map(({ error, folder = null }) => ({
        code: error.code,
        name: error.name,
        message: accountOf(error),
        artifacts: folder,
      })),
    }));
    return { tests, updated, index, duration_ms: Math.round(performance.now() - start) };
  },
  text({ tests, updated, index, duration_ms }) {
    const accounts = tests.flatMap(({ name, status, failures }) =>
      failures.slice(-1).map(({ message }) =>
        `${status}: ${oneLine(name)}\n${message.split("\n").map((line) => `  ${oneLine(line)}`).join("\n")}\n`
      )
    );
    return [
      ...accounts,
      ...updated.map((path) => `Wrote ${oneLine(path)}`),
      `${tally(tests)}, in ${(duration_ms / 1000).toFixed(1)} s`,
      ...index ? [`See ${oneLine(index)}`] : [],
    ].join("\n");
  },
  exitCode: ({ tests }) => tests.some(({ status }) => status === "failed") ? EXIT_CODES.flow_error : 0,
});
