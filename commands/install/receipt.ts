// What `install` wrote, so that `uninstall` removes that and nothing else.
import * as z from "zod/mini";
import { sha256 } from "../../backends/digest.ts";
import { folderPath } from "../../backends/os/paths.ts";
import { type Plan, readRecord } from "../../backends/setup/plan.ts";
import { CLIENT_NAMES } from "./clients.ts";

const [TEXTS, CLIENT] = [z.array(z.string()), z.enum(CLIENT_NAMES)];
const SERVER = z.object({
  client: CLIENT,
  name: z.string(),
  /** The ccdesk entry that it came with: its own name, but for Firefox's server. */
  owner: z.string(),
  place: z.object({ path: z.string(), keys: TEXTS }),
  /** Each command that was written under this name. An entry with another is no longer ccdesk's. */
  commands: z.array(TEXTS),
  /** How many of the objects around the entry were there before, the root included. The rest go when they are empty. */
  foundDepth: z.number(),
});
const FILE = z.object({
  path: z.string(),
  /** Of each content that was written there. */
  checksums: TEXTS,
  /** The clients that read it. It goes with the last one's last server. */
  clients: z.array(CLIENT),
});
const RECEIPT = z.object({ version: z.literal(1), servers: z.array(SERVER), files: z.array(FILE) });

export type InstalledServer = z.infer<typeof SERVER>;
export type InstalledFile = z.infer<typeof FILE>;
export type Receipt = z.infer<typeof RECEIPT>;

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
  return await readRecord(receiptPath(), RECEIPT) ?? { version: 1, servers: [], files: [] };
}

export function receiptText(receipt: Receipt): string {
  return `${JSON.stringify(receipt, null, 2)}\n`;
}

export async function isAsWritten(file: InstalledFile | undefined, text: string): Promise<boolean> {
  return file?.checksums.includes(await sha256(text)) ?? false;
}
