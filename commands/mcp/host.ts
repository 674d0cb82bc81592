// What a server offers, whichever revision of MCP its client speaks.
import type { Approver } from "../../safety/types.ts";
import type { ToolResult } from "./results.ts";
import type { ListedTool } from "./tools.ts";

export interface ToolCall {
  name: string;
  arguments?: Record<string, unknown>;
}

export interface Host {
  info: { name: string; version: string };
  options: { capabilities: { tools: Record<string, never> }; instructions: string };
  listTools(): { tools: ListedTool[] };
  /** Never rejects. Calls run in the order in which they came. */
  callTool(
    call: ToolCall,
    client: { signal: AbortSignal; progress(text: string): void; approver: Approver | undefined },
  ): Promise<ToolResult>;
}

export const APPROVAL_FORM = {
  type: "object" as const,
  properties: { allow: { type: "boolean" as const, title: "Allow once" } },
  required: ["allow"],
};

export function isApproval(answer: unknown): boolean {
  const { action, content } = (answer ?? {}) as { action?: unknown; content?: { allow?: unknown } };
  return action === "accept" && content?.allow === true;
}

export interface Progress {
  method: "notifications/progress";
  params: { progressToken: string | number; progress: number; message: string };
}

/** Silent for a request that has no token. */
export function progressTo(
  progressToken: string | number | undefined,
  notify: (notification: Progress) => Promise<void>,
): (message: string) => void {
  let ticks = 0;
  return (message) => {
    if (progressToken === undefined) return;
    // A client that has gone needs no word of progress.
    notify({ method: "notifications/progress", params: { progressToken, progress: ++ticks, message } }).catch(() => {});
  };
}
