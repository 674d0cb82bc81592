import type { Connection } from "../connection.ts";
import { Body, type Packet, padded, query } from "../wire.ts";

const KINDS = ["master pointer", "master keyboard", "pointer", "keyboard", "floating"] as const;

export interface Device {
  id: number;
  name: string;
  kind: typeof KINDS[number];
  /** The master that it is attached to. */
  master: number;
  /** The server's own device for fake input. */
  isXtest: boolean;
}

export function decodeDevices(reply: Packet): Device[] {
  let at = 32;
  return Array.from({ length: reply.u16(8) }, () => {
    const [id, kind, master, classCount, nameLength] = reply.list(at, 5, 2, (field) => reply.u16(field));
    const name = reply.latin1(at + 12, nameLength);
    at += 12 + padded(nameLength);
    for (let index = 0; index < classCount; index++) at += 4 * reply.u16(at + 2);
    return { id, name, kind: KINDS[kind - 1], master, isXtest: / XTEST (keyboard|pointer)$/.test(name) };
  });
}

/** As they are now: keyboards and mice come and go. */
export async function listDevices(x11: Connection, purpose: string, signal: AbortSignal): Promise<Device[]> {
  const { opcode } = await x11.requireExtension("XInputExtension", purpose, signal);
  return await x11.ask(query("XIQueryDevice", opcode, 48, new Body().u16(0, 0), decodeDevices), signal);
}
