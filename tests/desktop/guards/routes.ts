import { assertEquals } from "@std/assert";
import { flagName } from "../../../commands/kit/flags.ts";
import { findStepCommand } from "../../../commands/kit/lookup.ts";
import { readToolArguments } from "../../../commands/kit/validate.ts";
import { registry } from "../../../commands/registry.ts";
import type { Form } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, type Sandbox } from "../../support/sandbox.ts";

export type Step = { tool: string } & Record<string, unknown>;

async function wordsOf({ tool, ...given }: Step) {
  const command = await findStepCommand(tool, registry);
  readToolArguments(command, given, "cli");
  const cliName = (key: string) =>
    Object.entries(command.tool!.rename ?? {}).find(([, name]) => name === key)?.[0] ?? key;
  return [
    ...command.name.split(" "),
    ...Object.entries(given).map(([key, value]) => `${flagName(cliName(key))}=${value}`),
  ];
}

/** Every way that a step can reach the gate. Each gives the exit code. `flags` are global options. */
export async function routesOf(sandbox: Sandbox, flags: string[] = []) {
  const mcp = await startMcp(sandbox, ["--tools", "all", "--yield-ms", "0", ...flags]);
  const overMcp = async ({ tool, ...input }: Step) => {
    const { isError, text } = await mcp.call(tool, input);
    return isError ? Number(text.match(/^\[(\d+)\]/)![1]) : 0;
  };
  const fromShell = (caller: string[]) => ({
    cli: async (step: Step) => (await sandbox.run([...caller, ...flags, ...await wordsOf(step)])).code,
    batch: async (step: Step) =>
      (await sandbox.run([...caller, ...flags, "batch", "-"], { stdin: JSON.stringify(step) })).code,
  });
  const saved = (step: Step) => (sandbox.write("config/flows/route.yaml", JSON.stringify([step])), "route");
  const scriptsFlow = async (step: Step) => (await sandbox.run([...flags, "flow", "run", saved(step)])).code;
  const [script, agent] = [fromShell([]), fromShell(["--agent", "ann", "--yield-ms", "0"])];
  const agents = {
    "agent's command": agent.cli,
    "agent's batch": agent.batch,
    "tool": overMcp,
    "batch tool": (step: Step) => overMcp({ tool: "batch", steps: [step] }),
    "flow tool": (step: Step) => overMcp({ tool: "run_flow", name: saved(step) }),
  };
  const scripts = { "script's command": script.cli, "script's batch": script.batch, "script's flow": scriptsFlow };
  return { mcp, agents, all: { ...scripts, ...agents } };
}

export async function assertCodes(
  routes: Record<string, (step: Step) => Promise<number>>,
  code: number,
  steps: Step[],
) {
  for (const [route, send] of Object.entries(routes)) {
    for (const step of steps) assertEquals([route, step, await send(step)], [route, step, code]);
  }
}

/** Sends a key past ccdesk and waits for it, so that anything sent before it has arrived too. */
export async function assertUntouched(sandbox: Sandbox, form: Form) {
  await sandbox.witness(["xdotool", "windowactivate", "--sync", form.state().id, "key", "F9"]);
  await becomes(() => form.state().keys.at(-1), "F9");
  const { keys, clicks, pressed, name, email, password, terms } = form.state();
  assertEquals([keys.filter((key: string) => key !== "F9"), clicks, pressed, name + email + password, terms], [
    [],
    [],
    [],
    "",
    false,
  ]);
}

/** One step for each way of putting something into the form. */
export function inputsTo(form: Form): Step[] {
  const [x, y] = form.middleOf("Submit");
  return [
    { tool: "click", x, y },
    { tool: "type_text", text: "a" },
    { tool: "set_value", ref: "Name", text: "a" },
    { tool: "click_element", ref: "Submit" },
  ];
}
