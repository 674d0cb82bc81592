// The extension's files. GNOME 45 replaced its own module system with the standard one, so the parts are joined into one
// script, between a head and a tail that suit the Shell.
import arrange from "./arrange.js" with { type: "text" };
import { BUS_NAME, OBJECT_PATH, PROTOCOL, UUID } from "./names.ts";
import scene from "./scene.js" with { type: "text" };
import service from "./service.js" with { type: "text" };

const LIBRARIES = ["Clutter", "Gio", "GLib", "Meta", "Shell"];
const SHELL_MODULES = Object.entries({ Main: "ui/main", Keyboard: "ui/status/keyboard" });

/** The newest that the extension has been run on. */
export const NEWEST_SHELL = 51;

const FORMATS = [
  {
    versions: [43, 44],
    head: [
      `const { ${LIBRARIES.join(", ")} } = imports.gi;`,
      ...SHELL_MODULES.map(([name, path]) => `const ${name} = imports.${path.replaceAll("/", ".")};`),
    ],
    tail: "function init() {\n  return new Service();\n}",
  },
  {
    versions: [45, 46, 47, 48, 49, 50, NEWEST_SHELL],
    head: [
      ...LIBRARIES.map((name) => `import ${name} from "gi://${name}";`),
      ...SHELL_MODULES.map(([name, path]) => `import * as ${name} from "resource:///org/gnome/shell/${path}.js";`),
    ],
    tail: "export default Service;",
  },
];

/** By file name. Undefined for a Shell that is too old. A newer one than is known gets the newest format. */
export function extensionFiles(shellVersion: number): Record<string, string> | undefined {
  const format = FORMATS.find(({ versions }) => versions.includes(Math.min(shellVersion, NEWEST_SHELL)));
  if (!format) return undefined;
  const names = Object.entries({ BUS_NAME, OBJECT_PATH, PROTOCOL }).map(([name, value]) => {
    return `const ${name} = ${JSON.stringify(value)};`;
  });
  const parts = [scene, arrange, service].map((part) => part.replace(/^(import .*\n|export )/gm, ""));
  const metadata = {
    uuid: UUID,
    name: "ccdesk",
    description: "Gives ccdesk, and any other program of yours, windows, pictures, the clipboard and text input.",
    "shell-version": [...new Set([...format.versions, shellVersion])].map(String),
  };
  return {
    "extension.js": `${[...format.head, ...names, "", ...parts, format.tail].join("\n")}\n`,
    "metadata.json": `${JSON.stringify(metadata, null, 2)}\n`,
  };
}
