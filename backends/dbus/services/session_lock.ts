import { Bus, BUS_DAEMON, sessionBusAddress } from "../bus.ts";

const ANSWER_LIMIT_MS = 1000;
const SCREEN_SAVERS = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"].map((desktop) =>
  `org.${desktop}.ScreenSaver`
);
const LOGIN = "org.freedesktop.login1";

async function screenSaverIsOn(env: Record<string, string>, signal: AbortSignal): Promise<boolean> {
  const address = sessionBusAddress(env);
  if (!address) return false;
  const options = { signal, limitMs: ANSWER_LIMIT_MS };
  using bus = await Bus.connect(address, options);
  // Calling one that is not running would start it.
  const [running] = await bus.call<[string[]]>({ ...BUS_DAEMON, member: "ListNames" }, options);
  const answers = await Promise.allSettled(
    SCREEN_SAVERS.filter((name) => running.includes(name)).map((name) => {
      const call = { destination: name, path: `/${name.replaceAll(".", "/")}`, interface: name, member: "GetActive" };
      return bus.call<[boolean]>(call, options);
    }),
  );
  return answers.some((answer) => answer.status === "fulfilled" && answer.value[0]);
}

async function loginIsLocked(env: Record<string, string>, signal: AbortSignal): Promise<boolean> {
  const options = { signal, limitMs: ANSWER_LIMIT_MS };
  using bus = await Bus.connect(env.DBUS_SYSTEM_BUS_ADDRESS || "unix:path=/run/dbus/system_bus_socket", options);
  const user = { destination: LOGIN, path: `/org/freedesktop/login1/user/_${Deno.uid()}`, interface: `${LOGIN}.User` };
  const [, path] = await bus.property<[string, string]>(user, "Display", options);
  const session = { destination: LOGIN, path, interface: `${LOGIN}.Session` };
  const display = await bus.property<string>(session, "Display", options);
  const isThisDesktop = display === "" || display === env.DISPLAY?.replace(/\.\d+$/, "");
  return isThisDesktop && await bus.property<boolean>(session, "LockedHint", options);
}

/** Whether the person's desktop says that it is locked. What cannot be asked counts as not locked. */
export async function isSessionLocked(env: Record<string, string>, signal: AbortSignal): Promise<boolean> {
  const answers = await Promise.allSettled([screenSaverIsOn(env, signal), loginIsLocked(env, signal)]);
  signal.throwIfAborted();
  return answers.some((answer) => answer.status === "fulfilled" && answer.value);
}
