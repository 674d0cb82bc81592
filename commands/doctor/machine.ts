// What does not depend on a desktop: programs, languages, screens and the policy.
import { installHint } from "../../backends/os/packages.ts";
import { folder } from "../../backends/os/paths.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { findAccessibilityRegistry } from "../../backends/screens/bus.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import { REMOTE_WARNING, runningFirefoxes } from "../../backends/setup/firefox.ts";
import { quote } from "../../backends/text.ts";
import { installedLanguages, parseLanguages } from "../../backends/vision/ocr/tesseract.ts";
import { describePolicy } from "../../safety/config/config.ts";
import { loadConfig } from "../../safety/config/load.ts";
import { whyNeverMatching } from "../../safety/config/title_pattern.ts";
import { stopInForce } from "../../safety/person/stop.ts";
import type { Caller } from "../../safety/types.ts";
import { type Check, examine, type Finding } from "./checks.ts";

const SCREEN_PROGRAMS = ["Xvfb", "openbox", "dbus-daemon", "at-spi2-registryd", "flock", "ps"];

export function screenPrograms(): Finding {
  const missing = SCREEN_PROGRAMS.filter((name) => {
    return !(name === "at-spi2-registryd" ? findAccessibilityRegistry() : findProgram(name));
  });
  if (missing.length === 0) return `${SCREEN_PROGRAMS.join(", ")} are installed`;
  return { detail: `a private screen needs ${missing.join(", ")}`, fix: installHint(missing) };
}

async function ocr(signal: AbortSignal): Promise<Finding> {
  const installed = await installedLanguages(signal);
  const wanted = parseLanguages((await loadConfig()).ocr.lang).split("+");
  const missing = wanted.filter((name) => !installed.includes(name));
  const detail = `tesseract with ${installed.join(", ") || "no language"}; reading ${wanted.join("+")}`;
  return missing.length === 0 ? detail : { detail, fix: installHint(missing.map((name) => `tesseract:${name}`)) };
}

function screens(): Finding {
  const records = allScreens();
  const crashed = records.find((screen) => !isRunning(screen));
  const named = records.map((screen) => `${screen.name} (${isRunning(screen) ? screen.display : "crashed"})`);
  const detail = named.join(", ") || "none running";
  return crashed ? { detail, fix: `Run \`ccdesk screen restart ${crashed.name}\`, or stop it.` } : detail;
}

async function firefox(signal: AbortSignal): Promise<Finding> {
  const open = (await runningFirefoxes(signal)).find(({ remoteFlags }) => remoteFlags.length > 0);
  return open ? { detail: `remote control is on (pid ${open.pid})`, fix: REMOTE_WARNING } : "remote control is off";
}

function stop(): Finding {
  return stopInForce() ? { detail: "on, so no input is sent", fix: "A person can lift it with: ccdesk resume" } : "off";
}

async function policy({ readOnly }: Caller): Promise<Finding> {
  return [...describePolicy(await loadConfig()), ...readOnly ? ["read-only"] : []].join("; ");
}

async function patterns(): Promise<Finding> {
  const { windows } = (await loadConfig()).forbidden;
  const dead = windows.flatMap(({ source }) =>
    [whyNeverMatching(source) ?? []].flat().map((why) => `${quote(source)} can never match: ${why}`)
  );
  const fix = "Mend it under [forbidden] windows. Text with a backslash goes in 'single quotes'.";
  return dead.length > 0 ? { detail: dead.join("; "), fix } : `${windows.length} for forbidden windows`;
}

export function machineChecks(caller: Caller, signal: AbortSignal): Promise<Check[]> {
  return Promise.all([
    examine("running screens", "optional", screens),
    examine("ocr", "optional", () => ocr(signal)),
    examine("firefox", "optional", () => firefox(signal)),
    examine("folders", "essential", () => `runtime ${folder("runtime")}, state ${folder("state")}`),
    examine("stop", "optional", stop),
    examine("patterns", "optional", patterns),
    examine("policy", "essential", () => policy(caller)),
  ]);
}
