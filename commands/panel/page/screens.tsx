import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { PanelState, ScreenState } from "../protocol.ts";
import { post } from "./client.ts";
import { Report, words } from "./parts.tsx";
import { Preview } from "./preview.tsx";
import { type SavedFlow, TakeOver } from "./take_over.tsx";

function Card(
  { screen, wasTaken, onTakeOver }: { screen: ScreenState; wasTaken: boolean; onTakeOver(): void },
): JSX.Element {
  const { name, size, isRunning, isTakenOver } = screen;
  const report = useContext(Report);
  const [isStopping, setIsStopping] = useState(false);
  const card = useRef<HTMLElement>(null);
  // Its button is off until the panel has heard that the screen is handed back.
  useEffect(() => void (wasTaken && !isTakenOver && card.current?.querySelector("button")?.focus()), [isTakenOver]);
  // The button that was pressed keeps its place and the focus, so it becomes the harmless one.
  return (
    <article ref={card} class="card" aria-label={name}>
      <h2>
        {name} <span class="quiet">{size.width}×{size.height}</span>
        {!isRunning && <span class="tag denied">{words.crashed}</span>}
        {isTakenOver && <span class="tag warning">{words.takenOver}</span>}
      </h2>
      <Preview screen={screen} width={640} everyMs={1000} />
      <div class="row apart">
        {isStopping
          ? (
            <button key="end" type="button" class="danger" onClick={() => post("screen/stop", { name }).catch(report)}>
              {words.confirmStop}
            </button>
          )
          : (
            <button key="take" type="button" class="primary" disabled={!isRunning || isTakenOver} onClick={onTakeOver}>
              {words.takeOver}
            </button>
          )}
        <button type="button" onClick={() => setIsStopping(!isStopping)}>
          {isStopping ? words.cancel : words.stopScreen}
        </button>
      </div>
    </article>
  );
}

export function Screens({ state: { screens } }: { state: PanelState }): JSX.Element {
  const [takenName, setTakenName] = useState<string>();
  const taken = screens.find(({ name, isRunning }) => name === takenName && isRunning);
  const [{ path, secrets = [] }, setSaved] = useState<SavedFlow>({});
  const lastTaken = useRef<string | null>(null);
  lastTaken.current = takenName ?? lastTaken.current;
  const saved = path && (
    <p role="status" class="banner">
      <span>
        {words.savedFlow} <code>{path}</code> {secrets.length > 0 && (
          <>
            {words.needsSecrets} <code>{secrets.join(" ")}</code>
          </>
        )}
      </span>
    </p>
  );
  if (taken) {
    return (
      <>
        <TakeOver screen={taken} onEnd={() => setTakenName(undefined)} onSaved={setSaved} />
        {saved}
      </>
    );
  }
  // Or a later screen of that name would be taken over unasked.
  if (takenName) setTakenName(undefined);
  if (screens.length === 0) {
    return (
      <p class="card quiet">
        {words.noScreens} <code>ccdesk screen start work</code>
      </p>
    );
  }
  return (
    <>
      {saved}
      <div class="grid">
        {screens.map((screen) => (
          <Card
            key={screen.name}
            screen={screen}
            wasTaken={screen.name === lastTaken.current}
            onTakeOver={() => setTakenName(screen.name)}
          />
        ))}
      </div>
    </>
  );
}
