// snapd starts a browser only through the person's own systemd, and then gives it their real home and its profile.
import { basename } from "@std/path/posix";
import { DeskError } from "../errors.ts";
import { scriptText } from "../setup/chromium_apps.ts";

const BROWSERS = /^(firefox|thunderbird|chromium|brave|opera|vivaldi)\b/;

/** By its own path, by `snap run`, or by a wrapper that hands over to it, as Ubuntu's /usr/bin/firefox does. */
function snapIn(program: string, argv: string[]): string | undefined {
  if (basename(program) === "snap" && argv[1] === "run") return argv.slice(2).find((word) => !word.startsWith("-"));
  const started = basename(program) === "env" ? argv.slice(1).find((word) => !/^\w+=/.test(word)) ?? "" : program;
  return started.match(/\/snap\/bin\/([^/]+)$/)?.[1] ??
    scriptText(program)?.match(/^\s*exec +\S*\/snap\/bin\/([\w.-]+)/m)?.[1];
}

export function refuseSnapBrowser(program: string, argv: string[]): void {
  const name = snapIn(program, argv) ?? "";
  if (!BROWSERS.test(name)) return;
  throw new DeskError("unavailable", `Cannot start the Snap ${name} on a private screen: it would use your real home`, {
    hint: "Install a build that is no Snap, such as Mozilla's own .deb or archive, or use your own desktop.",
  });
}
