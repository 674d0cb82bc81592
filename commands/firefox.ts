import { DeskError, usageError } from "../backends/errors.ts";
import { until } from "../backends/os/wait.ts";
import {
  findFirefox,
  REMOTE_FLAGS,
  REMOTE_WARNING,
  type RunningFirefox,
  runningFirefoxes,
} from "../backends/setup/firefox.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";

const QUIT_LIMIT_MS = 120_000;

/** Firefox holds the person's tabs and unsent forms, so only they may end it. */
async function awaitQuit({ pid }: RunningFirefox, context: Context): Promise<void> {
  const { signal } = context;
  const limitMs = context.waitMs(Deno.stderr.isTerminal() ? QUIT_LIMIT_MS : 0);
  if (limitMs > 0) context.progress("Please quit Firefox (Ctrl+Q). ccdesk then starts it again.");
  const hasQuit = async (): Promise<true | undefined> => (await runningFirefoxes(signal)).length === 0 || undefined;
  if (await until(hasQuit, { limitMs, signal, everyMs: 250 })) return;
  throw new DeskError("unavailable", `Firefox is running (pid ${pid}), and takes this setting only as it starts`, {
    hint: "Quit Firefox yourself (Ctrl+Q), then run this again.",
  });
}

export default defineCommand({
  name: "firefox",
  summary: "Start your own Firefox with remote control on, for install --firefox mine",
  details: `If Firefox is running it asks you to quit it, and never quits it itself. ${REMOTE_WARNING}`,
  args: { off: arg.flag("Start it again without remote control") },
  examples: [[], ["--off"]],
  touches: {
    state: "start Firefox",
    setUp: ({ off }) => off ? undefined : "turn on remote control of the person's Firefox",
  },
  runsSteps: true,
  async run({ off }, context) {
    if (context.options.screen !== null) {
      const hint = "Leave --screen out, and unset CCDESK_SCREEN.";
      throw usageError("ccdesk firefox starts your own Firefox, which belongs on your own desktop", hint);
    }
    const running = await runningFirefoxes(context.signal);
    const controlled = running.find(({ remoteFlags }) => remoteFlags.length >= (off ? 1 : REMOTE_FLAGS.length));
    if (off && !controlled) return { remote_control: false, started: false, pid: running.at(0)?.pid ?? null };
    if (!off) context.note(REMOTE_WARNING);
    if (!off && controlled) return { remote_control: true, started: false, pid: controlled.pid };

    const program = findFirefox();
    if (!program) {
      throw new DeskError("unavailable", "Firefox is not installed: there is no firefox or firefox-esr on PATH", {
        hint: "Install it with your package manager.",
      });
    }
    // A missing desktop is found out before the person closes their tabs.
    await context.desk();
    if (running.length > 0) await awaitQuit(controlled ?? running[0], context);
    const { data } = await context.call({ tool: "launch", command: [program, ...off ? [] : REMOTE_FLAGS] });
    return { remote_control: !off, started: true, pid: data.pid as number };
  },
  text({ remote_control, started }) {
    const state = remote_control ? "on" : "off";
    return started ? `Started Firefox with remote control ${state}` : `Firefox's remote control is already ${state}`;
  },
});
