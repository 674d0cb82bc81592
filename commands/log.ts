import { fold, oneLine, quote, shorten } from "../backends/text.ts";
import { auditPath, type AuditRecord, logAbandonedIntents } from "../safety/audit/file.ts";
import { followRecords, recordsBackwards } from "../safety/audit/reader.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";

/** A call is logged when it ends, with the time that it began, so times are in order only this nearly. */
const DISORDER_MS = 86_400_000;

function callerOf({ agent, by }: AuditRecord): string {
  return agent ?? by ?? "script";
}

function lineOf(record: AuditRecord): string {
  const { time, screen, command, arguments: args, window, outcome, result } = record;
  const call = `${command} ${shorten(JSON.stringify(args ?? {}), 300)}${
    window ? ` in ${quote(window.title, 60)}` : ""
  }`;
  const failure = outcome === "ok" ? "" : ` ${result}`;
  return oneLine(`${time} ${String(outcome).padEnd(6)} ${callerOf(record)}@${screen ?? "desktop"} ${call}${failure}`);
}

/** Without the marks that the log and the panel put around an argument. */
function wordsOf(text: string): string[] {
  return fold(text).split(/[\s="]+/);
}

function mentions(record: AuditRecord, words: string[]): boolean {
  const { command, screen, arguments: args, window, result } = record;
  const text = JSON.stringify([command, callerOf(record), screen ?? "desktop", args, window, result]);
  const folded = /^[\0-\x7f]*$/.test(text) ? text.toLowerCase() : fold(text);
  return words.every((word) => folded.includes(word));
}

export default defineCommand({
  name: "log",
  summary: "Show the audit log: every call, with its outcome",
  details: "With --follow and --json it prints one JSON object on each line.",
  args: {
    lines: arg.withDefault(arg.integer("How many of the last calls", { min: 0, max: 10_000_000 }), 50),
    follow: arg.flag("Go on printing calls as they are made"),
    since: arg.optional(arg.duration("Only calls made within this time")),
    outcome: arg.optional(arg.choice("Only calls that ended so", ["ok", "denied", "error"])),
    command: arg.optional(arg.text("Only this command", "NAME")),
    agent: arg.optional(
      arg.name("Only this agent's calls; mcp for those with no name, script for scripts, person for the panel"),
    ),
    screen: arg.optional(arg.name("Only calls on this private screen")),
    query: arg.optional(
      arg.text("Only calls whose command, agent, screen, arguments, window or result have these words"),
    ),
  },
  examples: [[], ["--outcome", "denied", "--since", "24h"], ["--follow", "--agent", "claude"]],
  touches: { looks: true },
  runsSteps: true,
  // Or each look at the log would push what is looked for further up.
  unlogged: () => true,
  async run(args, { options, signal, write }) {
    const path = auditPath(options.auditLog);
    const oldest = args.since === undefined ? -Infinity : Date.now() - args.since;
    const query = args.query === undefined ? undefined : wordsOf(args.query);
    const matches = (record: AuditRecord): boolean =>
      Date.parse(record.time) >= oldest && (args.outcome ?? record.outcome) === record.outcome &&
      (args.command === undefined || `${record.command} `.startsWith(`${args.command.toLowerCase()} `)) &&
      (args.agent === undefined || args.agent === callerOf(record)) &&
      (args.screen ?? record.screen) === record.screen &&
      (query === undefined || mentions(record, query));

    logAbandonedIntents(path);
    const coming = args.follow ? followRecords(path, signal) : undefined;
    const entries: AuditRecord[] = [];
    for (const record of recordsBackwards(path)) {
      if (entries.length >= args.lines || Date.parse(record.time) < oldest - DISORDER_MS) break;
      if (matches(record)) entries.push(record);
    }
    entries.reverse().sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
    if (!coming) return { path, entries };
    const print = (record: AuditRecord): Promise<void> =>
      write(`${options.json ? oneLine(JSON.stringify(record)) : lineOf(record)}\n`);
    await write("");
    for (const record of entries) await print(record);
    for await (const record of coming) if (matches(record)) await print(record);
    return { path, entries: [] };
  },
  text: ({ entries }) => entries.map(lineOf).join("\n"),
});
