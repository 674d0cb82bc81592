// What the soak does to the desktop. Each fault gives back how to undo it.
import type { Desktop } from "../support/desktop.ts";
import { eventually, kill } from "../support/sandbox.ts";
import type { Agent } from "./agent.ts";

export interface Stage {
  desktop: Desktop;
  agents: Agent[];
  /** The agent whose app or ccdesk is hit. */
  victim: Agent;
}

type Fault = (stage: Stage) => Promise<(() => Promise<unknown>) | void>;

/** Longer than an app or a bus is waited for. */
const FROZEN_MS = 2500;

async function freeze(signal: (name: Deno.Signal) => void) {
  signal("SIGSTOP");
  await new Promise((resolve) => setTimeout(resolve, FROZEN_MS));
  signal("SIGCONT");
}

const freezeGroup = ({ pid }: { pid: number }) => freeze((signal) => kill(-pid, signal));

async function reopenForms(agents: Agent[]) {
  for (const agent of agents) await agent.form.process.stop();
  for (const agent of agents) await agent.openForm();
}

async function restartBuses(desktop: Desktop) {
  for (const bus of desktop.buses) await bus.stop();
  await desktop.startBuses();
}

export const FAULTS: Record<string, Fault> = {
  "nothing": () => Promise.resolve(),
  "an app is frozen": ({ victim }) => freezeGroup(victim.form.process),
  "an app is killed": ({ victim }) => {
    kill(victim.form.process.pid);
    return Promise.resolve(() => reopenForms([victim]));
  },
  "ccdesk is frozen": ({ victim }) => freeze((signal) => victim.signal(signal)),
  // The first server is spared, so that its memory can be followed through the whole run.
  "ccdesk is killed": ({ agents, victim: chosen }) => {
    const victim = chosen.index === 0 ? agents[1] : chosen;
    victim.mayBeKilled = true;
    victim.signal("SIGKILL");
    return Promise.resolve(async () => {
      victim.mayBeKilled = false;
      if (victim.server) await victim.openServer();
    });
  },
};

/** For a desktop whose servers the soak has started itself. */
export const X11_FAULTS: Record<string, Fault> = {
  "the window manager is frozen": ({ desktop }) => freezeGroup(desktop.windowManager!),
  "the accessibility bus is frozen": ({ desktop }) => freezeGroup(desktop.buses[1]),
  "the X server is frozen": ({ desktop }) => freezeGroup(desktop.server),
  "the window manager is killed": ({ desktop }) => {
    kill(desktop.windowManager!.pid);
    return Promise.resolve(() => desktop.startWindowManager("openbox"));
  },
  "the accessibility bus is killed": ({ desktop, agents }) => {
    kill(-desktop.buses[1].pid);
    return Promise.resolve(() => restartBuses(desktop).then(() => reopenForms(agents)));
  },
  "the X server is killed": ({ desktop, agents }) => {
    kill(desktop.server.pid);
    return Promise.resolve(async () => {
      await desktop.server.stop();
      await desktop.startServer({ size: "1700x600", display: desktop.env.DISPLAY });
      await desktop.startWindowManager("openbox");
      await restartBuses(desktop);
      await reopenForms(agents);
    });
  },
};

/** It needs a file system of its own for the runtime folder, and so root. */
export async function fillRuntimeFolder({ desktop }: Stage) {
  const filler = `${desktop.env.CCDESK_RUNTIME_DIR}/filler`;
  await desktop.exec(["sh", "-c", 'cat /dev/zero >"$0"', filler]);
  return () => eventually(() => Deno.remove(filler).then(() => true));
}
