import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Check, PanelState } from "../protocol.ts";
import { get } from "./client.ts";
import { useTask, words } from "./parts.tsx";

interface Diagnosis {
  backend: string | null;
  ready: boolean;
  checks: Check[];
}

export function Health({ state }: { state: PanelState }): JSX.Element {
  const [round, setRound] = useState(0);
  const [found, setFound] = useState<Diagnosis>();
  useTask(async (signal) => {
    setFound(undefined);
    setFound(await (await get("health", {}, signal)).json());
  }, [round, state.stop]);
  const verdict = !found
    ? words.checking
    : !found.ready
    ? words.notReady
    : found.backend
    ? words.ready
    : words.readyForScreens;
  return (
    <>
      <p class={`banner ${found?.ready === false ? "bad" : ""}`}>
        <span aria-live="polite">{verdict}</span>
        <button type="button" onClick={() => setRound(round + 1)}>{words.checkAgain}</button>
      </p>
      {found && (
        <table>
          <tbody>
            {found.checks.map(({ name, ok, essential, detail, fix }) => {
              const kind = ok ? "ok" : essential ? "failure" : "warning";
              return (
                <tr key={name}>
                  <td>
                    <span class={`tag ${kind}`}>{words.verdicts[kind]}</span>
                  </td>
                  <th scope="row" lang="en">{name}</th>
                  <td class="wide" lang="en">{detail}{fix && <div class="quiet">{fix}</div>}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </>
  );
}
