import { dirname } from "@std/path/posix";
import { sha256 } from "../../backends/digest.ts";
import type { ClientName } from "./clients.ts";
import { isAsWritten, type Job } from "./receipt.ts";

/** Puts a file in place for a client, unless one that someone else wrote or edited is there. */
export async function placeFile(path: string, text: string, client: ClientName, job: Job): Promise<void> {
  let file = job.receipt.files.find((each) => each.path === path);
  const present = await job.plan.read(path);
  if (present === text && !file) return;
  if (present !== undefined && present !== text && !job.overwrite && !await isAsWritten(file, present)) {
    return job.note(`Left ${path} alone: it is not as ccdesk wrote it. --overwrite replaces it.`);
  }
  if (!file) job.receipt.files.push(file = { path, checksums: [], clients: [] });
  file.checksums = [...new Set([...file.checksums, await sha256(text)])];
  file.clients = [...new Set([...file.clients, client])];
  await job.plan.write(path, text);
}

/** Removes the files that no registered client reads any more. */
export async function removeUnusedFiles({ plan, receipt, note }: Job): Promise<void> {
  const inUse = new Set(receipt.servers.map(({ client }) => client));
  for (const file of receipt.files) {
    file.clients = file.clients.filter((client) => inUse.has(client));
    if (file.clients.length > 0) continue;
    const present = await plan.read(file.path);
    if (present !== undefined && !await isAsWritten(file, present)) {
      note(`Left ${file.path} alone: it has been edited.`);
      continue;
    }
    plan.remove(file.path);
    plan.removeFolderIfEmpty(dirname(file.path));
  }
  receipt.files = receipt.files.filter(({ clients }) => clients.length > 0);
}
