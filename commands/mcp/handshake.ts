// MCP up to 2025-11-25, where a client begins with `initialize` and a server may put questions to it.
import type { Approver } from "../../safety/types.ts";
import { APPROVAL_FORM, type Host, isApproval, progressTo } from "./host.ts";
import { CallToolRequestSchema, ListToolsRequestSchema, Server } from "./sdk.js";
import type { StdioTransport } from "./transport.ts";

export async function serveWithHandshake(host: Host, transport: StdioTransport): Promise<void> {
  const server = new Server(host.info, host.options);
  const approver: Approver = async ({ text, limitMs }, signal) => {
    const request = { message: text, requestedSchema: APPROVAL_FORM };
    return isApproval(await server.elicitInput(request, { timeout: limitMs, signal }).catch(() => undefined));
  };
  server.setRequestHandler(ListToolsRequestSchema, host.listTools);
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) =>
    host.callTool(params, {
      signal,
      progress: progressTo(params._meta?.progressToken, sendNotification),
      approver: server.getClientCapabilities()?.elicitation && approver,
    }));
  await server.connect(transport);
}
