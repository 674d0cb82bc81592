// A desktop notification with buttons. Any program on the bus can fake a press of one, so none may stand for an approval.
import { DeskError } from "../../errors.ts";
import { type Bus, DBusError, type Message } from "../bus.ts";
import { NEVER_ABORTED, until, Wakeup } from "../../os/wait.ts";

const DAEMON = {
  destination: "org.freedesktop.Notifications",
  path: "/org/freedesktop/Notifications",
  interface: "org.freedesktop.Notifications",
} as const;
const CRITICAL = 2;

export interface Notice {
  title: string;
  /** Plain text. */
  body: string;
  /** Labels by key. The key `default` is a click on the notification itself. */
  actions: Record<string, string>;
  limitMs: number;
  /** Shown also under Do Not Disturb. */
  isUrgent?: boolean;
}

function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

async function show(
  bus: Bus,
  { title, body, actions, limitMs, isUrgent }: Notice,
  signal: AbortSignal,
): Promise<number> {
  try {
    const [abilities] = await bus.call<[string[]]>({ ...DAEMON, member: "GetCapabilities" }, { signal });
    const text = abilities.includes("body-markup") ? escapeMarkup(body) : body;
    const hints = isUrgent ? [["urgency", ["y", CRITICAL]]] : [];
    const expiry = Math.min(Math.ceil(limitMs), 2 ** 31 - 1);
    const fields = ["ccdesk", 0, "dialog-question", title, text, Object.entries(actions).flat(), hints, expiry];
    // Not aborted with the rest: without its id, a notification that was already on its way could not be closed.
    const unaborted = { signal: NEVER_ABORTED };
    return (await bus.call<[number]>(
      { ...DAEMON, member: "Notify", signature: "susssasa{sv}i", body: fields },
      unaborted,
    ))[0];
  } catch (error) {
    if (!(error instanceof DBusError)) throw error;
    throw new DeskError("unavailable", `This desktop shows no notifications: ${error.message}`, {
      hint: "Start a notification daemon, such as dunst or mako.",
    });
  }
}

/** The key of the action that was chosen, or undefined for none. The notification is taken down however this ends. */
export async function notify(bus: Bus, notice: Notice, signal: AbortSignal): Promise<string | undefined> {
  const wakeup = new Wakeup();
  const heard: Message[] = [];
  const filter = { sender: DAEMON.destination, interface: DAEMON.interface };
  using _signals = await bus.subscribe(filter, (message) => (heard.push(message), wakeup.notify()), signal);
  const id = await show(bus, notice, signal);
  try {
    const isEnd = ({ member, body }: Message): boolean =>
      body?.[0] === id && (member === "ActionInvoked" || member === "NotificationClosed");
    const end = await until(() => heard.find(isEnd), { limitMs: notice.limitMs, signal, wakeup, everyMs: Infinity });
    return end?.member === "ActionInvoked" ? String(end.body?.[1]) : undefined;
  } finally {
    const close = { ...DAEMON, member: "CloseNotification", signature: "u", body: [id] };
    await bus.call(close, { signal: NEVER_ABORTED, limitMs: 1000 }).catch(() => {});
  }
}
