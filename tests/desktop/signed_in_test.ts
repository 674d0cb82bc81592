import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { sessionCookies } from "../../backends/profiles/firefox_session.ts";
import { browserCommand } from "../fixtures/pads.ts";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, kill, type Sandbox } from "../support/sandbox.ts";

function install(sandbox: Sandbox, name: string, script: string) {
  const path = sandbox.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(path, 0o700);
  return path;
}

Deno.test("Firefox on a private screen is signed in to the named site alone, from a profile that is in use", async () => {
  await using desktop = await startDesktop();
  const seen: Record<string, string> = {};
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { hostname, pathname, search } = new URL(request.url);
    const site = hostname.split(".")[0];
    const headers = new Headers({ "content-type": "text/html" });
    if (pathname === "/report") seen[site] = `${request.headers.get("cookie")?.split("; ").sort() ?? "none"} ${search}`;
    if (pathname === "/in") {
      for (const cookie of [`kept=key-${site}; Max-Age=9999; HttpOnly`, `brief=key-${site}`]) {
        headers.append("set-cookie", cookie);
      }
    }
    const next = site === "shop" ? `location = "${request.url.replace("shop", "diary")}"` : "";
    const store = pathname === "/in" ? `localStorage.note = "note-${site}";` : "";
    return new Response(`<script>${store} fetch("/report?" + localStorage.note).then(() => { ${next} })</script>`, {
      headers,
    });
  });
  desktop.cleanUp.defer(() => server.shutdown());
  const at = (path: string) => `http://shop.localhost:${server.addr.port}/${path}`;
  const signedIn = (site: string) => `brief=key-${site},kept=key-${site} ?note-${site}`;

  const command = browserCommand(desktop, "firefox");
  const profile = command.at(-1)!;
  Deno.writeTextFileSync(`${profile}/user.js`, '\nuser_pref("browser.sessionstore.interval", 300);', { append: true });
  desktop.write(
    "home/.mozilla/firefox/profiles.ini",
    `\ufeff[Profile0]\r\nName=a\r\nIsRelative=0\r\nPath=${profile}\r\nDefault=1\r\n`,
  );
  const own = desktop.spawn([...command, at("in")], { env: { GNOME_ACCESSIBILITY: "0" } });
  await becomes(() => seen, { shop: signedIn("shop"), diary: signedIn("diary") }, 120_000);
  const holds = async (folder: string, text: string) =>
    (await desktop.exec(["grep", "-rqaF", text, folder])).code === 0;
  await eventually(
    async () => sessionCookies(profile).length === 2 && await holds(`${profile}/storage`, "note-shop"),
    60_000,
  );
  for (const name of ["logins.json", "signedInUser.json"]) {
    Deno.writeTextFileSync(`${profile}/${name}`, '{"a": "never-copied"}');
  }
  // Frozen with its databases open and locked, so that whatever changes in the profile was changed by ccdesk.
  kill(-own.pid, "SIGSTOP");
  const digest = () => desktop.witness(["sh", "-c", 'find "$0" -type f -exec sha256sum {} + | sort', profile]);
  const before = await digest();

  desktop.cleanUp.defer(async () => void await desktop.run(["screen", "stop", "work"]));
  await desktop.ok(["screen", "start", "work"]);
  const launch = { command: `firefox ${at("check")}`, signed_in: true, site: ["shop.localhost"], timeout: 120 };
  const questions: string[] = [];
  const mcp = await startMcp(desktop, ["--screen", "work"], { approve: (text) => questions.push(text) > 1 });
  await mcp.fails(10, "launch", launch);
  assertEquals((await desktop.json(["profiles", "status"])).copies, []);
  await mcp.ok("launch", launch);
  assertStringIncludes(questions[1], "a copy of your data, signed in to shop.localhost");
  await becomes(() => seen.diary, "none ?undefined", 60_000);
  seen.shop = "";
  await desktop.ok(["--screen", "work", "key", "ctrl+l"]);
  await desktop.ok(["--screen", "work", "type", at("check"), "--submit"]);
  await becomes(() => seen.shop, signedIn("shop"));

  const { copies: [{ path }] } = await desktop.json(["profiles", "status"]);
  assert(path.startsWith(desktop.env.CCDESK_RUNTIME_DIR) && await holds(path, "key-shop"));
  for (const text of ["key-diary", "note-diary", "never-copied"]) assert(!await holds(path, text), text);
  assertEquals(await digest(), before);
  await desktop.ok(["profiles", "clear"]);
  await becomes(async () => (await desktop.json(["--screen", "work", "windows"])).windows, []);
  assertEquals((await desktop.exec(["test", "-e", path])).code, 1);
});

Deno.test("an app's policy decides whether it gets the person's data", async () => {
  await using screen = await startScreen();
  const ran = `${screen.dir}/ran`;
  const signedIn = (...words: string[]) => ["launch", "--no-wait", "--signed-in", ...words];
  const refusal = async (...words: string[]) => (await screen.fails(16, signedIn(...words))).message;
  const telegram = install(screen, "telegram-desktop", `touch ${ran}`);
  Deno.symlinkSync(telegram, `${screen.dir}/bin/chat`);
  assertStringIncludes(await refusal("--", "env", "bin/chat"), "never run twice");
  assertStringIncludes(await refusal("--", "chromium"), "keyring");
  assertStringIncludes(await refusal("--site", "paypal.com", "--", "firefox"), "never copied");

  const notes = install(screen, "zz-notes", `[ "$1" ] && sleep 600; echo "$HOME" >${ran}`);
  const elsewhere = screen.spawn([notes, "stay"], { env: { CCDESK_MARK: undefined } });
  await eventually(async () => (await screen.witness(["ps", "-o", "comm=", "-p", `${elsewhere.pid}`])) === "zz-notes");
  assertStringIncludes(await refusal("--", notes), "may already be running");
  await screen.fails(10, ["--agent", "ann", "profiles", "policy", "zz-notes", "share"]);
  assertEquals((await screen.exec(["test", "-e", ran])).code, 1);
  await screen.ok(["profiles", "policy", "ZZ-Notes", "share"]);
  await screen.ok(signedIn("--", notes));
  await becomes(() => Deno.readTextFileSync(ran), `${screen.env.HOME}\n`);
  assertEquals((await screen.json(["profiles", "policy", "chromium", "share"])).policy, "real-screen");

  // A stand-in for Flatpak, which finds an app's data under HOME.
  const flatpak = install(
    screen,
    "flatpak",
    `cd "$HOME/.var/app/$2" && cat data/note >${ran} && echo changed >data/note`,
  );
  const note = screen.write("home/.var/app/org.example.Notes/data/note", "mine");
  const metadata = (text: string) =>
    screen.write("home/.local/share/flatpak/app/org.example.Notes/current/active/metadata", text);
  metadata("[Session Bus Policy]\norg.freedesktop.secrets=talk\n");
  assertStringIncludes(await refusal("--", flatpak, "run", "org.example.Notes"), "keyring");
  metadata("[Context]\nsockets=x11;\n");
  await screen.ok(signedIn("--", flatpak, "run", "org.example.Notes"));
  const { copies: [{ path }] } = await screen.json(["profiles", "status"]);
  await becomes(() => Deno.readTextFileSync(`${path}/.var/app/org.example.Notes/data/note`), "changed\n");
  assertEquals([Deno.readTextFileSync(ran), Deno.readTextFileSync(note)], ["mine", "mine"]);

  await screen.ok(["launch", "--no-wait", "--", telegram]);
  await screen.ok(["screen", "restart", "test", "--share-home"]);
  await screen.fails(16, ["launch", "--no-wait", "--", telegram]);
  assertEquals((await screen.exec(["test", "-e", path])).code, 1);
});
