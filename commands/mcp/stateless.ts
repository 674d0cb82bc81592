// MCP from 2026-07-28. A server cannot put a question: it answers with one, and the client calls again with the answer.
// An action cannot be begun again, so its call waits here meanwhile.
import type { InputRequiredResult, ServerContext, Transport } from "@modelcontextprotocol/server";
import { usageError } from "../../backends/errors.ts";
import { Wakeup } from "../../backends/os/wait.ts";
import type { Approver } from "../../safety/types.ts";
import { APPROVAL_FORM, type Host, isApproval, progressTo, type ToolCall } from "./host.ts";
import { errorResult, type ToolResult } from "./results.ts";
import { inputRequired, Server, serveStdio } from "./sdk_2026.js";
import type { StdioTransport } from "./transport.ts";

type Request = ServerContext["mcpReq"];
type Answer = ToolResult | InputRequiredResult;

const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
/** Of calls whose client may yet come back for their result. */
const MOST_WAITING = 16;

class RunningCall {
  readonly #cancelled = new AbortController();
  #next = Promise.withResolvers<Answer>();
  #progress: (text: string) => void = () => {};
  #onAnswer: (answer: unknown) => void = () => {};

  constructor(host: Host, call: ToolCall, canAsk: boolean, private readonly waiting: Map<string, RunningCall>) {
    const progress = (text: string): void => this.#progress(text);
    host.callTool(call, { signal: this.#cancelled.signal, progress, approver: canAsk ? this.#ask : undefined })
      .then((result) => this.#next.resolve(result));
  }

  readonly #ask: Approver = async ({ text, limitMs }, signal) => {
    const [answered, requestState] = [new Wakeup(), crypto.randomUUID()];
    let isApproved = false;
    this.#onAnswer = (answer) => (isApproved = isApproval(answer), answered.notify());
    if (this.waiting.size >= MOST_WAITING) this.waiting.delete(this.waiting.keys().next().value!);
    this.waiting.set(requestState, this);
    const approval = inputRequired.elicit({ message: text, requestedSchema: APPROVAL_FORM });
    this.#next.resolve(inputRequired({ inputRequests: { approval }, requestState }));
    this.#next = Promise.withResolvers();
    this.#progress = () => {};
    return await answered.wait(limitMs, signal) && isApproved;
  };

  /** Its result, or its next question. */
  continueWith(request: Request): Promise<Answer> {
    const cancel = (): void => this.#cancelled.abort();
    request.signal.addEventListener("abort", cancel);
    if (request.signal.aborted) cancel();
    this.#progress = progressTo(request._meta?.progressToken, request.notify);
    this.#onAnswer(request.inputResponses?.approval);
    return this.#next.promise.finally(() => request.signal.removeEventListener("abort", cancel));
  }
}

function newServer(host: Host): Server {
  const server = new Server(host.info, host.options);
  const waiting = new Map<string, RunningCall>();
  server.setRequestHandler("tools/list", () => JSON.parse(JSON.stringify(host.listTools())));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq: request }) => {
    const state = request.requestState<string>();
    const told = (request.envelope as Record<string, { elicitation?: object }> | undefined)?.[CAPABILITIES_KEY];
    const canAsk = !!(told ?? server.getClientCapabilities())?.elicitation;
    const call = state === undefined ? new RunningCall(host, params, canAsk, waiting) : waiting.get(state);
    if (state !== undefined) waiting.delete(state);
    const unknown = usageError("No call is waiting for that answer", "Look at the screen, and call the tool afresh.");
    return call?.continueWith(request) ?? errorResult(unknown, { commands: String, flags: String });
  });
  return server;
}

export function serveStateless(host: Host, transport: StdioTransport): void {
  serveStdio(() => newServer(host), { transport: transport as Transport });
}
