// What a recording holds. docs/replay.md describes it; a change that an older ccdesk would misread needs a new version.
import type { Box, Point, Size, WindowInfo } from "../../backends/types.ts";

export const RECORDING_VERSION = 1;

export interface Heading {
  version: number;
  started: string;
  /** Null for a person's desktop. */
  screen: string | null;
  max_bytes: number;
  /** It is on for as long as this file names it. */
  marker: string;
}

export type SeenWindow = Pick<WindowInfo, "id" | "title" | "class" | "instance" | "kind">;

/** The desktop at one moment. */
export interface Look {
  /** A file of the recording. Null past the size cap, and where the screen could not be captured. */
  picture: string | null;
  size: Size;
  windows: SeenWindow[];
  /** The window whose tree was read, and as role:name each text in it that stands alone and is there only once. */
  read: string | null;
  texts: string[];
}

/** What an action went to. */
export interface Hit {
  /** `selector` finds it again on another day; null where nothing tells it from another window. */
  window?: SeenWindow & { selector: string | null; geometry: Box };
  /** `selector` and `nth` likewise. `checked` is a toggle's state afterwards. */
  element?: { role: string; name: string; box: Box | null; selector?: string; nth?: number; checked?: boolean };
  /** The text under a click, with the words of it that are in the window only once. */
  text?: { line: string; box: Box; selector?: string };
  /** In screen pixels: one, or the two ends of a drag. */
  points?: Point[];
}

export type Argument = string | number | boolean | string[] | { secret: true } | { names: string[] };

export interface RecordedStep {
  /** A step is written as it is sent and again when it ends, and the later line stands for both. */
  id: string;
  time: string;
  duration_ms: number;
  agent: string | null;
  command: string;
  kind: "action" | "look";
  arguments: Record<string, Argument>;
  result: string | null;
  error: { code: number; name: string; message: string } | null;
  hit: Hit;
  changes: string | null;
  before: Look | null;
  after: Look | null;
}

export interface Recording extends Heading {
  name: string;
  folder: string;
  steps: RecordedStep[];
  /** The desktop when it was stopped. */
  end: Look | null;
  /** It has reached its size cap, and lacks pictures or steps. */
  full: boolean;
}
