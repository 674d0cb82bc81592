import type { Context } from "../../kit/define.ts";

/** MCP clients cut longer results, so a listing stops here and says how to go on. The rest is for its notes. */
const MCP_BYTES = 8400;

/** How many of the first lines the caller can take: all for a script, and at least one. */
export function linesThatFit(lines: string[], { caller }: Context): number {
  if (caller.via !== "mcp") return lines.length;
  const encoder = new TextEncoder();
  let bytes = 0;
  const firstOver = lines.findIndex((line) => (bytes += encoder.encode(line).length + 1) > MCP_BYTES);
  return firstOver < 0 ? lines.length : Math.max(1, firstOver);
}
