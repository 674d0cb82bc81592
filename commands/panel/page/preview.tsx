import type { JSX } from "preact";
import type { ScreenState } from "../protocol.ts";
import { get } from "./client.ts";
import { useBlobUrl, useTask, words } from "./parts.tsx";

export function Preview(
  { screen, width, everyMs }: { screen: ScreenState; width: number; everyMs: number },
): JSX.Element {
  const { name, size, isRunning } = screen;
  const [url, show] = useBlobUrl();
  useTask(async (signal) => {
    for (let unless = "", failures = 0; isRunning && !signal.aborted;) {
      try {
        const answer = document.hidden ? undefined : await get("screen/picture", { name, width, unless }, signal);
        if (answer?.status === 200) show(await answer.blob());
        unless = answer?.headers.get("digest") ?? unless;
        failures = 0;
      } catch (error) {
        // A screen that is ending fails a look or two before it leaves the list.
        if (++failures * everyMs > 3000) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, everyMs));
    }
  }, [name, width, isRunning]);
  return (
    <div class="preview" style={{ aspectRatio: `${size.width} / ${size.height}` }}>
      {url && isRunning && <img src={url} alt={words.preview(name)} draggable={false} />}
    </div>
  );
}
