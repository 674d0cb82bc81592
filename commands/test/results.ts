// What a run of tests came to, for a terminal, for CI and for a browser.
import { relative } from "@std/path/posix";
import type { DeskError } from "../../backends/errors.ts";
import { listFolder } from "../../backends/os/files.ts";
import { oneLine, plural } from "../../backends/text.ts";
import { escapeMarkup as escape } from "../shared/output/markup.ts";

export interface Failure {
  error: DeskError;
  /** Where its replay page and pictures are. */
  folder?: string;
}

export interface Result {
  name: string;
  file: string;
  status: "passed" | "flaky" | "failed";
  durationMs: number;
  failures: Failure[];
}

export function accountOf({ message, hint, report }: DeskError): string {
  return [message, hint, report].filter(Boolean).join("\n");
}

export function tally(results: Pick<Result, "status">[]): string {
  const counts = Map.groupBy(results, ({ status }) => status);
  const parts = (["passed", "flaky", "failed"] as const).flatMap((status) =>
    counts.has(status) ? [`${counts.get(status)!.length} ${status}`] : []
  );
  return `${plural(results.length, "test")}: ${parts.join(", ")}`;
}

/** A flaky test passes, with its failures as Maven's Surefire writes them. */
export function junitXml(results: Result[], durationMs: number): string {
  const cases = results.map(({ name, file, status, durationMs, failures }) => {
    const inside = failures.map(({ error }, index) => {
      const tag = status === "flaky" ? "flakyFailure" : index === failures.length - 1 ? "failure" : "rerunFailure";
      return `<${tag} type="${error.name}" message="${escape(error.message)}">${escape(accountOf(error))}</${tag}>`;
    });
    return `    <testcase name="${escape(name)}" classname="${escape(file)}" file="${escape(file)}" time="${
      durationMs / 1000
    }">${inside.join("")}</testcase>`;
  });
  const failed = results.filter(({ status }) => status === "failed").length;
  const counts = `tests="${results.length}" failures="${failed}" errors="0" time="${durationMs / 1000}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="ccdesk" ${counts} skipped="0">`,
    ...cases,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

const STYLE = `:root { color-scheme: light dark }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.45 system-ui, sans-serif }
section { padding: .6rem 0; border-top: 1px solid color-mix(in srgb, CanvasText 15%, Canvas) }
h2 { margin: 0; font-size: 1rem; overflow-wrap: anywhere }
small { font-weight: normal; opacity: .75 }
b { display: inline-block; width: 4rem }
.passed { color: light-dark(#146c2e, #79d89a) } .flaky { color: light-dark(#8a5a00, #f5c469) } .failed { color: light-dark(#b42318, #ff9d9d) }
pre { padding: .5rem .7rem; background: color-mix(in srgb, CanvasText 5%, Canvas); white-space: pre-wrap; overflow-wrap: anywhere }
a { margin-right: 1rem } img { max-width: 100%; border: 1px solid gray }`;

/** It lies in `root`, above the failures' folders. */
export function indexPage(results: Result[], root: string): string {
  const failure = ({ error, folder }: Failure): string => {
    const hrefOf = (name: string): string =>
      escape(`${relative(root, folder!)}/${name}`.split("/").map(encodeURIComponent).join("/"));
    const files = folder
      ? listFolder(folder).toSorted((a, b) => Number(b === "replay.html") - Number(a === "replay.html"))
      : [];
    const links = files.map((name) =>
      `<a href="${hrefOf(name)}">${name === "replay.html" ? "Replay" : escape(name)}</a>`
    );
    const pictures = files.filter((name) => name.endsWith(".diff.png")).map((name) =>
      `<p><img src="${hrefOf(name)}" alt="What differs, marked"></p>`
    );
    return `<pre>${escape(accountOf(error))}</pre><p>${links.join(" ")}</p>${pictures.join("")}`;
  };
  const rank = ({ status }: Result): number => ["failed", "flaky", "passed"].indexOf(status);
  const sections = results.toSorted((a, b) => rank(a) - rank(b)).map(({ name, file, status, durationMs, failures }) =>
    `<section><h2><b class="${status}">${status}</b> ${escape(name)} <small>${
      name === file ? "" : `${escape(file)}, `
    }${(durationMs / 1000).toFixed(1)} s</small></h2>${failures.map(failure).join("")}</section>`
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src * file:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>ccdesk test</title><style>${STYLE}</style>
<h1>${oneLine(tally(results))}</h1>
${sections.join("\n")}</html>
`;
}
