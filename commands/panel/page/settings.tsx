import type { JSX } from "preact";
import { visible } from "../words.ts";
import { useContext, useState } from "preact/hooks";
import type { SettingChange, Settings as Shown } from "../protocol.ts";
import { get, post } from "./client.ts";
import { Picture, Report, useTask, words } from "./parts.tsx";

const MATCHES_EVERY_MS = 3000;

/** False when it was refused. */
type Change = (change: SettingChange) => Promise<boolean>;

function RemoveButton({ what, onClick }: { what: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" aria-label={`${words.remove}: ${what}`} title={words.remove} onClick={onClick}>
      ×
    </button>
  );
}

/** A stored pattern is a regular expression, also without its slashes. */
function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]|^\//g, "\\$&");
}

function List(
  { setting: key, label, items, change, matches }: {
    setting: "forbidden.windows" | "forbidden.apps";
    label: string;
    items: string[];
    change: Change;
    /** For a list of patterns: the open windows that each matches. */
    matches?: Record<string, string[]>;
  },
): JSX.Element {
  const [draft, setDraft] = useState("");
  const [isExpression, setIsExpression] = useState(false);
  const add = async (event: Event): Promise<void> => {
    event.preventDefault();
    const value = matches && !isExpression ? escaped(draft.trim()) : draft.trim();
    if (value && await change({ key, edit: "add", value })) setDraft("");
  };
  return (
    <>
      <form class="row" onSubmit={add}>
        <label class="grow">
          {label}
          <input value={draft} onInput={({ currentTarget }) => setDraft(currentTarget.value)} />
        </label>
        <button type="submit">{words.add}</button>
      </form>
      {matches && (
        <label class="inline">
          <input type="checkbox" checked={isExpression} onChange={() => setIsExpression(!isExpression)} />
          {words.asExpression}
        </label>
      )}
      <ul class="chips">
        {[...new Set(items)].map((value) => (
          <li key={value}>
            <code>{value}</code>
            {matches && Object.hasOwn(matches, value) && (
              <span class="quiet">{matches[value].map(visible).join(", ") || words.matchesNone}</span>
            )}
            <RemoveButton what={value} onClick={() => change({ key, edit: "remove", value })} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Policy({ values, change: save }: { values: NonNullable<Shown["values"]>; change: Change }): JSX.Element {
  const [matches, setMatches] = useState<Record<string, string[]>>({});
  const [removals, setRemovals] = useState<{ what: string; by: SettingChange }[]>([]);
  const undo = removals.at(-1);
  useTask(async (signal) => {
    // Without them the settings can still be changed.
    for (; !signal.aborted; await new Promise((resolve) => setTimeout(resolve, MATCHES_EVERY_MS))) {
      if (!document.hidden) {
        await get("settings/matches", {}, signal).then((answer) => answer.json()).then(setMatches, () => {});
      }
    }
  }, [String(values.windows)]);
  const change: Change = async (wanted) => {
    if (!await save(wanted)) return false;
    setRemovals((earlier) => {
      if (wanted.edit === "remove") return [...earlier, { what: wanted.value, by: { ...wanted, edit: "add" } }];
      if (wanted.value !== false) return earlier.filter(({ by }) => by.key !== wanted.key || by.value !== wanted.value);
      return [...earlier, {
        what: words.passwordManagers,
        by: { key: "forbidden.defaults", edit: "set", value: true },
      }];
    });
    return true;
  };
  return (
    <>
      {undo && (
        <p role="status" class="banner warning floating">
          <span>{words.removed(undo.what)}</span>
          <button type="button" onClick={() => change(undo.by)}>{words.undo}</button>
        </p>
      )}
      <section class="card">
        <h2>{words.forbidden}</h2>
        <p class="quiet">{words.forbiddenHelp}</p>
        <label class="inline">
          <input
            type="checkbox"
            checked={values.defaults}
            onChange={() => change({ key: "forbidden.defaults", edit: "set", value: !values.defaults })}
          />
          {words.passwordManagers}
        </label>
        <List
          setting="forbidden.windows"
          label={words.patterns}
          items={values.windows}
          change={change}
          matches={matches}
        />
        <List setting="forbidden.apps" label={words.apps} items={values.apps} change={change} />
      </section>
      <section class="card" role="radiogroup" aria-labelledby="busy">
        <h2 id="busy">{words.busy}</h2>
        <p class="quiet">{words.busyHelp}</p>
        {Object.entries(words.behaviours).map(([value, label]) => (
          <label key={value} class="inline">
            <input
              type="radio"
              name="busy"
              checked={values.busy === value}
              onChange={() => change({ key: "busy.behaviour", edit: "set", value })}
            />
            {label}
          </label>
        ))}
      </section>
    </>
  );
}

function Shortcut({ command }: { command: string }): JSX.Element {
  const lines = {
    "sway, i3": `bindsym Control+Mod1+Escape exec ${command}`,
    Hyprland: `bind = CTRL ALT, Escape, exec, ${command}`,
  };
  return (
    <section class="card">
      <h2>{words.shortcut}</h2>
      <p class="quiet">{words.shortcutHelp}</p>
      <p>
        <code class="whole">{command}</code>
      </p>
      <dl>
        {Object.entries(words.shortcutIn).map(([desktop, way]) => (
          <div key={desktop}>
            <dt>{desktop}</dt>
            <dd>{way}</dd>
          </div>
        ))}
        {Object.entries(lines).map(([desktop, line]) => (
          <div key={desktop}>
            <dt>{desktop}</dt>
            <dd>
              <code>{line}</code>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Settings(): JSX.Element | null {
  const report = useContext(Report);
  const [settings, setSettings] = useState<Shown>();
  const load = async (): Promise<void> => setSettings(await (await get("settings")).json());
  useTask((signal) => {
    // The file may have been edited while another window was in front.
    addEventListener("focus", () => load().catch(report), { signal });
    return load();
  }, []);
  const send = async (path: string, fields: object): Promise<boolean> => {
    try {
      setSettings(await post<Shown>(path, fields));
      report("");
      return true;
    } catch (error) {
      report(error);
      // A box that was ticked goes back to what the file says.
      await load().catch(report);
      return false;
    }
  };
  if (!settings) return null;
  const { path, values, problem, icons, stopCommand } = settings;
  return (
    <>
      <p class="quiet">
        {words.savedTo} <code>{path}</code>
      </p>
      {values
        ? <Policy values={values} change={(change) => send("settings", change)} />
        : <p role="alert" class="banner bad">{problem}</p>}
      <section class="card">
        <h2>{words.icons}</h2>
        {icons.length === 0 && (
          <p class="quiet">
            {words.noIcons} <code>ccdesk icon save NAME --region X,Y,W,H</code>
          </p>
        )}
        <ul class="chips">
          {icons.map((name) => (
            <li key={name}>
              <Picture path="icon" fields={{ name }} alt="" />
              {name}
              <RemoveButton what={name} onClick={() => send("icon/remove", { name })} />
            </li>
          ))}
        </ul>
      </section>
      <Shortcut command={stopCommand} />
    </>
  );
}
