import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Bus } from "../../backends/dbus/bus.ts";
import { exists, listFolder } from "../../backends/os/files.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { Desktop } from "../support/desktop.ts";
import { snapshot, writeProgram } from "../support/files.ts";
import { becomes, prepared } from "../support/sandbox.ts";

const FLAG = "--force-renderer-accessibility";
const RUNTIME_FILES = ["resources.pak", "v8_context_snapshot.bin", "icudtl.dat"];
const TOOLKIT = ["org.gnome.desktop.interface", "toolkit-accessibility"];

/** The real accessibility service with both switches off, and a system folder of apps. It needs no display. */
class Session extends Desktop {
  readonly overrides = `${this.env.HOME}/.local/share/applications`;

  async open() {
    await this.startBuses();
    Object.assign(this.env, { GSETTINGS_BACKEND: "keyfile", XDG_DATA_DIRS: `${this.dir}/share:/usr/share` });
    await this.setStatus("IsEnabled", false);
  }

  #ask(member: string, ...words: string[]) {
    const call = ["--dest=org.a11y.Bus", "/org/a11y/bus", `org.freedesktop.DBus.Properties.${member}`];
    return this.witness(["dbus-send", "--session", "--print-reply", ...call, "string:org.a11y.Status", ...words]);
  }

  setStatus(name: string, on: boolean) {
    return this.#ask("Set", `string:${name}`, `variant:boolean:${on}`);
  }

  async switches() {
    const status = async (name) => (await this.#ask("Get", `string:${name}`)).includes("true");
    const toolkit = await this.witness(["gsettings", "get", ...TOOLKIT]) === "true";
    return { bus: await status("IsEnabled"), toolkit, reader: await status("ScreenReaderEnabled") };
  }

  program(path: string, beside: string[]) {
    for (const name of beside) this.write(path.replace(/[^/]+$/, name), "");
    const program = this.write(path, "\x7fELF");
    Deno.chmodSync(program, 0o755);
    return program;
  }

  entry(id: string, exec: string, more = "", folder = "share") {
    return this.write(`${folder}/applications/${id}.desktop`, `[Desktop Entry]\nName=${id}\nExec=${exec}\n${more}`);
  }

  execLines(id: string) {
    return Deno.readTextFileSync(`${this.overrides}/${id}.desktop`).match(/(?<=^Exec=).*/gm);
  }
}

const startSession = () => prepared(new Session(), (session) => session.open());

Deno.test("enable turns both switches on and never a screen reader, and revert turns back only its own", async () => {
  await using session = await startSession();
  assertStringIncludes(
    await session.ok(["a11y", "enable", "--dry-run"]),
    "Would set org.a11y.Status IsEnabled to true",
  );
  await session.fails(10, ["a11y", "enable", "--read-only"]);
  assertEquals(await session.switches(), { bus: false, toolkit: false, reader: false });
  assertEquals(exists(session.overrides), false);

  await session.ok(["a11y", "enable"]);
  assertEquals((await session.json(["a11y", "enable"])).changes, []);
  assertEquals(await session.switches(), { bus: true, toolkit: true, reader: false });
  assertEquals((await session.json(["a11y", "status"])).enabled, true);
  await session.ok(["a11y", "revert"]);
  assertEquals(await session.switches(), { bus: false, toolkit: false, reader: false });

  await session.witness(["gsettings", "set", ...TOOLKIT, "true"]);
  await session.ok(["a11y", "enable"]);
  await session.ok(["a11y", "revert"]);
  assertEquals(await session.switches(), { bus: false, toolkit: true, reader: false });
});

Deno.test("revert leaves the switches on for a screen reader that has been started since", async () => {
  await using session = await startSession();
  await session.ok(["a11y", "enable"]);
  await session.setStatus("ScreenReaderEnabled", true);
  assertStringIncludes((await session.json(["a11y", "revert"])).notes[0], "screen reader");
  await becomes(() => session.switches(), { bus: true, toolkit: true, reader: true });

  await session.ok(["uninstall", "--purge"]);
  await session.setStatus("ScreenReaderEnabled", false);
  await session.ok(["a11y", "revert"]);
  await becomes(() => session.switches(), { bus: false, toolkit: false, reader: false });
});

Deno.test("apps are told by their runtime files, behind links, wrappers and Flatpak", async () => {
  await using session = await startSession();
  const notes = session.program("opt/My Notes/notes", RUNTIME_FILES);
  session.write(
    "share/applications/notes.desktop",
    `\ufeff[Desktop Entry]\r\nName=Notes\r\nDBusActivatable=true\r\nExec=env A=1 "${notes}" -- %U\r\n` +
      `[Desktop Action new]\r\nExec="${notes}" --new\r\n`,
  );
  session.program("code/code", RUNTIME_FILES);
  Deno.symlinkSync(writeProgram(session, "code/bin/code", '"$HERE/../code" "$@"'), `${session.dir}/code-link`);
  session.entry("code", `${session.dir}/code-link %F`);
  session.entry("chat", writeProgram(session, "bin/chat", `exec "${notes}" /app.asar "$@"`));
  session.program("home/.local/share/flatpak/app/org.x.Talk/current/active/files/extra/talk/talk", RUNTIME_FILES);
  session.entry("org.x.Talk", "/usr/bin/flatpak run --branch=stable --file-forwarding org.x.Talk @@u %U @@");
  session.entry("cef", session.program("cef/game", [...RUNTIME_FILES, "libcef.so"]));
  session.entry("qt", session.program("qt/mail", ["qtwebengine_resources.pak", ...RUNTIME_FILES]));
  session.entry("electron-in-name-only", session.program("plain/electron", []));
  session.entry("opens-a-page", writeProgram(session, "bin/opens", `"${notes}" --help`));

  await session.ok(["a11y", "enable"]);
  const planted = listFolder(`${session.dir}/share/applications`);
  const written = listFolder(session.overrides).filter((name) => planted.includes(name));
  assertEquals(written, ["chat.desktop", "code.desktop", "notes.desktop", "org.x.Talk.desktop"]);
  assertEquals(session.execLines("notes"), [`env A=1 "${notes}" ${FLAG} -- %U`, `"${notes}" ${FLAG} --new`]);
  assertStringIncludes(Deno.readTextFileSync(`${session.overrides}/notes.desktop`), "\nDBusActivatable=false\n");
  assertStringIncludes(session.execLines("org.x.Talk")[0], `org.x.Talk ${FLAG} @@u`);
  const installed = (await session.json(["a11y", "status"])).apps.find(({ id }) => id.startsWith("chromium"));
  assert(session.execLines(installed.id).every((line) => line.includes(FLAG)), "the system's own Chromium");
});

Deno.test("another's override and an edited one are never overwritten or removed", async () => {
  await using session = await startSession();
  const program = session.program("app/app", RUNTIME_FILES);
  for (const id of ["theirs", "edited", "spared", "removed", "upgraded"]) session.entry(id, program);
  const theirs = session.entry("theirs", `${program} --mine`, "", "home/.local/share");
  await session.fails(1, ["a11y", "enable", "--exclude", "spraed"]);
  assertEquals([listFolder(session.overrides), (await session.switches()).bus], [["theirs.desktop"], false]);
  await session.ok(["a11y", "enable", "--exclude", "Spared"]);
  assertEquals(exists(`${session.overrides}/spared.desktop`), false);

  const edited = `${session.overrides}/edited.desktop`;
  Deno.writeTextFileSync(edited, "NoDisplay=true\n", { append: true });
  const kept = Object.fromEntries([edited, theirs].map((path) => [path, Deno.readTextFileSync(path)]));
  Deno.removeSync(`${session.dir}/share/applications/removed.desktop`);
  session.entry("upgraded", `${program} --v2`);
  await session.ok(["a11y", "enable"]);
  assertEquals(exists(`${session.overrides}/removed.desktop`), false);
  assertEquals(session.execLines("upgraded"), [`${program} ${FLAG} --v2`]);
  await session.ok(["a11y", "revert"]);
  assertEquals(snapshot(session.overrides), kept);
  assertEquals(session.execLines("theirs"), [`${program} --mine`]);
});

Deno.test("enable works where the service has no ScreenReaderEnabled, as in at-spi2-core 2.62", async () => {
  await using session = await startSession();
  await session.buses[1].stop();
  using bus = await Bus.connect(session.env.DBUS_SESSION_BUS_ADDRESS, { signal: NEVER_ABORTED });
  let isEnabled = false;
  bus.serve("/org/a11y/bus", "org.freedesktop.DBus.Properties", {
    Get: { returns: "v", run: ([, name]) => (assertEquals(name, "IsEnabled"), [["b", isEnabled]]) },
    GetAll: { returns: "a{sv}", run: () => [[["IsEnabled", ["b", isEnabled]]]] },
    Set: { run: ([, , value]) => void (isEnabled = value) },
  });
  await becomes(() => bus.requestName("org.a11y.Bus", NEVER_ABORTED), true);
  await session.ok(["a11y", "enable"]);
  assertEquals([isEnabled, (await session.json(["a11y", "status"])).enabled], [true, true]);
});

Deno.test("without the accessibility service enable is exit 9, and changes nothing", async () => {
  await using session = new Session();
  assertStringIncludes((await session.fails(9, ["a11y", "enable"])).hint, "at-spi2-core");
  assertEquals(exists(session.overrides), false);
});
