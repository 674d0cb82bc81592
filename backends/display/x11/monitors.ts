import type { Box, Monitors } from "../../types.ts";
import type { Connection } from "./connection.ts";
import { getAtomName, getGeometry, readBox } from "./requests.ts";
import { Body, type Packet, query } from "./wire.ts";

interface RandrMonitor {
  nameAtom: number;
  box: Box;
}

export function decodeMonitors(reply: Packet): RandrMonitor[] {
  const monitors: RandrMonitor[] = [];
  for (let left = reply.u32(12), at = 32; left > 0; left--, at += 24 + 4 * reply.u16(at + 6)) {
    monitors.push({ nameAtom: reply.u32(at), box: readBox(reply, at + 8) });
  }
  return monitors;
}

async function readMonitors(x11: Connection, signal: AbortSignal): Promise<RandrMonitor[]> {
  const randr = await x11.extension("RANDR", signal);
  if (!randr) return [];
  const hasMonitors = query("RRQueryVersion", randr.opcode, 0, new Body().u32(1, 5), (reply) => {
    return reply.u32(8) > 1 || reply.u32(12) >= 5;
  });
  if (!await x11.ask(hasMonitors, signal)) return [];
  return await x11.ask(query("RRGetMonitors", randr.opcode, 42, new Body().u32(x11.root, 1), decodeMonitors), signal);
}

export function createMonitors(x11: Connection): Monitors {
  return {
    async list(signal) {
      const monitors = await Promise.all((await readMonitors(x11, signal)).map(async ({ nameAtom, box }) => {
        return { name: await x11.ask(getAtomName(nameAtom), signal), ...box, scale: 1 };
      }));
      if (monitors.length > 0) return monitors;
      const { width, height } = await x11.ask(getGeometry(x11.root), signal);
      return [{ name: "screen", x: 0, y: 0, width, height, scale: 1 }];
    },
  };
}
