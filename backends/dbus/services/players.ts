import { Bus, BUS_DAEMON, sessionBusAddress } from "../bus.ts";

const MPRIS = "org.mpris.MediaPlayer2";
const ANSWER_LIMIT_MS = 500;

/** The names of the media players that say they are playing. What they play is not asked. */
export async function playingPlayers(env: Record<string, string>, signal: AbortSignal): Promise<string[]> {
  const address = sessionBusAddress(env);
  if (!address) return [];
  const options = { signal, limitMs: ANSWER_LIMIT_MS };
  using bus = await Bus.connect(address, options);
  const [names] = await bus.call<[string[]]>({ ...BUS_DAEMON, member: "ListNames" }, options);
  const players = names.filter((name) => name.startsWith(`${MPRIS}.`));
  const states = await Promise.allSettled(players.map((destination) => {
    const player = { destination, path: "/org/mpris/MediaPlayer2", interface: `${MPRIS}.Player` };
    return bus.property<string>(player, "PlaybackStatus", options);
  }));
  signal.throwIfAborted();
  return players.filter((_, index) => states[index].status === "fulfilled" && states[index].value === "Playing")
    .map((name) => name.slice(MPRIS.length + 1).replace(/\.instance.*/, ""));
}
