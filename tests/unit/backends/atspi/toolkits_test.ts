import { assert, assertEquals } from "@std/assert";
import { toolkitOf } from "../../../../backends/atspi/toolkits/choose.ts";
import { ROOT } from "../../../support/sandbox.ts";

const TOOLKITS = "backends/atspi/toolkits";
const NAME = "(gtk\\d?|gail|qt\\d?|chromium|gecko|firefox|libreoffice|soffice|vcl|java|swing|webkit(gtk)?|accesskit)";
/** A toolkit's name as a whole string or as the start of a pattern, or the property that holds it. */
const NAMING = new RegExp(`["'\`]${NAME}["'\`]|[ (!]/[(^]*${NAME}|toolkitName`, "i");

function* sources(folder: string): Generator<[string, string]> {
  for (const { name, isDirectory } of Deno.readDirSync(`${ROOT}/${folder}`)) {
    const path = `${folder}/${name}`;
    if (isDirectory) yield* sources(path);
    else if (name.endsWith(".ts")) yield [path, Deno.readTextFileSync(`${ROOT}/${path}`)];
  }
}

function linesOutsideToolkits(folders: string[], pattern: RegExp) {
  const files = folders.flatMap((folder) => [...sources(folder)]).filter(([path]) => !path.startsWith(TOOLKITS));
  assert(files.length > 20);
  return files.flatMap(([path, text]) => text.split("\n").filter((line) => pattern.test(line)).map(() => path));
}

Deno.test("no file outside toolkits/ tests a toolkit's name", () => {
  for (const line of [`toolkit === "qt"`, `case "gtk4":`, "if (/^(Gtk|Adw)/.test(name))"]) assert(NAMING.test(line));
  // It asks the app for the name, and hands that to `toolkitOf`.
  const asker = "backends/atspi/application.ts";
  const naming = linesOutsideToolkits(["backends/atspi", "commands/shared/elements"], NAMING);
  assertEquals(naming, [asker, asker, asker]);
});

Deno.test("no file outside toolkits/ imports one toolkit", () => {
  const importing = /toolkits\/(?!choose\.ts|toolkit\.ts|libraries\.ts)\w+\.ts"/;
  assertEquals(linesOutsideToolkits(["backends", "safety", "commands"], importing), []);
});

Deno.test("an app gets the toolkit that drew it, and an unknown one is read as ATK", async () => {
  const apps = [
    ["gtk", "3.24.38", "mousepad", "gtk3"],
    ["GTK", "4.8.3", "nautilus", "gtk4"],
    ["Qt", "5.15.8", "okular", "qt"],
    ["Chromium", "1.0", "Code", "chromium"],
    ["Gecko", "128", "Thunderbird", "gecko"],
    ["VCL", "7.4", "", "libreoffice"],
    ["GTK", "4.8.3", "soffice", "libreoffice"],
    ["constructor", "", "", "gtk3"],
  ];
  for (const [toolkitName, version, title, file] of apps) {
    const expected = (await import(`../../../../${TOOLKITS}/${file}.ts`))[file];
    assert(toolkitOf({ toolkitName, version, title }) === expected, `${toolkitName} ${version} is ${file}`);
  }
});

Deno.test("Qt's rich text is no part of a name, and a name that only has brackets keeps them", () => {
  const nodes = ['<html><head/><body><p>R&amp;D <a href="x">costs</a></p></body></html>', "<none>"].map((name) => ({
    name,
  }));
  nodes.forEach(toolkitOf({ toolkitName: "Qt", version: "5", title: "" }).correctNode);
  assertEquals(nodes.map(({ name }) => name), ["R&D costs", "<none>"]);
});
