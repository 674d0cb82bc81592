// Adding an MCP server to a client's config, and taking it out again.
import { DeskError, messageOf, usageError } from "../../backends/errors.ts";
import { commandLine, type Plan } from "../../backends/setup/plan.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { type Client, type ClientName, CLIENTS, type Place } from "./clients.ts";
import { JsonFile } from "./jsonc.ts";
import type { InstalledServer, Job } from "./receipt.ts";

export interface Server {
  client: ClientName;
  name: string;
  owner: string;
  command: string[];
}

type Entry = Record<string, unknown>;

async function openJson(path: string, plan: Plan): Promise<JsonFile> {
  return new JsonFile(path, await plan.read(path) ?? "");
}

async function readTomlEntry({ path, keys }: Place, name: string, plan: Plan): Promise<unknown> {
  const { parse } = await import("smol-toml");
  const text = await plan.read(path) ?? "";
  try {
    const inside = (table: unknown, key: string): unknown => new Map(Object.entries(table ?? {})).get(key);
    return [...keys, name].reduce(inside, parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    const cause = `${messageOf(error).split("\n")[0]} on line ${(error as { line?: number }).line}`;
    const hint = "Mend that line, then run this again.";
    throw usageError(`Cannot understand ${path}, so it was left alone: ${cause}`, hint);
  }
}

async function readEntry(place: Place, name: string, plan: Plan): Promise<Entry | undefined> {
  const entry = place.path.endsWith(".toml")
    ? await readTomlEntry(place, name, plan)
    : (await openJson(place.path, plan)).get([...place.keys, name]);
  return entry === undefined ? undefined : Object(entry);
}

function commandOf(entry: Entry): string[] {
  return [entry.command ?? entry.url ?? [], entry.args ?? []].flat().map(String);
}

function isAmong(command: string[], commands: string[][] = []): boolean {
  return commands.some((each) => JSON.stringify(each) === JSON.stringify(command));
}

/** Settings that a person added to an entry. A client's program would drop them with the old command. */
function addedSettings(entry: Entry): string[] {
  const isEmpty = (value: unknown): boolean => typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return Object.keys(entry).filter((key) => !["type", "command", "args"].includes(key) && !isEmpty(entry[key]));
}

function programOf({ title }: Client, name: string, job: Job): string {
  const path = findProgram(name);
  if (path) return path;
  const missing = `${title} is not installed: there is no program ${name} on PATH`;
  if (!job.dryRun) {
    throw new DeskError("unavailable", missing, {
      hint: "Install it, or choose another client with --client. --dry-run shows what would be done.",
    });
  }
  job.note(`${missing}.`);
  return name;
}

function refuseToReplace({ name }: Server, place: Place, why: string): never {
  const hint = "Choose another name with --name, or replace it with --overwrite.";
  throw usageError(`${place.path} already has a server named ${name}, ${why}`, hint);
}

export async function addServer(server: Server, job: Job): Promise<void> {
  const { name, command } = server;
  const { plan, receipt } = job;
  const client = CLIENTS[server.client];
  const place = await client.place(plan, job.signal);
  const present = await readEntry(place, name, plan);
  if (present && isAmong(commandOf(present), [command])) return;

  let record = receipt.servers.find((each) => {
    return each.name === name && each.place.path === place.path && String(each.place.keys) === String(place.keys);
  });
  const isOurs = present !== undefined && isAmong(commandOf(present), record?.commands);
  if (present && !isOurs && !job.overwrite) {
    refuseToReplace(server, place, `which ccdesk did not write: ${commandLine(commandOf(present))}`);
  }

  let foundDepth = place.keys.length + 1;
  if (client.program) {
    const added = addedSettings(present ?? {});
    if (added.length > 0 && !job.overwrite) refuseToReplace(server, place, `and its ${added.join(", ")} would be lost`);
    const program = programOf(client, client.program.name, job);
    const { add, remove } = client.program;
    plan.allOrNone(place.path, () => {
      if (present || record) plan.run([program, ...remove(name)], { mayFail: !present });
      plan.run([program, ...add(name, command)]);
    });
  } else {
    const file = await openJson(place.path, plan);
    const keys = [...place.keys, name];
    const entry = client.entry?.(command, place) ?? { command: command[0], args: command.slice(1) };
    const edited = isOurs
      ? Object.entries(entry).reduce((each, [field, value]) => each.set([...keys, field], value), file)
      : file.set(keys, entry);
    await plan.write(place.path, edited.text);
    const neighbour = receipt.servers.find((each) => each.place.path === place.path);
    foundDepth = neighbour?.foundDepth ?? Math.max(file.depth(place.keys), file.text === "" ? 0 : 1);
  }
  if (!record) {
    receipt.servers.push(
      record = { client: server.client, name, owner: server.owner, place, commands: [], foundDepth },
    );
  }
  if (!isAmong(command, record.commands)) record.commands.push(command);
}

async function removeFromFile({ name, place, foundDepth }: InstalledServer, plan: Plan): Promise<void> {
  let file = (await openJson(place.path, plan)).remove([...place.keys, name]);
  for (let keys = place.keys; keys.length >= foundDepth && file.isEmpty(keys); keys = keys.slice(0, -1)) {
    if (keys.length > 0) file = file.remove(keys);
    else if (file.text.trim() === "{}") return plan.remove(place.path);
    else break;
  }
  await plan.write(place.path, file.text);
}

function changeTo(entry: Entry, { client, commands, place }: InstalledServer): string | undefined {
  if (!isAmong(commandOf(entry), commands)) return "its command has been changed";
  const written = CLIENTS[client].entry?.([], place) ?? {};
  const added = addedSettings(entry).filter((key) => !Object.hasOwn(written, key));
  return added.length > 0 ? `its ${added.join(", ")} would be lost` : undefined;
}

/** False when the entry has since been changed, and so stays. */
export async function removeServer(record: InstalledServer, job: Job): Promise<boolean> {
  const { name, place } = record;
  const client = CLIENTS[record.client];
  const present = await readEntry(place, name, job.plan);
  job.receipt.servers = job.receipt.servers.filter((each) => each !== record);
  const change = present && changeTo(present, record);
  if (change) {
    job.note(`Left the server ${name} in ${place.path} alone: ${change}.`);
    return false;
  }
  // The client's program would act on another file if, say, CLAUDE_CONFIG_DIR has changed since.
  const isInUse = client.program && (await client.place(job.plan, job.signal)).path === place.path;
  const program = client.program && isInUse && findProgram(client.program.name);
  if (client.program && program) job.plan.run([program, ...client.program.remove(name)], { mayFail: !present });
  else if (present && !place.path.endsWith(".toml")) await removeFromFile(record, job.plan);
  else if (present) {
    job.note(`Cannot have ${client.title} do it: remove [mcp_servers.${name}] from ${place.path} by hand.`);
  }
  return true;
}
