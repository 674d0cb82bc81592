// The part of the SDK that speaks MCP 2026-07-28. Bundled by itself, like sdk.js.
export { inputRequired, Server } from "@modelcontextprotocol/server";
export { serveStdio } from "@modelcontextprotocol/server/stdio";
