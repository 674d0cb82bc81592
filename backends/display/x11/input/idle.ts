// Fake input resets the server's usual idle counter, but each device also has one of its own.
import { DeskError } from "../../../errors.ts";
import type { Idle } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { Body, type Packet, padded, query, unlessRefused } from "../wire.ts";
import { listDevices } from "./devices.ts";

const PURPOSE = "Noticing a person's input";

export function decodeCounters(reply: Packet): Map<string, number> {
  const counters = new Map<string, number>();
  for (let at = 32, left = reply.u32(8); left > 0; left--) {
    const nameLength = reply.u16(at + 12);
    counters.set(reply.latin1(at + 14, nameLength), reply.u32(at));
    at += padded(14 + nameLength);
  }
  return counters;
}

export function createIdle(x11: Connection): Idle {
  return {
    async personIdleMs(signal) {
      const { opcode } = await x11.requireExtension("SYNC", PURPOSE, signal);
      const [devices, counters] = await Promise.all([
        listDevices(x11, PURPOSE, signal),
        x11.ask(query("ListSystemCounters", opcode, 1, new Body(), decodeCounters), signal),
      ]);
      if (![...counters.keys()].some((name) => name.startsWith("DEVICEIDLETIME"))) {
        throw new DeskError("unavailable", `${PURPOSE} needs idle times by device, which this X server does not keep`, {
          hint: "Use X.Org 1.13 or later, or turn yielding off with --yield-ms 0.",
        });
      }
      const idleMs = async (counter: number): Promise<number> => {
        const decode = (reply: Packet): number => reply.i32(8) * 2 ** 32 + reply.u32(12);
        const idleMs = x11.ask(query("QueryCounter", opcode, 5, new Body().u32(counter), decode), signal);
        // The device may have been unplugged since it was listed.
        return await unlessRefused(idleMs) ?? Number.MAX_SAFE_INTEGER;
      };
      const times = devices.filter(({ kind, isXtest }) => !isXtest && !kind.startsWith("master"))
        .flatMap(({ id }) => counters.get(`DEVICEIDLETIME ${id}`) ?? []).map(idleMs);
      return Math.min(Number.MAX_SAFE_INTEGER, ...await Promise.all(times));
    },
  };
}
