// How a call was understood, seen from outside: the audit log keeps its arguments, even when there is no desktop.
import type { Mcp } from "../support/mcp.ts";
import { Sandbox } from "../support/sandbox.ts";

function lastLogged(sandbox: Sandbox) {
  try {
    const { command, agent, screen, arguments: args } = sandbox.auditLog().at(-1);
    return { command, agent, screen, arguments: args };
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

export async function parsedLine(argv: string[], env?: Record<string, string>) {
  await using sandbox = new Sandbox();
  const { code, stdout, stderr } = await sandbox.run(argv, { env, limitMs: 30_000 });
  const json = stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
  const error = json?.error ? `${json.error.message}\n${json.error.hint}` : stderr;
  return { code, json: json !== undefined, error: code === 1 ? error.trim() : undefined, logged: lastLogged(sandbox) };
}

export async function parsedCall(sandbox: Sandbox, mcp: Mcp, tool: string, input: Record<string, unknown>) {
  const { isError, text } = await mcp.call(tool, input);
  const code = isError ? Number(text.match(/^\[(\d+)\]/)?.[1]) : 0;
  return { code, error: code === 1 ? text : undefined, logged: lastLogged(sandbox) };
}
