import { assertEquals, assertMatch } from "@std/assert";
import { startDesktop } from "../support/desktop.ts";
import { formApp } from "../support/form.ts";
import { becomes, eventually, FIXTURES, type Sandbox } from "../support/sandbox.ts";

const [ID, RUNTIME] = ["org.example.Ledger", "org.example.Host"];

/** An app with no files of its own, on a runtime that is only links to this machine's /usr. */
async function install(box: Sandbox) {
  const arch = await box.witness(["flatpak", "--default-arch"]);
  box.write("runtime/metadata", `[Runtime]\nname=${RUNTIME}\n`);
  box.write("runtime/usr/etc/machine-id", "");
  box.write("runtime/files/.keep", "");
  for (const name of ["bin", "lib", "lib64", "share"]) {
    Deno.symlinkSync(`/run/host/usr/${name}`, `${box.dir}/runtime/usr/${name}`);
  }
  const context = `[Context]\nsockets=x11;\nshared=ipc;\nfilesystems=host-os:ro;${box.dir}/out;${FIXTURES}:ro;\n`;
  box.write("app/metadata", `[Application]\nname=${ID}\nruntime=${RUNTIME}/${arch}/master\ncommand=env\n${context}`);
  for (const folder of ["app/files", "app/export", "out"]) box.write(`${folder}/.keep`, "");
  await box.witness(["flatpak", "build-export", "--runtime", "repo", "runtime"]);
  await box.witness(["flatpak", "build-export", "repo", "app"]);
  await box.witness(["flatpak", "--user", "remote-add", "--no-gpg-verify", "local", `${box.dir}/repo`]);
  await box.witness(["flatpak", "--user", "install", "--noninteractive", "local", RUNTIME, ID]);
}

Deno.test("a Flatpak's window has its tree, and is forbidden by the app's id", async () => {
  await using desktop = await startDesktop();
  desktop.env.DBUS_SYSTEM_BUS_ADDRESS = desktop.env.DBUS_SESSION_BUS_ADDRESS;
  await install(desktop);
  const form = formApp({ dir: `${desktop.dir}/out` });
  const app = desktop.spawn(["flatpak", "run", "--die-with-parent", ID, ...form.argv]);
  await eventually(() => app.hasEnded() || form.state().active, 60_000);
  assertEquals(app.hasEnded(), false, app.errors());
  assertEquals(form.state().pid < 10, true, "It has process numbers of its own");

  await desktop.ok(["set-value", "Name", "Zoë", "--window", "Form"]);
  await desktop.ok(["click-element", "button:Submit", "--window", "Form"]);
  await becomes(() => form.state().submitted?.name, "Zoë");

  desktop.configure(`[forbidden]\napps = ["${ID}"]\n`);
  assertMatch(await desktop.ok(["windows"]), /\[hidden\]/);
  await desktop.fails(10, ["type", "x"]);
  await desktop.fails(10, ["launch", "--agent", "ann", "--", "flatpak", "run", ID]);
  assertEquals(form.state().name, "Zoë");
});
