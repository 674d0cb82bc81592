// A new Firefox profile with some sites' cookies and storage. Only what is named here goes in, so saved passwords, the
// sync identity, device permissions and history stay out, whatever files a later Firefox keeps them in.
import { resolve } from "@std/path/posix";
import { DatabaseSync } from "node:sqlite";
import { DeskError } from "../errors.ts";
import { decodeText, exists, listFolder, removeIfThere } from "../os/files.ts";
import { absolutePath, makeFolder } from "../os/paths.ts";
import { sessionCookies } from "./firefox_session.ts";
import { belongsToSites } from "./sites.ts";
import { snapshot } from "./snapshot.ts";

const DAY_MS = 86_400_000;
/** From this version of the cookie database on, an expiry is in milliseconds. */
const EXPIRY_IN_MS = 16;

const PREFERENCES = {
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "identity.fxaccounts.enabled": false,
  "signon.rememberSignons": false,
};

/** The profiles that a profiles.ini marks as a default: one for each installation, or else the old single one. */
function defaultsIn(root: string): string[] {
  const ini = `${root}/profiles.ini`;
  if (!exists(ini)) return [];
  const sections = decodeText(Deno.readFileSync(ini), ini).split(/^\s*\[/m);
  const valueOf = (section: string, key: string): string | undefined =>
    section.match(new RegExp(`^${key}=(.*?)\\s*$`, "im"))?.[1];
  const installs = sections.filter((each) => /^install/i.test(each)).flatMap((each) => valueOf(each, "Default") ?? []);
  const profiles = sections.filter((each) => /^profile/i.test(each));
  const marked = profiles.filter((each) => valueOf(each, "Default") === "1");
  const paths = installs.length > 0
    ? installs
    : (marked.length > 0 ? marked : profiles).flatMap((each) => valueOf(each, "Path") ?? []);
  return paths.map((path) => resolve(absolutePath(root), path));
}

/** Of the default profiles under those folders, the one that was used last. */
export function findProfile(roots: string[]): string {
  const usedAt = (profile: string): number => Deno.statSync(`${profile}/prefs.js`).mtime?.getTime() ?? 0;
  const [profile] = roots.flatMap(defaultsIn).filter((each) => exists(`${each}/prefs.js`)).sort((a, b) =>
    usedAt(b) - usedAt(a)
  );
  if (profile) return profile;
  throw new DeskError("not_found", `There is no Firefox profile in ${roots.join(" or ")}`, {
    hint: "Sign in once with Firefox on your own screen.",
  });
}

type Row = Record<string, string | number | bigint | Uint8Array | null>;

/** Into a new file, since rows that are deleted from a database stay readable in it. */
function copyDatabase(
  name: string,
  from: string,
  to: string,
  choose: (table: string, rows: Row[], version: number) => Row[],
): void {
  if (!exists(`${from}/${name}`)) return;
  const scratch = `${to}/whole`;
  using stack = new DisposableStack();
  stack.defer(() => removeIfThere(scratch));
  // Firefox keeps its databases locked, so the files are copied and not the open database.
  snapshot(from, [name, `${name}-wal`, `${name}-journal`], scratch);
  const [whole, part] = [scratch, to].map((folder) => {
    return stack.adopt(
      new DatabaseSync(`${folder}/${name}`, { enableForeignKeyConstraints: false }),
      (database) => database.close(),
    );
  });
  const version = Number(whole.prepare("PRAGMA user_version").get()?.user_version);
  part.exec(`PRAGMA user_version = ${version}; BEGIN`);
  const schema = whole.prepare(
    "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'sqlite_%'",
  );
  for (const { type, name: table, sql } of schema.all()) {
    part.exec(String(sql));
    if (type !== "table") continue;
    const select = whole.prepare(`SELECT * FROM "${table}"`);
    select.setReadBigInts(true);
    for (const row of choose(String(table), select.all(), version)) {
      const columns = Object.keys(row);
      const insert = `INSERT OR REPLACE INTO "${table}" (${columns.map((each) => `"${each}"`)}) VALUES (${
        columns.map(() => "?")
      })`;
      part.prepare(insert).run(...Object.values(row));
    }
  }
  part.exec("COMMIT");
}

function sessionRows(profile: string, version: number): Row[] {
  const expiryMs = Date.now() + DAY_MS;
  return sessionCookies(profile).map((
    { host, name = "", value = "", path = "/", secure, httponly, sameSite = 0, schemeMap = 0 },
  ) => ({
    ...{ originAttributes: "", host, name, value, path, sameSite, schemeMap },
    isSecure: Number(secure === true),
    isHttpOnly: Number(httponly === true),
    expiry: version >= EXPIRY_IN_MS ? expiryMs : Math.round(expiryMs / 1000),
    lastAccessed: Date.now() * 1000,
    creationTime: Date.now() * 1000,
  }));
}

export function copyProfile(from: string, to: string, sites: string[]): void {
  makeFolder(to);
  copyDatabase("cookies.sqlite", from, to, (table, rows, version) => {
    const cookies = table === "moz_cookies" ? [...rows, ...sessionRows(from, version)] : [];
    return cookies.filter(({ host, originAttributes }) =>
      belongsToSites(String(host), String(originAttributes), sites)
    );
  });
  // Without this file Firefox takes the storage for an old version's. It lists every origin, and is told to count anew.
  copyDatabase("storage.sqlite", from, to, (table, rows) => {
    return table === "cache" ? rows.map((row) => ({ ...row, valid: 0 })) : table === "database" ? rows : [];
  });
  for (const origin of listFolder(`${from}/storage/default`)) {
    const [, host, attributes = ""] = origin.match(/^https?\+\+\+([^+^]+)(?:\+\d+)?(\^.*)?$/) ?? [];
    if (host && belongsToSites(host, attributes, sites)) snapshot(from, [`storage/default/${origin}`], to);
  }
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  Deno.writeTextFileSync(`${to}/user.js`, lines.join(""), { mode: 0o600 });
}
