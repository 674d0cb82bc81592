import type { JSX } from "preact";
import type { ScreenState } from "../protocol.ts";
import { useState } from "preact/hooks";
import { get } from "./client.ts";
import { useBlobUrl, useTask, words } from "./parts.tsx";

const RETRY_MS = 500;

export function Preview(
  { screen, width, everyMs }: { screen: ScreenState; width: number; everyMs: number },
): JSX.Element {
  const { name, size, isRunning } = screen;
  const [url, show] = useBlobUrl();
  const [problem, setProblem] = useState<string>();
  useTask(async (signal) => {
    for (let unless = "", failures = 0; isRunning && !signal.aborted;) {
      try {
        const answer = document.hidden ? undefined : await get("screen/picture", { name, width, unless }, signal);
        if (answer?.status === 200) show(await answer.blob());
        unless = answer?.headers.get("digest") ?? unless;
        failures = 0;
        setProblem(undefined);
      } catch (error) {
        // A screen that is ending fails a look or two before it leaves the list.
        if (++failures > 1 && !signal.aborted) setProblem(String((error as Error).cause ?? ""));
      }
      await new Promise((resolve) => setTimeout(resolve, failures > 1 ? Math.max(everyMs, RETRY_MS) : everyMs));
    }
  }, [name, width, isRunning]);
  return (
    <div class="preview" style={{ aspectRatio: `${size.width} / ${size.height}` }}>
      {url && isRunning && <img src={url} alt={words.preview(name)} draggable={false} />}
      {problem !== undefined && isRunning && (
        <p role="alert" class="stale">
          <b>{words.stale}</b> {problem}
        </p>
      )}
    </div>
  );
}
