// What the pages share.
import { createContext, type JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { WORDS } from "../words.ts";
import { get } from "./client.ts";

const language = document.documentElement.lang === "tr" ? "tr" : "en";
export const words = WORDS[language];

/** Shows a failure above the page. */
export const Report = createContext<(error: unknown) => void>(() => {});

/** Runs `task` again whenever `keys` change, and aborts it then and at the end. What it throws is reported. */
export function useTask(task: (signal: AbortSignal) => Promise<unknown>, keys: unknown[]): void {
  const report = useContext(Report);
  useEffect(() => {
    const over = new AbortController();
    task(over.signal).catch((error: unknown) => over.signal.aborted || report(error));
    return () => over.abort();
  }, keys);
}

/** A picture needs the token, which an img cannot send, so it is fetched and shown from memory. */
export function useBlobUrl(): [string | undefined, (blob: Blob) => void] {
  const [url, setUrl] = useState<string>();
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);
  return [url, (blob) => setUrl(URL.createObjectURL(blob))];
}

export function Picture(
  { path, fields, alt }: { path: string; fields: Record<string, string>; alt: string },
): JSX.Element | null {
  const [url, show] = useBlobUrl();
  // Its subject can go at any moment, and takes the picture's place with it.
  useTask((signal) => get(path, fields, signal).then((answer) => answer.blob()).then(show, () => {}), [
    JSON.stringify(fields),
  ]);
  return url ? <img src={url} alt={alt} /> : null;
}

export function Time({ time }: { time: string }): JSX.Element {
  const date = new Date(time);
  const day = date.toDateString() === new Date().toDateString() ? {} : { dateStyle: "short" } as const;
  return <time dateTime={time}>{date.toLocaleString(language, { ...day, timeStyle: "medium", hourCycle: "h23" })}
  </time>;
}

export function Heads({ names }: { names: string[] }): JSX.Element {
  return (
    <thead>
      <tr>{names.map((name) => <th key={name} scope="col">{name}</th>)}</tr>
    </thead>
  );
}
