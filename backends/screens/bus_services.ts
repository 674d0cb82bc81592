// The services that ccdesk itself gives a screen's apps. The bus starts them when an app calls, and they end when it
// has been quiet, so that an idle screen keeps no Deno process.
import { Bus, BUS_DAEMON, type Method, PROPERTIES } from "../dbus/bus.ts";
import { connectX11 } from "../display/x11/connect.ts";
import { Wakeup } from "../os/wait.ts";
import { ACCESSIBILITY_BUS, NOTIFICATIONS } from "./bus.ts";
import { screenVariables } from "./environment.ts";
import { logNotification } from "./notifications.ts";
import type { ScreenState } from "./state_file.ts";
import { showAccessibilityBus } from "./x_setup.ts";

const QUIET_MS = 1500;
const NOTIFICATIONS_PATH = "/org/freedesktop/Notifications";
const ACCESSIBILITY_PATH = "/org/a11y/bus";
const EXPIRED = 1;

function notificationMethods(screen: ScreenState, bus: Bus): Record<string, Method> {
  // Ids must not repeat from one run of this process to the next.
  let lastId = Date.now() % 2 ** 31;
  return {
    GetCapabilities: { returns: "as", run: () => [["body", "actions"]] },
    GetServerInformation: { returns: "ssss", run: () => ["ccdesk", "ccdesk", "1", "1.2"] },
    CloseNotification: { run: () => {} },
    Notify: {
      returns: "u",
      run([app, replaces, _icon, title, body]) {
        logNotification(screen, String(app), String(title), String(body));
        const id = Number(replaces) || ++lastId;
        // After the reply. Nobody will ever click it, and some senders wait until it closes.
        const closed = { path: NOTIFICATIONS_PATH, interface: NOTIFICATIONS, member: "NotificationClosed" };
        setTimeout(() => bus.emit({ ...closed, signature: "uu", body: [id, EXPIRED] }), 100);
        return [id];
      },
    },
  };
}

/** For apps that ask where the accessibility bus is and whether it is on, instead of reading their environment. */
function statusMethods(): Record<string, Method> {
  // AccessKit, under egui and Slint, publishes nothing until it is told of a screen reader.
  const status = { IsEnabled: ["b", true], ScreenReaderEnabled: ["b", true] };
  return {
    Get: { returns: "v", run: () => [status.IsEnabled] },
    GetAll: { returns: "a{sv}", run: () => [Object.entries(status)] },
    Set: { run: () => {} },
  };
}

/** It answers for every service, under whichever name it is then given. */
async function openServices(screen: ScreenState, onCall: () => void, signal: AbortSignal): Promise<Bus> {
  const address = screenVariables(screen).DBUS_SESSION_BUS_ADDRESS;
  const bus = await Bus.connect(address, { signal });
  const serve = (path: string, interfaceName: string, methods: Record<string, Method>): void => {
    const watched = Object.entries(methods).map(([member, { returns, run }]): [string, Method] => [
      member,
      { returns, run: (body, message) => (onCall(), run(body, message)) },
    ]);
    bus.serve(path, interfaceName, Object.fromEntries(watched));
  };
  serve(NOTIFICATIONS_PATH, NOTIFICATIONS, notificationMethods(screen, bus));
  serve(ACCESSIBILITY_PATH, ACCESSIBILITY_BUS, { GetAddress: { returns: "s", run: () => [address] } });
  serve(ACCESSIBILITY_PATH, PROPERTIES, statusMethods());
  return bus;
}

/**
 * The root window has the address for just as long as the name has an owner. Qt 5.15 mostly publishes nothing when it
 * finds the owner alone, since it does not wait for the answer; nor does Qt 6.4 when it finds the address alone.
 */
async function announce(screen: ScreenState, name: string, isOwned: boolean, signal: AbortSignal): Promise<void> {
  if (name !== ACCESSIBILITY_BUS || screen.options.server === "wayland") return;
  const env = screenVariables(screen);
  await using x11 = await connectX11(env, signal);
  await showAccessibilityBus(x11, isOwned ? env.DBUS_SESSION_BUS_ADDRESS : null, signal);
}

/** For a process that stays with its screen anyway. It spares the first app the start of another. */
export async function holdAccessibilityName(screen: ScreenState, signal: AbortSignal): Promise<Disposable> {
  using held = new DisposableStack();
  await held.use(await openServices(screen, () => {}, signal)).requestName(ACCESSIBILITY_BUS, signal);
  await announce(screen, ACCESSIBILITY_BUS, true, signal);
  return held.move();
}

export async function serveBusName(screen: ScreenState, name: string, signal: AbortSignal): Promise<void> {
  const called = new Wakeup();
  using bus = await openServices(screen, called.notify, signal);
  if (!await bus.requestName(name, signal)) return;
  await announce(screen, name, true, signal);
  while (await called.wait(QUIET_MS, signal));
  await announce(screen, name, false, signal);
  // Calls that were on their way arrive before this answer. Later ones start a new process.
  await bus.call({ ...BUS_DAEMON, member: "ReleaseName", signature: "s", body: [name] }, { signal });
  while (await called.wait(200, signal));
}
