import type { Desktops } from "../../safety/desktop/desktops.ts";
import type { Caller } from "../../safety/types.ts";
import type { Context, Conversation, Registry } from "./define.ts";
import type { Listen } from "./listener.ts";

/** One caller's run of calls: a CLI invocation, or an MCP connection. */
export interface Session {
  caller: Caller;
  conversation: Conversation;
  options: Context["options"];
  registry: Registry;
  listeners: Listen[];
  desktops: Desktops;
  /** The private screen that calls go to, or null for the person's desktop. A headless server starts one here. */
  screen(signal: AbortSignal, note: (text: string) => void): Promise<string | null>;
  /** The names of the tools that this caller may use as steps. Without it, all of them. */
  tools?: ReadonlySet<string>;
  /** A text that is a dash does not stand for stdin. */
  dashIsText?: boolean;
  readInput: Context["readInput"];
  write: Context["write"];
}
