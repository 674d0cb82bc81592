import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { exists } from "../../backends/os/files.ts";
import { filesUnder, snapshot, writeProgram } from "../support/files.ts";
import { startMcp } from "../support/mcp.ts";
import { CCDESK, FIXTURES, ROOT, Sandbox } from "../support/sandbox.ts";

const SKILL = Deno.readTextFileSync(`${ROOT}/skills/computer-use/SKILL.md`);

/** A user whose PATH has only these stand-in clients, so that no real one is ever run. */
class User extends Sandbox {
  readonly home = this.env.HOME;

  constructor(...clients: string[]) {
    super();
    Deno.mkdirSync(this.env.PATH = `${this.dir}/bin`);
    for (const name of clients) Deno.symlinkSync(`${FIXTURES}/mcp_client.py`, `${this.dir}/bin/${name}`);
  }

  read(name: string) {
    return Deno.readTextFileSync(`${this.home}/${name}`);
  }

  config(name: string) {
    return JSON.parse(JSON.stringify((name.endsWith(".toml") ? parseToml : parseJsonc)(this.read(name))));
  }

  claudeCommands() {
    const entries = Object.entries(this.config(".claude.json").mcpServers);
    return Object.fromEntries(entries.map(([name, { command, args }]) => [name, [command, ...args]]));
  }
}

Deno.test("install registers a server that starts with the flags given, and copies the skill", async () => {
  await using user = new User("claude");
  const flags = "--read-only --yield-ms 0 --confirm-keys ctrl+s --headless --allow-launch --always-load".split(" ");
  await user.ok(["install", ...flags]);
  assertEquals(user.claudeCommands(), { ccdesk: [CCDESK, "mcp", ...flags] });
  assertEquals(user.read(".claude/skills/computer-use/SKILL.md"), SKILL);
  const { client } = await startMcp(user, user.claudeCommands().ccdesk.slice(2));
  assert((await client.listTools()).tools.some(({ name }) => name === "doctor"));
});

Deno.test("a second install changes nothing, and one with other flags replaces the entry", async () => {
  await using user = new User("claude");
  await user.ok(["install", "--headless"]);
  const before = [snapshot(user.home), snapshot(`${user.dir}/data`), Deno.readTextFileSync(`${user.dir}/calls`)];
  assertEquals((await user.json(["install", "--headless"])).changes, []);
  assertEquals([snapshot(user.home), snapshot(`${user.dir}/data`), Deno.readTextFileSync(`${user.dir}/calls`)], before);
  await user.ok(["--screen", "work", "install"]);
  assertEquals(user.claudeCommands(), { ccdesk: [CCDESK, "mcp", "--screen", "work"] });
});

Deno.test("two names are two entries, and the skill goes with the last", async () => {
  await using user = new User("claude");
  await Promise.all([user.ok(["install", "--headless"]), user.ok(["install", "--name", "real"])]);
  await user.ok(["uninstall", "--name", "ccdesk"]);
  assertEquals(user.claudeCommands(), { real: [CCDESK, "mcp"] });
  assertEquals(user.read(".claude/skills/computer-use/SKILL.md"), SKILL);
  await user.ok(["uninstall"]);
  assertEquals([user.claudeCommands(), filesUnder(user.home)], [{}, [`${user.home}/.claude.json`]]);
  assertEquals((await user.json(["uninstall"])).changes, []);
});

Deno.test("each client gets its entry in its own place, and loses it again", async () => {
  await using user = new User("codex", "gemini");
  const usual = { command: CCDESK, args: ["mcp", "--read-only"] };
  const places = {
    "codex": [".codex/config.toml", { mcp_servers: { ccdesk: usual } }],
    "gemini": [".gemini/settings.json", { mcpServers: { ccdesk: usual } }],
    "cursor": [".cursor/mcp.json", { mcpServers: { ccdesk: usual } }],
    "claude-desktop": [".config/Claude/claude_desktop_config.json", { mcpServers: { ccdesk: usual } }],
    "opencode": [".config/opencode/opencode.json", {
      mcp: { ccdesk: { type: "local", command: [CCDESK, ...usual.args] } },
    }],
  };
  for (const [client, [path, expected]] of Object.entries(places)) {
    await user.ok(["install", "--client", client, "--read-only"]);
    assertEquals(user.config(path), expected, client);
  }
  await user.ok(["uninstall", "--client", "codex"]);
  assertEquals(user.read(".agents/skills/computer-use/SKILL.md"), SKILL);
  await user.ok(["uninstall"]);
  const left = filesUnder(user.home).map((path) => Deno.readTextFileSync(path));
  assertEquals(left, ["", '{"mcpServers": {}}']);
});

Deno.test("opencode 2 gets the nested entry with code mode off", async () => {
  await using user = new User();
  writeProgram(user, "bin/opencode", "echo 2.0.1");
  await user.ok(["install", "--client", "opencode"]);
  assertEquals(user.config(".config/opencode/opencode.json"), {
    mcp: { servers: { ccdesk: { type: "local", command: [CCDESK, "mcp"], codemode: false } } },
  });
});

Deno.test("a dry run needs no client, changes nothing, and names what a real run writes", async () => {
  await using user = new User();
  const before = snapshot(user.dir);
  const printed = await user.ok(["install", "--dry-run", "--firefox"]);
  const { changes } = await user.json(["install", "--dry-run", "--client", "opencode"]);
  assertEquals(snapshot(user.dir), before);
  assertStringIncludes(printed, `Would run claude mcp add --scope user ccdesk -- ${CCDESK} mcp\n`);

  await user.ok(["install", "--client", "opencode"]);
  const written = [...filesUnder(user.home), ...filesUnder(`${user.dir}/data`)].sort();
  const sums = await user.witness(["sha256sum", ...written], { env: { PATH: Deno.env.get("PATH") } });
  assertEquals(changes.map(({ path, sha256 }) => `${sha256}  ${path}`).sort(), sums.split("\n").sort());
});

Deno.test("a linked config with comments, a BOM and CRLF is the same after install and uninstall", async () => {
  await using user = new User();
  const text =
    '\ufeff{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t/* first */ "a": { "command": "x" }, // after\r\n\t},\r\n}';
  const file = user.write("dotfiles/mcp.json", text);
  Deno.chmodSync(file, 0o664);
  Deno.mkdirSync(`${user.home}/.cursor`);
  Deno.symlinkSync(file, `${user.home}/.cursor/mcp.json`);
  await user.ok(["install", "--client", "cursor"]);
  await user.ok(["install", "--client", "cursor", "--headless"]);
  assertEquals(parseJsonc(Deno.readTextFileSync(file).replace(/^\ufeff/, "")).mcpServers.ccdesk.args, [
    "mcp",
    "--headless",
  ]);
  await user.ok(["uninstall"]);
  assertEquals([Deno.readFileSync(file), Deno.statSync(file).mode & 0o777], [new TextEncoder().encode(text), 0o664]);
});

Deno.test("a config that cannot be parsed is left alone, and so is all else", async () => {
  await using user = new User("codex");
  user.write("home/.config/opencode/opencode.jsonc", '{\n"mcp": {"a": }\n}');
  user.write("home/.codex/config.toml", "a = 1\n[oops");
  const before = snapshot(user.home);
  for (const client of ["opencode", "codex"]) {
    assertStringIncludes((await user.fails(1, ["install", "--client", client])).message, "on line 2");
  }
  assertEquals([snapshot(user.home), exists(`${user.dir}/data`)], [before, false]);
});

Deno.test("an entry or a skill of someone else's is replaced only with --overwrite", async () => {
  await using user = new User("claude");
  user.write("home/.claude.json", '{"mcpServers": {"ccdesk": {"command": "theirs", "args": []}}}');
  const skill = user.write("home/.claude/skills/computer-use/SKILL.md", "theirs");
  assertStringIncludes((await user.fails(1, ["install"])).message, "theirs");
  assertStringIncludes((await user.json(["install", "--name", "b"])).notes[0], skill);
  await user.ok(["uninstall"]);
  assertEquals([user.claudeCommands(), Deno.readTextFileSync(skill)], [{ ccdesk: ["theirs"] }, "theirs"]);
  await user.ok(["install", "--overwrite"]);
  assertEquals([user.claudeCommands(), Deno.readTextFileSync(skill)], [{ ccdesk: [CCDESK, "mcp"] }, SKILL]);
});

Deno.test("what a person changed after the install is neither lost nor removed", async () => {
  await using user = new User("claude");
  await user.ok(["install"]);
  user.write("home/.claude.json", user.read(".claude.json").replace('"env": {}', '"env": {"LANG": "tr_TR"}'));
  assertStringIncludes((await user.fails(1, ["install", "--headless"])).message, "env would be lost");
  user.write("home/.claude.json", user.read(".claude.json").replace('"mcp"', '"mcp", "--read-only"'));
  user.write("home/.claude/skills/computer-use/SKILL.md", `${SKILL}My own rule.\n`);
  const before = snapshot(user.home);
  assertEquals((await user.json(["uninstall"])).notes.length, 2);
  assertEquals(snapshot(user.home), before);
});

Deno.test("an entry that has been given settings stays", async () => {
  await using user = new User("claude");
  await user.ok(["install"]);
  await user.ok(["install", "--client", "cursor"]);
  user.write("home/.claude.json", user.read(".claude.json").replace('"env": {}', '"env": {"LANG": "tr_TR"}'));
  user.write("home/.cursor/mcp.json", user.read(".cursor/mcp.json").replace('"args"', '"env": {"A": "b"}, "args"'));
  const configs = () => [user.read(".claude.json"), user.read(".cursor/mcp.json")];
  const before = configs();
  const { removed, notes } = await user.json(["uninstall"]);
  assertEquals([removed, notes.length, configs()], [[], 2, before]);
});

Deno.test("a missing or failing client and bad flags are errors that write nothing for the client", async () => {
  await using user = new User("claude");
  assertStringIncludes((await user.fails(9, ["install", "--client", "codex"])).message, "Codex is not installed");
  assertStringIncludes((await user.fails(9, ["install"], { env: { ADD_FAILS: "disk full" } })).message, "disk full");
  const refused = [
    "--headless --screen a",
    "--confirm-keys ctrl+nokey",
    "--tools nope",
    "mine",
    "--firefox --read-only",
  ];
  for (const flags of [...refused, "--client gemini --name a_b", "--name -x"]) {
    await user.fails(1, ["install", ...flags.split(" ")]);
  }
  await user.fails(10, ["--read-only", "install"]);
  assertEquals(filesUnder(user.home), []);
  await user.ok(["install"]);
  assertEquals(user.claudeCommands(), { ccdesk: [CCDESK, "mcp"] });
});

Deno.test("an entry that the client fails to replace stays as it was", async () => {
  await using user = new User("claude", "codex");
  for (const [client, file] of [["claude", ".claude.json"], ["codex", ".codex/config.toml"]]) {
    await user.ok(["install", "--client", client, "--headless"]);
    const before = user.read(file);
    await user.fails(9, ["install", "--client", client], { env: { ADD_FAILS: "disk full" } });
    assertEquals(user.read(file), before);
  }
  await user.ok(["uninstall"]);
  assertEquals(user.claudeCommands(), {});
});

Deno.test("CLAUDE_CONFIG_DIR moves the skill, and uninstall finds it without", async () => {
  await using user = new User("claude");
  await user.ok(["install"], { env: { CLAUDE_CONFIG_DIR: `${user.home}/work` } });
  assertEquals(user.read("work/skills/computer-use/SKILL.md"), SKILL);
  await user.ok(["uninstall"]);
  assertEquals([user.config("work/.claude.json"), filesUnder(user.home).length], [{ mcpServers: {} }, 1]);
});

Deno.test("--firefox adds Mozilla's server with a marked profile, and mine attaches instead", async () => {
  await using user = new User("claude");
  const npx = writeProgram(user, "bin/npx", "exit 1");
  await user.ok(["install", "--firefox", "--headless"]);
  const [program, , name, ...flags] = user.claudeCommands()["firefox-devtools"];
  assertEquals([program, name.replace(/@[\d.]+$/, "")], [npx, "@mozilla/firefox-devtools-mcp"]);
  assertEquals(flags, ["--profile-path", `${user.dir}/data/firefox/ccdesk`, "--headless"]);
  assert(exists(`${flags[1]}/firefox_devtools_mcp_profile/chrome/userChrome.css`));

  const { notes } = await user.json(["install", "--firefox", "mine"]);
  assertStringIncludes(notes.join(), "any program on this machine can drive it");
  assertEquals(user.claudeCommands()["firefox-devtools"].slice(3), ["--connect-existing", "--marionette-port", "2828"]);
  await user.ok(["uninstall", "--name", "ccdesk"]);
  assertEquals(user.claudeCommands(), {});
});

Deno.test("--purge removes the data, but not the config nor a folder that holds other things", async () => {
  await using user = new User("claude");
  await user.ok(["install"]);
  user.configure("# mine\n");
  for (const name of ["data/icons/a.png", "data/recordings/a/steps.jsonl", "state/portal-kde.json"]) {
    user.write(name, "");
  }
  user.write("cache/holiday.jpg", "");
  await user.fails(10, ["uninstall", "--purge", "--agent", "a"]);
  await user.ok(["uninstall", "--purge"]);
  const kept = ["data", "state", "cache/holiday.jpg", "config/config.toml"].map((name) =>
    exists(`${user.dir}/${name}`)
  );
  assertEquals([kept, user.claudeCommands()], [[false, false, true, true], {}]);
});

Deno.test("--purge does not take a folder for its own because it is called ccdesk", async () => {
  await using user = new User();
  const kept = ["src/ccdesk/main.ts", "both/ccdesk/flows/a.yaml"].map((name) => user.write(name, ""));
  const both = `${user.dir}/both`;
  const env = { CCDESK_DATA_DIR: `${user.dir}/src/ccdesk`, CCDESK_CONFIG_DIR: "", CCDESK_CACHE_DIR: "" };
  await user.ok(["uninstall", "--purge"], { env: { ...env, XDG_CONFIG_HOME: both, XDG_CACHE_HOME: both } });
  assertEquals(kept.filter(exists), kept);
});
