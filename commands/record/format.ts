// What a recording holds. docs/replay.md describes it; a change that an older ccdesk would misread needs a new version.
import * as z from "zod/mini";
import type { Box, Point, WindowInfo } from "../../backends/types.ts";

export const RECORDING_VERSION = 1;

const TEXT_OR_NULL = z.nullable(z.string());
const isObject = (value: unknown): boolean => value instanceof Object;

export const HEADING = z.object({
  version: z.number(),
  started: z.string(),
  /** Null for a person's desktop. */
  screen: TEXT_OR_NULL,
  max_bytes: z.number(),
  /** It is on for as long as this file names it. */
  marker: z.string(),
});
export type Heading = z.infer<typeof HEADING>;

export type SeenWindow = Pick<WindowInfo, "id" | "title" | "class" | "instance" | "kind">;

/** The desktop at one moment. */
const LOOK = z.object({
  /** A file of the recording. Null past the size cap, and where the screen could not be captured. */
  picture: TEXT_OR_NULL,
  size: z.object({ width: z.number(), height: z.number() }),
  windows: z.array(z.custom<SeenWindow>(isObject)),
  /** The window whose tree was read, and as role:name each text in it that stands alone and is there only once. */
  read: TEXT_OR_NULL,
  texts: z.array(z.string()),
});
export type Look = z.infer<typeof LOOK>;

/** What an action went to. */
export interface Hit {
  /** `selector` finds it again on another day; null where nothing tells it from another window. */
  window?: SeenWindow & { selector: string | null; geometry: Box };
  /** `selector` and `nth` likewise. `checked` is a toggle's state afterwards. */
  element?: { role: string; name: string; box: Box | null; selector?: string; nth?: number; checked?: boolean };
  /** The text under a click, with the words of it that are in the window only once. */
  text?: { line: string; box: Box; selector?: string };
  /** By argument, the lasting names of the other refs in a call. `window` is that element's selector for its window. */
  others?: Record<string, { selector?: string; nth?: number; window: string | null }>;
  /** In screen pixels: one, or those of a drag. */
  points?: Point[];
}

export type Argument = string | number | boolean | string[] | { secret: true } | { names: string[] };

const STEP = z.object({
  /** A step is written as it is sent and again when it ends, and the later line stands for both. */
  id: z.string(),
  time: z.string(),
  duration_ms: z.number(),
  agent: TEXT_OR_NULL,
  command: z.string(),
  kind: z.enum(["action", "look"]),
  arguments: z.custom<Record<string, Argument>>(isObject),
  result: TEXT_OR_NULL,
  /** `asked`: the step did its part, and the app put a question. */
  error: z.nullable(
    z.object({ code: z.number(), name: z.string(), message: z.string(), asked: z.optional(z.boolean()) }),
  ),
  hit: z.custom<Hit>(isObject),
  changes: TEXT_OR_NULL,
  before: z.nullable(LOOK),
  after: z.nullable(LOOK),
});
export type RecordedStep = z.infer<typeof STEP>;
export const LINES = z.array(z.union([STEP, z.object({ end: z.nullable(LOOK) })]));

export interface Recording extends Heading {
  name: string;
  folder: string;
  steps: RecordedStep[];
  /** The desktop when it was stopped. */
  end: Look | null;
  /** It has reached its size cap, and lacks pictures or steps. */
  full: boolean;
}
