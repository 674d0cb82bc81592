// The peers that come from npm. Only the benchmarks install them.
import { assert } from "@std/assert";
import { linesOf } from "../../../backends/os/lines.ts";
import { installFromNpm } from "../../support/npm.ts";
import { ROOT } from "../../support/sandbox.ts";

export const PEERS = `${ROOT}/.tools/peer`;
const PACKAGES = ["computer-use-mcp@1.8.0", "@trycua/cua-driver@0.34", "@crowecawcaw/xa11y@0.15"];
const NO_TELEMETRY = { DO_NOT_TRACK: "1", CUA_TELEMETRY: "0", CUA_DRIVER_RS_TELEMETRY_ENABLED: "false" };

export function installPeers() {
  return installFromNpm("peer", PACKAGES);
}

/** A program that stays up and answers a line with a line. */
export function converse([program, ...args]: string[], env: Record<string, string>) {
  const child = new Deno.Command(program, {
    args,
    env: { ...env, ...NO_TELEMETRY },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const writer = child.stdin.getWriter();
  const lines = linesOf(child.stdout, Infinity);
  return {
    async ask(question: unknown) {
      await writer.write(new TextEncoder().encode(`${JSON.stringify(question)}\n`));
      const { value } = await lines.next();
      const answer = JSON.parse(value ?? assert(false, `${program} ended`));
      assert(!answer.error, JSON.stringify(answer.error));
      return answer.result;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
    },
  };
}
