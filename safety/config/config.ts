// What config.toml may hold, and what holds without one.
import { folderPath } from "../../backends/os/paths.ts";
import type { KeyCombo } from "../../backends/types.ts";

export const CONFIG_VERSION = 1;

export interface Pattern {
  source: string;
  matches(text: string): boolean;
}

/** What `decide` does while the person is busy. */
export const BUSY_BEHAVIOURS = ["ask", "background", "later"] as const;

export interface Config {
  /** Null when there is no file. */
  path: string | null;
  guards: { allCallers: boolean; yieldMs?: number; confirmKeys: KeyCombo[] };
  forbidden: { defaults: boolean; windows: Pattern[]; apps: string[] };
  /** A list that is absent allows everything, and an empty one nothing. */
  allow: { apps?: string[]; launch?: string[] };
  sensitive: { words: string[]; checkoutTitles: string[] };
  ocr: { lang: string };
  busy: { behaviour: typeof BUSY_BEHAVIOURS[number] };
}

export const DEFAULT_CONFIG: Config = {
  path: null,
  guards: { allCallers: false, confirmKeys: [] },
  forbidden: { defaults: true, windows: [], apps: [] },
  allow: {},
  sensitive: { words: [], checkoutTitles: [] },
  ocr: { lang: "eng" },
  busy: { behaviour: "ask" },
};

export function configPath(): string {
  return `${folderPath("config")}/config.toml`;
}

/** The policy in force, a line for each part. */
export function describePolicy({ path, guards, forbidden, allow, sensitive }: Config): string[] {
  const listed = (items: string[]): string => items.join(", ") || "none";
  const defaults = forbidden.defaults ? ["the common password managers"] : [];
  return [
    `config: ${path ?? `none (${configPath()})`}`,
    `agent guards hold for: ${guards.allCallers ? "every caller" : "agents"}`,
    `forbidden windows: ${listed([...defaults, ...forbidden.windows.map(({ source }) => source)])}`,
    `forbidden apps: ${listed([...defaults, ...forbidden.apps])}`,
    `input allowed to: ${allow.apps ? listed(allow.apps) : "any app"}`,
    `agents may launch: ${allow.launch ? listed(allow.launch) : "any app"}`,
    `sensitive words: ${
      listed(["the built-in English and Turkish ones, for agents also those of 11 more languages", ...sensitive.words])
    }`,
  ];
}
