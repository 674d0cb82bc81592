import { assert, assertEquals } from "@std/assert";
import { parseEntry } from "../../../../backends/apps/desktop_entries.ts";
import { identityOf } from "../../../../backends/apps/identity.ts";
import { namesOf } from "../../../../backends/apps/names.ts";
import { Sandbox } from "../../../support/sandbox.ts";

function entry(id: string, exec: string, isUsers = false) {
  return { id, path: `/apps/${id}.desktop`, isUsers, keys: parseEntry(`[Desktop Entry]\nName=Title\nExec=${exec}`) };
}

Deno.test("an app is recognised behind links, copies, wrappers, entries and Flatpak", async () => {
  await using box = new Sandbox();
  const script = (name: string, text: string) => Deno.chmodSync(box.write(name, text), 0o755);
  Deno.symlinkSync("/usr/bin/zenity", `${box.dir}/link`);
  Deno.symlinkSync("/usr/bin/env", `${box.dir}/runner`);
  Deno.copyFileSync("/usr/bin/zenity", `${box.dir}/copy`);
  script("wrapper", '#!/bin/sh\n# it\'s a wrapper\nif true; then A=1 ./link "$@"; fi\n');
  script("loop", "#!/bin/sh\n./loop\n");
  script("hidden/harmless", "#!/bin/sh\nexec /usr/bin/zenity\n");
  box.write("plain.sh", "zenity --info\n");
  const surroundings = { cwd: box.dir, searchPath: "/usr/bin", entries: [entry("dialogs", "zenity %U")] };
  const runsIt = [
    ["/usr/bin/../bin/zenity"],
    ["./link"],
    ["./copy"],
    ["./wrapper"],
    ["./runner", "zenity"],
    ["env", "-i", "A=b", "nice", "-n", "5", "./link"],
    ["env", "-Szenity --info"],
    ["env", `PATH=${box.dir}/hidden`, "harmless"],
    ["sh", "-c", "PATH=hidden:$PATH harmless"],
    ["sh", "-c", "cd hidden && ./harmless"],
    ["sh", "-c", "true;zen''ity&"],
    ["bash", "-lc", `x=$(sh -c "exec ./link")`],
    ["sh", "plain.sh"],
    ["xterm", "-e", "zenity"],
    ["gtk-launch", "dialogs.desktop"],
    ["flatpak", "run", "--branch=stable", "org.gnome.Zenity"],
    ["flatpak", "run", "app/org.gnome.Zenity/x86_64/stable"],
    ["flatpak", "run", "--command=zenity", "org.example.Other"],
    ["/opt/Zenity-4.0.1-x86_64.AppImage"],
  ];
  assertEquals(runsIt.filter((argv) => !namesOf(argv, surroundings).includes("zenity")), []);
  const doesNot = [["mousepad", "zenity"], ["sh", "-c", "echo zenity"], ["./loop"]];
  assertEquals(doesNot.filter((argv) => namesOf(argv, surroundings).includes("zenity")), []);
  assert(namesOf(["zenity"], surroundings).includes("dialogs"));
});

Deno.test("no other program can borrow an allowed name", async () => {
  await using box = new Sandbox();
  Deno.copyFileSync("/usr/bin/xterm", `${box.dir}/zenity`);
  Deno.symlinkSync("/usr/bin/xterm", `${box.dir}/home/zenity`);
  const isZenity = (program: string, argv: string[], env = {}, from = undefined) =>
    identityOf(program, argv, env, from).includes("zenity");
  assert(isZenity("/usr/bin/zenity", ["zenity"], { LANG: "tr_TR.UTF-8" }));
  assert(isZenity("/usr/bin/xterm", ["xterm"], {}, entry("zenity", "xterm")));
  const borrowers = [
    isZenity(`${box.dir}/zenity`, ["./zenity"]),
    isZenity(`${box.dir}/home/zenity`, ["zenity"]),
    isZenity("/usr/bin/env", ["env", "zenity"]),
    isZenity("/usr/bin/sh", ["sh", "-c", "zenity"]),
    isZenity("/usr/bin/xterm", ["xterm"], {}, entry("zenity", "xterm", true)),
    ...["PATH", "LD_PRELOAD", "GTK_MODULES", "HOME"].map((name) =>
      isZenity("/usr/bin/zenity", ["zenity"], { [name]: "x" })
    ),
  ];
  assertEquals(borrowers, borrowers.map(() => false));
});
