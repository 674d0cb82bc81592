import { assertEquals } from "@std/assert";
import { dirname, join } from "@std/path/posix";
import { ROOT } from "../support/sandbox.ts";

const COMMAND = ["commands/kit/", "commands/shared/", "safety/types.ts"];

/**
 * What the files of each folder may import, besides each other and `EVERYWHERE`. A name that ends in a slash is a folder
 * with all inside it, and `folder/*` is only the files that lie directly in it. A file goes by the first row that fits.
 */
const ALLOWED = {
  "main.ts": ["commands/kit/cli.ts", "commands/listeners.ts", "commands/registry.ts"],
  "commands/registry.ts": ["commands/"],
  "commands/kit/": ["safety/*", "safety/audit/", "safety/desktop/desktops.ts", "backends/screens/background.ts"],
  "commands/shared/": [
    "commands/kit/",
    "safety/types.ts",
    "safety/config/",
    "safety/desktop/last_action.ts",
    "safety/windows/family.ts",
    "backends/setup/plan.ts",
    "backends/vision/",
  ],
  "commands/*": [
    ...COMMAND,
    "commands/flow/",
    "commands/record/listener.ts",
    "safety/desktop/let_go.ts",
    "safety/audit/",
    "safety/config/",
    "safety/person/",
    "safety/windows/family.ts",
    "backends/dbus/",
    "backends/screens/background.ts",
    "backends/setup/",
    "backends/vision/",
  ],
  "commands/a11y/": [...COMMAND, "safety/desktop/diagnosis.ts", "backends/setup/"],
  "commands/doctor/": [
    ...COMMAND,
    "safety/config/",
    "safety/desktop/diagnosis.ts",
    "safety/desktop/presence.ts",
    "safety/person/",
    "backends/screens/",
    "backends/setup/",
    "backends/vision/",
  ],
  "commands/events/": COMMAND,
  "commands/flow/": [...COMMAND, "commands/record/", "backends/vision/"],
  "commands/icon/": [...COMMAND, "backends/vision/"],
  "commands/install/": [
    ...COMMAND,
    "commands/mcp/tools.ts",
    "safety/desktop/diagnosis.ts",
    "safety/guards/destructive.ts",
    "safety/windows/forbidden.ts",
    "backends/screens/",
    "backends/setup/",
    "skills/",
  ],
  "commands/launch/": [...COMMAND, "backends/profiles/"],
  "commands/manual/": COMMAND,
  "commands/mcp/": [
    ...COMMAND,
    "commands/listeners.ts",
    "commands/record/served.ts",
    "commands/screen/options.ts",
    "safety/audit/",
    "safety/desktop/desktops.ts",
    "safety/guards/destructive.ts",
    "backends/screens/",
  ],
  "commands/panel/": [
    ...COMMAND,
    "commands/doctor/checks.ts",
    "commands/record/",
    "commands/listeners.ts",
    "safety/call.ts",
    "safety/desk.ts",
    "safety/audit/",
    "safety/config/",
    "safety/desktop/",
    "safety/person/",
    "safety/windows/forbidden.ts",
    "backends/dbus/",
    "backends/screens/",
    "backends/setup/plan.ts",
    "backends/vision/",
  ],
  "commands/peek/": [...COMMAND, "backends/dbus/", "backends/screens/", "backends/vision/"],
  "commands/profiles/": [...COMMAND, "backends/profiles/", "backends/screens/"],
  "commands/record/": [
    ...COMMAND,
    "commands/flow/saved.ts",
    "commands/flow/variables.ts",
    "safety/audit/",
    "safety/windows/family.ts",
    "backends/vision/",
  ],
  "commands/repl/": [
    ...COMMAND,
    "commands/flow/variables.ts",
    "commands/listeners.ts",
    "commands/screen/options.ts",
    "safety/desktop/desktops.ts",
    "backends/screens/",
  ],
  // Two of its commands are the helpers that keep a mouse plugged in and a selection held.
  "commands/screen/": [
    ...COMMAND,
    "backends/display/wayland/client.ts",
    "backends/display/wlroots/virtual_pointer.ts",
    "backends/display/x11/connect.ts",
    "backends/display/x11/selection_owner.ts",
    "backends/screens/",
  ],
  "commands/test/": [...COMMAND, "commands/flow/", "commands/screen/options.ts"],
  // Only this folder opens the live drivers.
  "safety/desktop/": [
    "safety/",
    "backends/apps/",
    "backends/atspi/accessibility.ts",
    "backends/display/",
    "backends/screens/",
  ],
  "safety/": [
    "safety/desktop/",
    "backends/apps/",
    "backends/dbus/services/",
    "backends/screens/notifications.ts",
    "backends/vision/",
  ],
  "backends/*": ["backends/capabilities/"],
  "backends/apps/": ["backends/profiles/", "backends/screens/", "backends/setup/"],
  "backends/atspi/toolkits/": ["backends/atspi/*"],
  "backends/atspi/": [
    "backends/atspi/toolkits/choose.ts",
    "backends/atspi/toolkits/toolkit.ts",
    "backends/atspi/toolkits/libraries.ts",
    "backends/dbus/",
  ],
  "backends/capabilities/": [],
  "backends/dbus/": [],
  "backends/display/*": ["backends/display/"],
  "backends/display/discovery/": ["backends/display/x11/", "backends/screens/"],
  "backends/display/gnome/": [
    "backends/atspi/*",
    "backends/dbus/",
    "backends/display/portal/",
    "backends/display/wayland/",
    "backends/vision/",
  ],
  "backends/display/hyprland/": ["backends/display/wayland/", "backends/display/wlroots/"],
  "backends/display/kde/": [
    "backends/dbus/",
    "backends/display/portal/",
    "backends/display/wayland/",
    "backends/display/wlroots/capture.ts",
    "backends/display/x11/",
    "backends/vision/",
  ],
  "backends/display/portal/": ["backends/dbus/", "backends/display/*"],
  "backends/display/wayland/": ["backends/display/*"],
  "backends/display/wlroots/": [
    "backends/display/hyprland/hyprland.ts",
    "backends/display/wayland/",
    "backends/vision/",
  ],
  "backends/display/x11/": ["backends/capabilities/", "backends/display/*", "backends/vision/"],
  "backends/os/": [],
  "backends/profiles/": ["backends/screens/state_file.ts"],
  "backends/screens/": ["backends/dbus/", "backends/display/wayland/client.ts", "backends/display/x11/"],
  "backends/setup/": ["backends/apps/desktop_entries.ts", "backends/dbus/", "backends/display/gnome/extension/"],
  "backends/vision/": [],
};
const EVERYWHERE = ["backends/*", "backends/os/"];

function fits(file, name) {
  if (name.endsWith("/*")) return dirname(file) === dirname(name);
  return name.endsWith("/") ? file.startsWith(name) : file === name;
}

function* sources(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(join(ROOT, folder))) {
    if (isDirectory) yield* sources(join(folder, name));
    else if (/\.tsx?$/.test(name)) yield join(folder, name);
  }
}

const textOf = (file) => Deno.readTextFileSync(join(ROOT, file));
const importsOf = new Map(
  ["main.ts", ...["commands", "safety", "backends"].flatMap((folder) => [...sources(folder)])].map((file) => [
    file,
    [...textOf(file).matchAll(/(?:from |import\(\s*)"(\.[^"]+)"/g)].map(([, path]) => join(dirname(file), path)),
  ]),
);
const rowOf = (file) => Object.keys(ALLOWED).find((name) => fits(file, name));
const crossings = [...importsOf]
  .flatMap(([file, targets]) => targets.map((target) => ({ file, target, row: rowOf(file) })))
  .filter(({ target, row }) => rowOf(target) !== row && !EVERYWHERE.some((name) => fits(target, name)));

Deno.test("each folder imports only what it is allowed", () => {
  assertEquals([...importsOf.keys()].filter((file) => !rowOf(file)), []);
  const strays = crossings.filter(({ target, row }) => !ALLOWED[row].some((name) => fits(target, name)));
  assertEquals(strays.map(({ file, target }) => `${file} -> ${target}`), []);
});

Deno.test("no folder is allowed what it does not import", () => {
  const unused = Object.entries(ALLOWED).flatMap(([row, names]) =>
    names.filter((name) =>
      !COMMAND.includes(name) && !crossings.some((each) => each.row === row && fits(each.target, name))
    )
      .map((name) => `${row} -> ${name}`)
  );
  assertEquals(unused, []);
});

Deno.test("no command imports another's definition", () => {
  const isDefinition = (file) => importsOf.has(file) && /^export default defineCommand/m.test(textOf(file));
  const borrowed = [...importsOf].flatMap(([file, targets]) =>
    file === "commands/registry.ts" ? [] : targets.filter(isDefinition).map((target) => `${file} -> ${target}`)
  );
  assertEquals(borrowed, []);
});

Deno.test("no imports go round in a circle, even of types", () => {
  const [circles, done] = [[], new Set()];
  const follow = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (done.has(file)) return;
    for (const target of importsOf.get(file) ?? []) follow(target, [...trail, file]);
    done.add(file);
  };
  for (const file of importsOf.keys()) follow(file, []);
  assertEquals(circles, []);
});
