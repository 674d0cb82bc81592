// Decides how an app on a private screen may have the person's own data.
import { basename } from "@std/path/posix";
import { exists } from "../os/files.ts";
import { listMarked } from "../os/process_marks.ts";
import { homeFolder } from "../os/paths.ts";
import { listProcesses } from "../os/processes.ts";
import { NEVER_ABORTED } from "../os/wait.ts";
import { flatpakInstallations } from "../os/xdg.ts";
import { FIREFOX_NAMES, ruleFor } from "../profiles/policy.ts";
import { isGuardedSite } from "../profiles/sites.ts";
import type { ScreenState } from "../screens/state_file.ts";
import type { OwnData, ResolvedApp } from "../types.ts";

/** These run other programs, so that one of them is running says nothing about the app. */
const RUNNERS =
  /^(env|(ba|da|z|fi)?sh|python[\d.]*|perl|ruby|node|deno|java|flatpak|nice|setsid|timeout|exec|sleep|cat)$/;
/** The kernel keeps this much of a process's name. */
const NAME_LENGTH = 15;
const OWN_SCREEN = "Use it on the person's own screen, or on a private one without their data.";

function flatpakIdOf({ argv }: ResolvedApp): string | undefined {
  const run = argv.findIndex((word, index) => word === "run" && basename(argv[index - 1] ?? "") === "flatpak");
  return run < 0
    ? undefined
    : argv.slice(run).map((word) => word.match(/^(?:app\/)?(\w[\w-]*(?:\.[\w-]+){2,})(\/|$)/)?.[1]).find(Boolean);
}

/** Undefined when its permissions cannot be found. */
function usesKeyring(id: string): boolean | undefined {
  const metadata = flatpakInstallations().map((root) => `${root}/app/${id}/current/active/metadata`).find(exists);
  if (metadata === undefined) return undefined;
  // The Secret portal needs no permission, and leaves a keyring file among the app's data.
  return /^(org\.freedesktop\.secrets|org\.kde\.kwalletd\d*|org\.gnome\.keyring\S*)=|^sockets=.*session-bus/m
    .test(Deno.readTextFileSync(metadata)) || exists(`${homeFolder()}/.var/app/${id}/data/keyrings`);
}

async function runsElsewhere({ names }: ResolvedApp, screen: ScreenState): Promise<boolean> {
  const own = names.map((name) => basename(name)).filter((name) => !RUNNERS.test(name)).map((name) =>
    name.slice(0, NAME_LENGTH)
  );
  const purpose = "Telling whether an app is already running";
  const [lines, onScreen] = await Promise.all([
    listProcesses(["-u", String(Deno.uid())], ["pid", "state", "comm"], NEVER_ABORTED, purpose),
    listMarked(screen.family),
  ]);
  return lines.map((line) => line.match(/^(\d+) [^Z] (.*)$/))
    .some((row) => row && own.includes(row[2].toLowerCase()) && !onScreen.includes(Number(row[1])));
}

export async function ownDataFor(app: ResolvedApp, screen: ScreenState, sites: string[]): Promise<OwnData> {
  const refuse = (reason: string, hint = OWN_SCREEN): OwnData => ({ route: "refuse", reason, hint });
  const rule = ruleFor(app.names);
  const flatpak = flatpakIdOf(app);
  const isFirefox = app.names.some((name) => FIREFOX_NAMES.includes(name));
  if (rule?.policy === "never-twice") {
    return refuse(
      `${rule.app} must never run twice on one account, or it can lose messages and files or sign the other copy out`,
    );
  }
  if (rule?.policy === "real-screen" || flatpak && !isFirefox && usesKeyring(flatpak)) {
    const why = rule?.by === "user"
      ? "is kept to the real screen by its policy"
      : "keeps its sign-ins in the keyring of the real screen";
    return refuse(`${rule?.app ?? flatpak} ${why}`);
  }
  if (sites.length > 0 && !isFirefox) return refuse("only Firefox's data can be copied by site", "Leave --site out.");
  const guarded = sites.find(isGuardedSite);
  if (guarded) {
    return refuse(`${guarded} is a bank, payment, government or central sign-in site, and those are never copied`);
  }
  if (isFirefox || flatpak && rule?.policy !== "share" && usesKeyring(flatpak) === false) {
    return { route: "copy", app: flatpak ?? "firefox", isFirefox, flatpak };
  }
  if (rule?.policy === "copy") {
    return refuse(`ccdesk can copy only the data of Firefox and of Flatpak apps, not that of ${rule.app}`);
  }
  if (rule || !flatpak && !await runsElsewhere(app, screen)) return { route: "share" };
  const name = flatpak ?? basename(app.program);
  return refuse(
    "it has no policy and may already be running, and two copies could damage its data",
    `Quit it first. If two can safely run at once, the person can say so: ccdesk profiles policy ${name} share`,
  );
}
