// A portal answers a call with a request object at once, and with its result in a signal, perhaps after a dialog.
import { DeskError } from "../../errors.ts";
import { type Bus, DBusError, type Variants } from "../../dbus/bus.ts";
import { withDeadline } from "../../os/wait.ts";
import { oneLine } from "../../text.ts";

export const PORTAL = { destination: "org.freedesktop.portal.Desktop", path: "/org/freedesktop/portal/desktop" };
const REQUEST = "org.freedesktop.portal.Request";
/** An MCP client gives up on a call after a minute. */
const CONSENT_LIMIT_MS = 45_000;
/** The first call may have to start the portal. */
const START_LIMIT_MS = 30_000;
const RESPONSE = { success: 0, cancelled: 1 } as const;

export interface PortalCall {
  /** Such as "RemoteDesktop". */
  portal: string;
  member: string;
  /** The arguments that come before the options. */
  signature?: string;
  body?: unknown[];
  options?: Variants;
  /** What it is for; it reads like "control the keyboard and the pointer". */
  purpose: string;
}

export function newToken(): [string, string] {
  return ["s", `ccdesk${crypto.randomUUID().replaceAll("-", "")}`];
}

function portalFailed(purpose: string, cause: string): DeskError {
  return new DeskError("unavailable", `The desktop's portal cannot let ccdesk ${purpose}: ${oneLine(cause)}`, {
    hint: "Install xdg-desktop-portal and this desktop's part of it, such as xdg-desktop-portal-gnome or -kde.",
  });
}

export async function askPortal<Results>(bus: Bus, call: PortalCall, signal: AbortSignal): Promise<Results> {
  const { portal, member, signature = "", body = [], options, purpose } = call;
  const token = newToken();
  const { promise, resolve } = Promise.withResolvers<[number, Results]>();
  // The response can overtake the reply that names its path, so it is known by the token.
  const filter = { sender: PORTAL.destination, interface: REQUEST, member: "Response" };
  using _listening = await bus.subscribe(filter, ({ path, body }) => {
    if (path?.endsWith(`/${token[1]}`)) resolve(body as [number, Results]);
  }, signal);
  const [path] = await bus.call<[string]>({
    ...PORTAL,
    interface: `org.freedesktop.portal.${portal}`,
    member,
    signature: `${signature}a{sv}`,
    body: [...body, Object.entries({ ...options, handle_token: token })],
  }, { signal, limitMs: START_LIMIT_MS }).catch((error: unknown) => {
    throw error instanceof DBusError ? portalFailed(purpose, error.message) : error;
  });
  const [response, results] = await withDeadline(promise, CONSENT_LIMIT_MS, signal, () => {
    return new DeskError("timeout", `Nobody answered the desktop's question whether ccdesk may ${purpose}`, {
      hint: "Try again, and have a person allow it in the dialog.",
    });
  }).catch((error: unknown) => {
    // Takes the dialog away.
    bus.send({ destination: PORTAL.destination, path, interface: REQUEST, member: "Close" });
    throw error;
  });
  if (response === RESPONSE.success) return results;
  const how = response === RESPONSE.cancelled ? "The person did not allow" : "The desktop did not allow";
  throw new DeskError("denied", `${how} ccdesk to ${purpose}`, {
    hint: "A person can allow it in the dialog that the next try opens, or in the desktop's privacy settings.",
  });
}
