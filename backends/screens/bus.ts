// One bus serves as both the session bus and the accessibility bus, which saves two processes. It starts only the
// services named here: a stock bus would bring up portals, keyrings and file-system daemons.
import { exists } from "../os/files.ts";
import { isExecutable } from "../os/programs.ts";
import { selfCommand } from "../os/self.ts";
import { shellQuote } from "../text.ts";
import type { ScreenState } from "./state_file.ts";

export const NOTIFICATIONS = "org.freedesktop.Notifications";
export const ACCESSIBILITY_BUS = "org.a11y.Bus";

const REGISTRY = "org.a11y.atspi.Registry";
const REGISTRY_FOLDERS = [
  "/usr/libexec",
  "/usr/lib",
  "/usr/lib/at-spi2-core",
  "/usr/libexec/at-spi2",
  "/usr/lib/at-spi2",
];
/** Without these, apps cannot save their settings, and GNOME Terminal cannot open. */
const APP_SERVICES = ["ca.desrt.dconf", "org.xfce.Xfconf", "org.gnome.Terminal"];

const LIMITS = {
  max_incoming_bytes: 1e9,
  max_outgoing_bytes: 1e9,
  max_message_size: 1e9,
  max_connections_per_user: 10_000,
  max_completed_connections: 10_000,
  max_match_rules_per_connection: 50_000,
  max_replies_per_connection: 50_000,
};

export function findAccessibilityRegistry(): string | undefined {
  return REGISTRY_FOLDERS.map((folder) => `${folder}/at-spi2-registryd`).find(isExecutable);
}

/** Writes the bus's files into a screen's folder, and returns the arguments for dbus-daemon. */
export function prepareBus({ folder, name: screen }: ScreenState): string[] {
  const services = `${folder}/services`;
  Deno.mkdirSync(services, { mode: 0o700 });
  const registry = findAccessibilityRegistry();
  const commands = [NOTIFICATIONS, ACCESSIBILITY_BUS]
    .map((name): [string, string[]] => [name, [...selfCommand(), "screen", "serve-bus", "--", screen, name]]);
  if (registry) commands.push([REGISTRY, [registry]]);
  for (const [name, command] of commands) {
    const line = command.map(shellQuote).join(" ").replaceAll("\\", "\\\\");
    Deno.writeTextFileSync(`${services}/${name}.service`, `[D-BUS Service]\nName=${name}\nExec=${line}\n`);
  }
  for (const name of APP_SERVICES) {
    const installed = `/usr/share/dbus-1/services/${name}.service`;
    if (exists(installed)) Deno.copyFileSync(installed, `${services}/${name}.service`);
  }
  Deno.writeTextFileSync(
    `${folder}/bus.conf`,
    `<busconfig>
  <type>session</type>
  <keep_umask/>
  <listen>unix:path=${folder}/bus</listen>
  <auth>EXTERNAL</auth>
  <servicedir>${services}</servicedir>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
    <allow own="*"/>
  </policy>
${Object.entries(LIMITS).map(([name, value]) => `  <limit name="${name}">${value}</limit>`).join("\n")}
</busconfig>
`,
  );
  return [`--config-file=${folder}/bus.conf`, "--nofork", "--nopidfile"];
}
