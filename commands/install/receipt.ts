// What `install` wrote, so that `uninstall` removes that and nothing else.
import { folderPath } from "../../backends/os/paths.ts";
import { type Plan, readRecord, sha256 } from "../../backends/setup/plan.ts";
import type { ClientName, Place } from "./clients.ts";

export interface InstalledServer {
  client: ClientName;
  name: string;
  /** The ccdesk entry that it came with: its own name, but for Firefox's server. */
  owner: string;
  place: Place;
  /** Each command that was written under this name. An entry with another is no longer ccdesk's. */
  commands: string[][];
  /** How many of the objects around the entry were there before, the root included. The rest go when they are empty. */
  foundDepth: number;
}

export interface InstalledFile {
  path: string;
  /** Of each content that was written there. */
  checksums: string[];
  /** The clients that read it. It goes with the last one's last server. */
  clients: ClientName[];
}

export interface Receipt {
  version: 1;
  servers: InstalledServer[];
  files: InstalledFile[];
}

/** What each part of an install or an uninstall works on. It changes `receipt` to match what it plans. */
export interface Job {
  plan: Plan;
  receipt: Receipt;
  signal: AbortSignal;
  dryRun: boolean;
  /** Whether to replace what ccdesk did not write. */
  overwrite: boolean;
  note(text: string): void;
}

export function receiptPath(): string {
  return `${folderPath("data")}/installed.json`;
}

export async function readReceipt(): Promise<Receipt> {
  return await readRecord<Receipt>(receiptPath()) ?? { version: 1, servers: [], files: [] };
}

export function receiptText(receipt: Receipt): string {
  return `${JSON.stringify(receipt, null, 2)}\n`;
}

export async function isAsWritten(file: InstalledFile | undefined, text: string): Promise<boolean> {
  return file?.checksums.includes(await sha256(text)) ?? false;
}
