// The official SDK's client, connected to `ccdesk mcp`.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { assert, assertStringIncludes } from "@std/assert";
import { CCDESK, type Sandbox } from "./sandbox.ts";

export interface McpOptions {
  env?: Record<string, string>;
  /** Another build. */
  executable?: string;
  /** Plays the person who is asked through elicitation. Without it the client declares none. */
  approve?(message: string): boolean | Promise<boolean>;
}

export async function startMcp(sandbox: Sandbox, args: string[] = [], options: McpOptions = {}) {
  const { env, approve, executable = CCDESK } = options;
  const client = new Client({ name: "tests", version: "1" }, { capabilities: approve ? { elicitation: {} } : {} });
  if (approve) {
    client.setRequestHandler(ElicitRequestSchema, async ({ params }: { params: { message: string } }) => {
      return await approve(params.message) ? { action: "accept", content: { allow: true } } : { action: "decline" };
    });
  }
  const server = { command: executable, args: ["mcp", ...args], env: { ...sandbox.env, ...env }, cwd: sandbox.dir };
  const transport = new StdioClientTransport(server);
  sandbox.cleanUp.defer(() => client.close());
  await client.connect(transport);

  /** Whatever the outcome. */
  const call = async (name: string, input: Record<string, unknown> = {}) => {
    const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 120_000 });
    const blocks = result.content as { type: string; text: string; data: string }[];
    return {
      isError: result.isError === true,
      text: blocks.filter(({ type }) => type === "text").map(({ text }) => text).join("\n"),
      images: blocks.filter(({ type }) => type === "image").map(({ data }) => Uint8Array.fromBase64(data)),
    };
  };
  return {
    client,
    pid: transport.pid as number,
    call,
    /** A call that must succeed. Gives its text. */
    async ok(name: string, input?: Record<string, unknown>) {
      const { isError, text } = await call(name, input);
      assert(!isError, `${name}: ${text}`);
      return text;
    },
    /** A call that must fail with that code. Gives its text. */
    async fails(code: number, name: string, input?: Record<string, unknown>) {
      const { isError, text } = await call(name, input);
      assert(isError, `${name} succeeded: ${text}`);
      assertStringIncludes(text.slice(0, 40), `[${code}] `, text);
      return text;
    },
  };
}

export type Mcp = Awaited<ReturnType<typeof startMcp>>;
