// Tells Chromium and Electron apps by the runtime files beside their program, since their names say nothing.
import { basename, dirname } from "@std/path/posix";
import { orNothing } from "../errors.ts";
import { listFolder } from "../os/files.ts";
import { findSystemProgram, isExecutable } from "../os/programs.ts";
import { commandsIn } from "../os/words.ts";
import { flatpakInstallations } from "../os/xdg.ts";

const MAX_SCRIPT_BYTES = 65_536;
const DEEPEST_WRAPPER = 3;
const DEEPEST_IN_PACKAGE = 4;

/** An app that only embeds CEF or QtWebEngine has such files too, but would take the flag for a file to open. */
function holdsRuntime(folder: string): boolean {
  const names = orNothing(() => listFolder(folder)) ?? [];
  return names.includes("resources.pak") &&
    names.some((name) => /^(v8_context_snapshot|snapshot_blob|chrome_100)/.test(name)) &&
    !names.some((name) => /^(libcef\.so|cef.*\.pak|qtwebengine_)/.test(name));
}

function holdsRuntimeBelow(folder: string, depth: number): boolean {
  if (holdsRuntime(folder)) return true;
  const inside = depth > 0 ? orNothing(() => [...Deno.readDirSync(folder)]) ?? [] : [];
  return inside.some(({ name, isDirectory }) => isDirectory && holdsRuntimeBelow(`${folder}/${name}`, depth - 1));
}

export function scriptText(path: string): string | undefined {
  const text = orNothing(() => Deno.statSync(path).size <= MAX_SCRIPT_BYTES ? Deno.readTextFileSync(path) : "");
  return text?.startsWith("#!") ? text : undefined;
}

function runsChromium(word: string, depth: number): boolean {
  const path = orNothing(() => Deno.realPathSync(findSystemProgram(word)!));
  if (path === undefined) return false;
  const folder = dirname(path);
  if (holdsRuntime(folder)) return true;
  const script = scriptText(path);
  if (script === undefined) return false;
  // Wrappers work out their folder from variables, so it is looked for where packages put it.
  const [prefix, name] = [dirname(folder), basename(path)];
  if ([prefix, ...["lib", "lib64", "share"].map((kind) => `${prefix}/${kind}/${name}`)].some(holdsRuntime)) return true;
  // Only what it hands over to, with its arguments: a script that merely opens a page in a browser is no such app.
  return depth < DEEPEST_WRAPPER && commandsIn(script).some((words) => {
    const program = words.find((each) => !/^(exec|env|\w+=.*)$/.test(each));
    const isNamed = program !== undefined && (words[0] === "exec" || isExecutable(program));
    return isNamed && words.includes("$@") && runsChromium(program, depth + 1);
  });
}

/** Which word of a command the app's own flags may follow. Undefined when it is not a Chromium or Electron app. */
export function chromiumWordIn(argv: string[]): number | undefined {
  const at = argv.findIndex((word) => !/^((.*\/)?env|\w+=.*)$/s.test(word));
  const program = argv[at] ?? "";
  if (basename(program) === "flatpak") {
    const id = argv.findIndex((word, index) => index > at + 1 && !word.startsWith("-"));
    const folders = flatpakInstallations().map((root) => `${root}/app/${argv[id]}/current/active/files`);
    return folders.some((folder) => holdsRuntimeBelow(folder, DEEPEST_IN_PACKAGE)) ? id : undefined;
  }
  const snap = program.match(/^(.*\/snap)\/bin\/([^./]+)/);
  const found = snap
    ? holdsRuntimeBelow(`${snap[1]}/${snap[2]}/current`, DEEPEST_IN_PACKAGE)
    : runsChromium(program, 0);
  return found ? at : undefined;
}
