// The XInput 2 master pointer and keyboard of an agent. The server keeps devices after their maker has gone, so an agent
// also owns a selection of the same name, which the server does take away.
import { DeskError } from "../../../errors.ts";
import { takeLock } from "../../../os/locks.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Connection } from "../connection.ts";
import { listDevices } from "../input/devices.ts";
import { getSelectionOwner, NO_FOCUS, setInputFocus } from "../requests.ts";
import { Body, padded, type Request, request, XError } from "../wire.ts";

const PURPOSE = "An agent's own pointer";
const LOCK_WAIT_MS = 10_000;
const [ADD_MASTER, REMOVE_MASTER] = [1, 2];
const FLOAT_SLAVES = 2;
/** The server adds the last word. */
const POINTER_NAME = /^ccdesk ([\w-]+) pointer$/;

interface Master {
  agent: string;
  pointer: number;
}

async function listMasters(x11: Connection, signal: AbortSignal): Promise<Master[]> {
  return (await listDevices(x11, PURPOSE, signal)).flatMap(({ id, kind, name }) => {
    const agent = kind === "master pointer" ? name.match(POINTER_NAME)?.[1] : undefined;
    return agent ? [{ agent, pointer: id }] : [];
  });
}

async function selectionOf(x11: Connection, agent: string, signal: AbortSignal): Promise<number> {
  const name = `_CCDESK_AGENT_${agent}`;
  return (await x11.atoms([name], signal))[name];
}

async function isAlive(x11: Connection, agent: string, signal: AbortSignal): Promise<boolean> {
  return await x11.ask(getSelectionOwner(await selectionOf(x11, agent, signal)), signal) !== 0;
}

async function xinput(x11: Connection, name: string, minor: number, body: Body, signal: AbortSignal): Promise<Request> {
  return request(name, (await x11.requireExtension("XInputExtension", PURPOSE, signal)).opcode, minor, body);
}

async function changeHierarchy(x11: Connection, type: number, change: Body, signal: AbortSignal): Promise<void> {
  const body = new Body().u32(1).u16(type, 1 + padded(change.octets.length) / 4).bytes(change.octets);
  await x11.run([await xinput(x11, "XIChangeHierarchy", 43, body, signal)], signal);
}

function remove(x11: Connection, pointer: number, signal: AbortSignal): Promise<void> {
  return changeHierarchy(x11, REMOVE_MASTER, new Body().u16(pointer).u8(FLOAT_SLAVES, 0).u16(0, 0), signal);
}

/** Ids are used again at once, so nobody else may add or remove devices between a look and a change. */
async function lockDevices(stateDir: string, signal: AbortSignal): Promise<Disposable> {
  const lock = await takeLock(`${stateDir}/devices`, LOCK_WAIT_MS, signal);
  if (lock) return lock;
  throw new DeskError("timeout", "Another ccdesk process is stuck while changing the pointers", { hint: "Try again." });
}

export interface Agents {
  live: string[];
  /** Those whose devices had been left behind. */
  removed: string[];
}

async function sweep(x11: Connection, signal: AbortSignal): Promise<Agents> {
  const agents: Agents = { live: [], removed: [] };
  for (const { agent, pointer } of await listMasters(x11, signal)) {
    const isLive = await isAlive(x11, agent, signal);
    if (!isLive) await remove(x11, pointer, signal);
    agents[isLive ? "live" : "removed"].push(agent);
  }
  return agents;
}

export async function removeDeadMasters(x11: Connection, stateDir: string, signal: AbortSignal): Promise<Agents> {
  using _lock = await lockDevices(stateDir, signal);
  return await sweep(x11, signal);
}

/**
 * Makes the devices, and makes them this connection's: from then on its fake input, and its questions about the pointer,
 * the focus, grabs and held keys, are all about them. Disposal removes them.
 */
export async function claimMasters(
  x11: Connection,
  stateDir: string,
  agent: string,
  signal: AbortSignal,
): Promise<AsyncDisposable> {
  await using stack = new AsyncDisposableStack();
  using _lock = await lockDevices(stateDir, signal);
  await sweep(x11, signal);
  if (await isAlive(x11, agent, signal)) {
    throw new DeskError("usage", `An agent named ${agent} already has its own pointer on this desktop`, {
      hint: "Give this one another name with --agent.",
    });
  }
  const owning = new Body().u32(x11.hiddenWindow(), await selectionOf(x11, agent, signal), 0);
  await x11.run([request("SetSelectionOwner", 22, 0, owning)], signal);
  const name = new TextEncoder().encode(`ccdesk ${agent}`);
  // Not cut short from here on: the devices would be there with nobody to remove them.
  try {
    await changeHierarchy(x11, ADD_MASTER, new Body().u16(name.length).u8(1, 1).bytes(name), NEVER_ABORTED);
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    throw new DeskError("unavailable", `The X display ${x11.name} gives out no more pointers`, {
      hint: "End another agent, or leave out --own-pointer.",
      cause: error,
    });
  }
  const ownPointer = async (): Promise<number | undefined> =>
    (await listMasters(x11, NEVER_ABORTED)).find((each) => each.agent === agent)?.pointer;
  stack.defer(async () => {
    // Looked up again: the person may have removed them, and the id may be another's by now.
    const pointer = x11.closed ? undefined : await ownPointer();
    if (pointer === undefined) return;
    // The server would not tell the app that the focus has gone.
    x11.send(setInputFocus(NO_FOCUS, NO_FOCUS));
    await remove(x11, pointer, NEVER_ABORTED);
  });
  const choice = new Body().u32(0).u16(await ownPointer() ?? 0, 0);
  await x11.run([await xinput(x11, "XISetClientPointer", 44, choice, NEVER_ABORTED)], NEVER_ABORTED);
  // A new keyboard types into whatever its pointer is over.
  await x11.run([setInputFocus(NO_FOCUS, NO_FOCUS)], NEVER_ABORTED);
  return stack.move();
}
