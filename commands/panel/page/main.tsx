import { catchLostFocus } from "./lost_focus.ts";
import { ignoreSecondClicks } from "./second_clicks.ts";
import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PanelState } from "../protocol.ts";
import { Activity } from "./activity.tsx";
import { Approvals } from "./approvals.tsx";
import { enter, follow, post } from "./client.ts";
import { Health } from "./health.tsx";
import { Report, useTask, words } from "./parts.tsx";
import { Screens } from "./screens.tsx";
import { Settings } from "./settings.tsx";

const PAGES = { activity: Activity, screens: Screens, approvals: Approvals, settings: Settings, health: Health };
type PageName = keyof typeof PAGES;
const NAMES = Object.keys(PAGES) as PageName[];

function linkedPage(): PageName | undefined {
  return NAMES.find((each) => `#${each}` === location.hash);
}

function Shut({ why }: { why: string }): JSX.Element {
  return (
    <main class="shut">
      <h1>ccdesk</h1>
      <p role="alert">{why}</p>
      <code>ccdesk panel</code>
      <p>{words.lockedRemotely}</p>
      <code>ccdesk panel --no-open</code>
    </main>
  );
}

/** With `isOwn`, the panel opened this window itself, and a later one takes its place. */
function Panel({ isOwn }: { isOwn: boolean }): JSX.Element | null {
  const [state, setState] = useState<PanelState>();
  const [hasEnded, setHasEnded] = useState(false);
  const [name, setName] = useState(linkedPage() ?? "activity");
  const [problem, setProblem] = useState("");
  const first = useRef<PanelState | null>(null);
  const report = (error: unknown): void => setProblem(error instanceof Error ? error.message : String(error));
  const go = (next: PageName): void => {
    // Not a new entry: a window with a history cannot close itself.
    history.replaceState(null, "", `#${next}`);
    setName(next);
    setProblem("");
  };

  useTask(async (signal) => {
    // Firefox cuts the request off as a reload begins, so only a try that brings nothing means that the panel has ended.
    for (let wasHeard = true; wasHeard && !signal.aborted;) {
      wasHeard = false;
      await follow<PanelState>("state", {}, signal, (states) => {
        const now = states[states.length - 1];
        wasHeard = true;
        if (!first.current && now.pending.length > 0) go("approvals");
        first.current ??= now;
        if (isOwn && now.windows > first.current.windows) close();
        setState(now);
      }).catch(() => {});
    }
    setHasEnded(true);
  }, []);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const page = event.altKey && !event.ctrlKey && !event.defaultPrevented && NAMES[Number(event.key) - 1];
      if (!page) return;
      event.preventDefault();
      go(page);
    };
    const over = new AbortController();
    addEventListener("keydown", onKey, over);
    const followAddress = (): void => setName((shown) => linkedPage() ?? shown);
    addEventListener("hashchange", followAddress, over);
    // It may have changed since the first drawing.
    followAddress();
    return () => over.abort();
  }, []);

  if (hasEnded) return <Shut why={words.ended} />;
  if (!state) return null;
  const Page = PAGES[name];
  return (
    <Report.Provider value={report}>
      <header>
        {/* First for the Tab key. It never turns into Resume, which a double click would then press. */}
        <button type="button" class="stop" title={words.stopHelp} onClick={() => post("stop").catch(report)}>
          {words.stop}
        </button>
        <strong>ccdesk</strong>
        <nav aria-label={words.navigation}>
          {NAMES.map((each, index) => (
            <a
              key={each}
              href={`#${each}`}
              aria-current={each === name ? "page" : undefined}
              aria-keyshortcuts={`Alt+${index + 1}`}
              onClick={(event) => (event.preventDefault(), go(each))}
            >
              {words.pages[each]}
              {each === "approvals" && state.pending.length > 0 && <span class="count">{state.pending.length}</span>}
            </a>
          ))}
        </nav>
        <span role="status" class={`status ${state.status}`}>{words.status[state.status]}</span>
      </header>
      <main>
        {state.stop && (
          <p class="banner bad">
            <span>{words.stopped}</span>
            <button type="button" onClick={() => post("resume").then(() => setProblem(""), report)}>
              {words.resume}
            </button>
          </p>
        )}
        <h1>{words.pages[name]}</h1>
        <Page state={state} />
      </main>
      {problem && (
        <p role="alert" class="banner bad floating">
          <span>{problem}</span>
          <button type="button" onClick={() => setProblem("")}>{words.dismiss}</button>
        </p>
      )}
    </Report.Provider>
  );
}

const link = new URLSearchParams(location.hash.slice(1));
if (link.has("code")) history.replaceState(null, "", "/");
// A new link that is pasted over this page's address changes only the hash, and loads nothing by itself.
addEventListener("hashchange", () => location.hash.includes("code=") && location.reload());
ignoreSecondClicks();
catchLostFocus();
const isIn = await enter(link.get("code"));
render(isIn ? <Panel isOwn={link.has("own")} /> : <Shut why={words.locked} />, document.body);
