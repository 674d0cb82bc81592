// One frame of a monitor's PipeWire stream. Frames come through descriptors, so GStreamer fetches it.
import { DeskError } from "../../errors.ts";
import { findProgram, runProgram } from "../../os/programs.ts";
import { oneLine } from "../../text.ts";
import type { Pixels } from "../../types.ts";
import { answerOf } from "../wayland/socket.ts";
import type { Gnome } from "./desktop.ts";
import type { Stage } from "./monitors.ts";
import { HIDDEN_CURSOR, MutterSession } from "./mutter.ts";

const LAUNCHER = "gst-launch-1.0";

export async function canReadStreams(env: Record<string, string>, signal: AbortSignal): Promise<boolean> {
  const inspector = findProgram(LAUNCHER) && findProgram("gst-inspect-1.0");
  return !!inspector && (await runProgram(inspector, ["pipewiresrc"], { signal, env })).code === 0;
}

export async function grabStream(
  { env, shell }: Gnome,
  { connector, box, density }: Stage["views"][number],
  signal: AbortSignal,
): Promise<Pixels> {
  await using session = await MutterSession.create(shell, "ScreenCast", {}, signal);
  const [path] = await session.ask<[string]>(["RecordMonitor", "sa{sv}", [connector, HIDDEN_CURSOR]], signal);
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const filter = { sender: "org.gnome.Mutter.ScreenCast", path, member: "PipeWireStreamAdded" };
  using _listening = await shell.bus.subscribe(filter, ({ body }) => resolve(body?.[0]), signal);
  await session.start(signal);
  const [width, height] = [box.width, box.height].map((side) => Math.round(side * density));
  const pipeline = `pipewiresrc path=${await answerOf(
    promise,
    signal,
  )} num-buffers=1 ! video/x-raw,format=BGRx ! fdsink`;
  const args = ["-q", ...pipeline.split(" ")];
  const { stdout, stderr } = await runProgram(findProgram(LAUNCHER) ?? LAUNCHER, args, { signal, env });
  if (stdout.length === 4 * width * height) return { width, height, bgrx: stdout };
  throw new DeskError("unavailable", `PipeWire gave no picture: ${oneLine(stderr.trim()) || "it did not say why"}`, {
    hint: "Check that PipeWire and WirePlumber run, or use the extension: `ccdesk install --gnome-extension`.",
  });
}
