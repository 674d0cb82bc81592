// Four agents make mixed calls while the desktop is broken under them, and after each fault all that must hold is checked.
// Usage: deno task soak [CALLS] [SEED] [wayland]
import { assert, assertEquals } from "@std/assert";
import { assertNothingHeld, keymapOf } from "../fixtures/keyboard.ts";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { descriptorCount, processesWith, residentMiB } from "../support/processes.ts";
import { becomes, eventually, type Sandbox } from "../support/sandbox.ts";
import { Agent, MARK, type Random } from "./agent.ts";
import { FAULTS, fillRuntimeFolder, X11_FAULTS } from "./faults.ts";

/** Each has a letter that is on no key, so that keycodes are borrowed. */
const ALPHABETS = ["abcdé", "fghiж", "jklmş", "nopqα"];
const CHUNK_CHARACTERS = 32;

function seeded(seed: number): Random {
  let state = seed >>> 0 || 1;
  return (below) => {
    state = Math.imul(state, 1664525) + 1013904223 >>> 0;
    return Math.floor(state / 2 ** 32 * below);
  };
}

/** What ccdesk said that it had done is there, and nothing else but the one chunk that a failed call may have let slip. */
async function checkForms(agents: Agent[]) {
  for (const agent of agents.filter(({ form }) => !form.process.hasEnded())) {
    await becomes(() => agent.typed.filter((word) => !agent.form.state().name.includes(word)), []);
    if (agent.email !== undefined && agents.every(({ failedTypings }) => failedTypings === 0)) {
      await becomes(() => agent.form.state().email, agent.email);
    }
  }
  let strays = 0;
  for (const typist of agents) {
    const elsewhere = agents.filter((other) => other !== typist).map(({ form }) =>
      form.state().name + form.state().email
    );
    const count = [...elsewhere.join("")].filter((letter) => typist.letters.includes(letter)).length;
    assert(
      count <= CHUNK_CHARACTERS * typist.failedTypings,
      `${count} of ${typist.name}'s letters are in other windows`,
    );
    strays += count;
  }
  return strays;
}

/** Every agent can work again, and its first call has mended whatever a killed one left. */
async function checkRecovery(desktop: Sandbox, agents: Agent[], keymap: string | undefined) {
  for (const agent of agents) {
    const window = `title:${agent.name}`;
    const clearing = ["Name", "Email"].map((ref) => ({ tool: "set_value", ref, text: "", window, timeout: 20 }));
    const { code, text } = await agent.call(...clearing, { tool: "press_key", key: "F9", window });
    assertEquals(code, 0, `${agent.name} did not recover: ${text}`);
    Object.assign(agent, { typed: [], failedTypings: 0, email: "" });
  }
  if (keymap !== undefined) {
    await assertNothingHeld(desktop);
    assert(await keymapOf(desktop) === keymap, "The keymap was left changed");
  }
  const servers = agents.map(({ server }) => server?.pid);
  await becomes(() => processesWith(`${MARK}=${desktop.dir}`).filter(({ pid }) => !servers.includes(pid)), []);
}

async function checkFiles(desktop: Sandbox) {
  assert(desktop.auditLog().every(({ outcome }) => outcome));
  const found = await desktop.witness(["find", desktop.env.CCDESK_RUNTIME_DIR, "-name", "*.json"]);
  for (const path of found.split("\n").filter(Boolean)) JSON.parse(Deno.readTextFileSync(path));
}

interface Plan {
  calls: number;
  seed: number;
  callsARound: number;
  /** On a private Wayland screen, whose servers are left alone. */
  wayland?: boolean;
  log(line: string): void;
}

async function faultsOnX11(desktop: Sandbox, log: Plan["log"]) {
  const runtime = desktop.env.CCDESK_RUNTIME_DIR;
  Deno.mkdirSync(runtime, { mode: 0o700 });
  if (
    Deno.uid() !== 0 ||
    (await desktop.exec(["mount", "-t", "tmpfs", "-o", "size=16m,mode=700", "soak", runtime])).code !== 0
  ) {
    log("The runtime folder is not filled up in this run: that takes a mount, and so root.");
    return X11_FAULTS;
  }
  desktop.cleanUp.defer(async () => void await desktop.exec(["umount", "--lazy", runtime]));
  return { ...X11_FAULTS, "the runtime folder is full": fillRuntimeFolder };
}

export async function soak({ calls, seed, callsARound, wayland, log }: Plan) {
  const size = "1700x600";
  await using desktop = await (wayland ? startScreen("--server", "wayland", "--size", size) : startDesktop({ size }));
  const faults = { ...FAULTS, ...!wayland && await faultsOnX11(desktop, log) };

  const random = seeded(seed);
  const agents = ALPHABETS.map((letters, index) =>
    new Agent(desktop, index, letters, seeded(seed + 7919 * (index + 1)))
  );
  for (const agent of agents) await agent.openForm();
  for (const agent of agents.slice(0, 3)) await agent.openServer();
  const keymap = wayland ? undefined : await keymapOf(desktop);
  const samples: { mib: number; descriptors: number }[] = [];
  const names: string[] = [];
  let strays = 0;
  for (let made = 0; made < calls; made += callsARound) {
    // Every fault comes once before any comes again.
    if (names.length === 0) names.push(...Object.keys(faults));
    const [name] = names.splice(random(names.length), 1);
    const stage = { desktop, agents, victim: agents[random(agents.length)] };
    const faultAt = 1 + random(callsARound / 2);
    let begun = 0;
    const working = Promise.all(agents.map(async (agent) => {
      while (begun++ < callsARound) await agent.work();
    }));
    const breaking = eventually(() => begun > faultAt, 300_000).then(() => faults[name](stage));
    try {
      const [undo] = await Promise.all([breaking, working]);
      strays += await checkForms(agents);
      await undo?.();
      await checkRecovery(desktop, agents, keymap);
    } catch (error) {
      throw new Error(`Seed ${seed}, after ${made} calls, when ${name} (${stage.victim.name})`, { cause: error });
    }
    const { pid } = agents[0].server!;
    samples.push({ mib: residentMiB(pid), descriptors: descriptorCount(pid) });
    log(
      `${made + callsARound} calls; ${name}; a server has ${samples.at(-1)!.mib.toFixed(0)} MiB, ${
        samples.at(-1)!.descriptors
      } descriptors`,
    );
  }
  await checkFiles(desktop);

  // A heap grows to its working size at first, so the last quarter is held against the second.
  const quarter = (index: number) =>
    samples.slice(Math.floor(index * samples.length / 4), Math.ceil((index + 1) * samples.length / 4));
  const most = (index: number, key: "mib" | "descriptors") => Math.max(...quarter(index).map((sample) => sample[key]));
  assert(most(3, "descriptors") <= most(1, "descriptors") + 8, "A server's descriptors keep growing");
  const codes = new Map<number, number>();
  for (const [code, count] of agents.flatMap((agent) => [...agent.codes])) {
    codes.set(code, (codes.get(code) ?? 0) + count);
  }
  return { codes: Object.fromEntries(codes), strays, earlyMiB: most(1, "mib"), lateMiB: most(3, "mib") };
}

if (import.meta.main) {
  const [calls = 10_000, seed = 1] = Deno.args.map(Number);
  const result = await soak({
    calls,
    seed,
    callsARound: Math.max(16, Math.min(200, Math.round(calls / 24))),
    wayland: Deno.args[2] === "wayland",
    log: console.log,
  });
  console.log(result);
  assert(result.lateMiB <= 1.25 * result.earlyMiB, "A server's memory keeps growing");
  assert(result.lateMiB < 150, "A server takes over 150 MiB");
}
