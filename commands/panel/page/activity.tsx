import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Answered, APPROVAL_COMMAND, type AuditRecord } from "../protocol.ts";
import { sentenceFor, visible } from "../words.ts";
import { follow, get } from "./client.ts";
import { Heads, Time, useTask, words } from "./parts.tsx";

const SHOWN = 300;
/** Each new filter reads the log again, so it waits for a pause in the typing. */
const TYPING_MS = 150;

/** They outlast a visit to another page. */
let lastFilters = { query: "", outcome: "", agent: "", screen: "" };

function Call({ record }: { record: AuditRecord }): JSX.Element {
  const { command, window, result } = record;
  if (command === APPROVAL_COMMAND) {
    const answered = record.arguments as Omit<Answered, "id" | "time" | "screen">;
    return (
      <>
        <b>{words.answers[answered.answer]}</b>: {sentenceFor(answered, words)}
      </>
    );
  }
  const args = Object.entries(record.arguments ?? {}).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return (
    <>
      <b>{command}</b> <code>{visible(args.join(" "))}</code>
      {window && <span class="quiet">{` › ${visible(String(window.title))}`}</span>}
      {result && <div class="quiet">{visible(String(result))}</div>}
    </>
  );
}

function Row({ record }: { record: AuditRecord }): JSX.Element {
  const { time, agent, by, screen, command, outcome } = record;
  // Logs of the first version have no `by`.
  const isYou = by === "person" || command.startsWith("panel ") && command !== APPROVAL_COMMAND;
  return (
    <tr class={outcome}>
      <td>
        <Time time={time} />
      </td>
      <td>{agent ?? <span class="quiet">{isYou ? words.you : words.script}</span>}</td>
      <td>{screen ?? <span class="quiet">{words.desktop}</span>}</td>
      <td class="wide">
        <Call record={record} />
      </td>
      <td>
        <span class={`tag ${outcome}`}>{words.outcomes[outcome]}</span>
      </td>
    </tr>
  );
}

export function Activity(): JSX.Element {
  const [filters, setFilters] = useState(lastFilters);
  lastFilters = filters;
  const [, redraw] = useState(0);
  const [rows, setRows] = useState<{ key: number; record: AuditRecord }[]>([]);
  const { current: seen } = useRef({ count: 0, agents: new Set(["script", "person"]), screens: new Set<string>() });

  useTask(async (signal) => {
    const { agents, screens }: Record<string, string[]> = await (await get("activity/names", {}, signal)).json();
    for (const agent of agents) seen.agents.add(agent);
    for (const screen of screens) seen.screens.add(screen);
    redraw(1);
  }, []);
  useTask(async (signal) => {
    if (filters.query) await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    signal.throwIfAborted();
    setRows([]);
    const given = Object.fromEntries(Object.entries(filters).filter(([, value]) => value !== ""));
    await follow<AuditRecord>("activity", given, signal, (records) => {
      for (const { agent, screen } of records) {
        if (agent) seen.agents.add(agent);
        if (screen) seen.screens.add(screen);
      }
      const fresh = records.map((record) => ({ key: seen.count++, record })).reverse();
      setRows((old) =>
        [...fresh, ...old].sort((a, b) => Date.parse(b.record.time) - Date.parse(a.record.time)).slice(0, SHOWN)
      );
    });
  }, [filters]);

  const choice = (name: keyof typeof filters, label: string, options: string[][]): JSX.Element => (
    <label>
      {label}
      <select
        value={filters[name]}
        onChange={({ currentTarget }) => setFilters({ ...filters, [name]: currentTarget.value })}
      >
        <option value="">{words.any}</option>
        {options.map(([value, text]) => <option key={value} value={value}>{text}</option>)}
      </select>
    </label>
  );
  return (
    <>
      <div class="row" role="search">
        <label class="grow">
          {words.search}
          <input
            type="search"
            value={filters.query}
            onInput={({ currentTarget }) => setFilters({ ...filters, query: currentTarget.value })}
          />
        </label>
        {choice("outcome", words.outcome, Object.entries(words.outcomes))}
        {choice(
          "agent",
          words.agent,
          [...seen.agents].sort().map((
            each,
          ) => [each, each === "script" ? words.script : each === "person" ? words.you : each]),
        )}
        {choice("screen", words.screen, [...seen.screens].sort().map((each) => [each, each]))}
      </div>
      {rows.length === 0 ? <p class="card quiet">{words.noCalls}</p> : (
        <table class="calls">
          <Heads names={[words.time, words.agent, words.screen, words.call, words.outcome]} />
          <tbody>{rows.map(({ key, record }) => <Row key={key} record={record} />)}</tbody>
        </table>
      )}
    </>
  );
}
