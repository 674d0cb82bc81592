import { assert, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { Bus } from "../../../backends/dbus/bus.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { startDesktop } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { executable, namesIn, onScreen, screensSandbox } from "./support.ts";

const colourOf = (box, path: string) => box.witness(["convert", path, "-format", "%wx%h %[hex:p{5,5}]", "info:"]);

Deno.test("peek saves each screen from a bare environment, and removes only its own pictures", async () => {
  await using box = screensSandbox();
  await box.fails(14, ["peek"]);
  await Promise.all(
    ["a", "a-b"].map((name) => box.ok(["screen", "start", name, "--no-gl", "--size", "320x200", "--wm", "none"])),
  );
  const paint = (colour: string) => onScreen(box, "a", `xsetroot -solid '${colour}'`);
  const bare = { env: { XDG_RUNTIME_DIR: undefined, LANG: undefined, USER: undefined, PATH: "/usr/bin:/bin" } };
  const peek = async (...args: string[]) => (await box.json(["peek", "--dir", "100% shots", ...args], bare)).peeks;
  const folder = `${box.dir}/100% shots`;
  await box.fails(14, ["peek", "c"]);
  await box.fails(5, ["peek", "--out", "one.png"]);

  await paint("#ff0000");
  const [red, other] = await peek();
  assertEquals([red.name, other.name].sort(), ["a", "a-b"]);
  const first = red.name === "a" ? red : other;
  assertMatch(first.path, /\/a-\d{8}T\d{6}\.\d{3}Z\.png$/);
  assertEquals(await colourOf(box, first.path), "320x200 FF0000");
  assertEquals(await peek("a", "--if-changed"), [{ ...first, changed: false }]);
  assertEquals(namesIn(folder).length, 2);

  const foreign = ["a-20200101T000000.000Z.png", "a-best.png"];
  await box.witness(["convert", "-size", "8x8", "xc:blue", `png:${box.dir}/blue`]);
  Deno.copyFileSync(`${box.dir}/blue`, `${folder}/${foreign[0]}`);
  Deno.copyFileSync(first.path, `${folder}/${foreign[1]}`);
  Deno.copyFileSync(first.path, `${folder}/gone-20200101T000000.000Z.png`);
  await paint("#00ff00");
  const [green] = await peek("a", "--if-changed", "--keep", "1");
  assertEquals([green.changed, await colourOf(box, green.path)], [true, "320x200 00FF00"]);
  assertEquals(namesIn(folder).length, 5);
  assert(!namesIn(folder).some((name) => first.path.endsWith(`/${name}`)));

  const current = await peek("--if-changed", "--keep-for", "1ms");
  assertEquals(namesIn(folder), [...foreign, ...current.map(({ path }) => path.slice(folder.length + 1))].sort());
  assertEquals(await box.ok(["peek", "a", "--quiet", "--out", "one.png"]), "");
  assertEquals((await box.run(["peek", "a", "--out", "-"])).bytes, Deno.readFileSync(`${box.dir}/one.png`));
});

Deno.test("peek --real saves the person's desktop and opens it there, unless it is locked", async () => {
  await using desktop = await startDesktop({ size: "320x200" });
  const address = desktop.env.DBUS_SYSTEM_BUS_ADDRESS = desktop.env.DBUS_SESSION_BUS_ADDRESS;
  const locked = { saver: false, login: false };
  using bus = await Bus.connect(address, { signal: NEVER_ABORTED });
  bus.serve("/org/gnome/ScreenSaver", "org.gnome.ScreenSaver", {
    GetActive: { returns: "b", run: () => [locked.saver] },
  });
  const properties = (path: string, read) =>
    bus.serve(path, "org.freedesktop.DBus.Properties", { Get: { returns: "v", run: ([, name]) => [read(name)] } });
  properties(`/org/freedesktop/login1/user/_${Deno.uid()}`, () => ["(so)", ["2", "/session"]]);
  properties("/session", (name) => name === "Display" ? ["s", desktop.env.DISPLAY] : ["b", locked.login]);
  for (const name of ["org.gnome.ScreenSaver", "org.freedesktop.login1"]) assert(await bus.requestName(name));

  await desktop.witness(["xsetroot", "-solid", "#0000ff"]);
  executable(desktop, "bin/xdg-open", `echo "$DISPLAY $1" >${desktop.dir}/opened`);
  const { peeks: [{ path }] } = await desktop.json(["peek", "--real", "--open"], {
    env: { PATH: `${desktop.dir}/bin:/usr/bin` },
  });
  assertEquals(await colourOf(desktop, path), "320x200 0000FF");
  await becomes(() => Deno.readTextFileSync(`${desktop.dir}/opened`), `${desktop.env.DISPLAY} ${path}\n`);

  for (const how of ["saver", "login"]) {
    Object.assign(locked, { saver: how === "saver", login: how === "login" });
    assertMatch((await desktop.fails(9, ["peek", "--real", "--out", "locked.png"])).message, /locked/);
  }
  assertNotEquals((await desktop.exec(["ls", "locked.png"])).code, 0);
});
