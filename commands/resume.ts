import { DeskError } from "../backends/errors.ts";
import { unlessAborted } from "../backends/os/wait.ts";
import { liftStop, stopInForce } from "../safety/person/stop.ts";
import { type Context, defineCommand } from "./kit/define.ts";

/** The answer cannot be known in advance, so input that was piped or typed ahead does not give it. */
async function personConfirms({ progress, signal }: Context): Promise<boolean> {
  if (!Deno.stdin.isTerminal() || !Deno.stderr.isTerminal()) return false;
  const code = String(1000 + crypto.getRandomValues(new Uint16Array(1))[0] % 9000);
  progress(`A person set this STOP. To lift it, type ${code} and Enter:`);
  const buffer = new Uint8Array(64);
  const length = await unlessAborted(Deno.stdin.read(buffer), signal);
  return new TextDecoder().decode(buffer.subarray(0, length ?? 0)).trim() === code;
}

export default defineCommand({
  name: "resume",
  summary: "Lift STOP",
  details:
    "One set with `stop --user`, in the panel or from the tray is lifted only by a person: in the panel, or by " +
    "answering a prompt on a terminal.",
  args: {},
  examples: [[]],
  touches: { liftsStop: true },
  async run(_args, context) {
    const stop = stopInForce();
    if (stop === "user" && !await personConfirms(context)) {
      throw new DeskError("stopped", "A person set this STOP, and only a person lifts it", {
        hint: "Press Resume in ccdesk panel, or run ccdesk resume in a terminal and answer its prompt.",
      });
    }
    if (stop === "user") liftStop("user");
    liftStop("cli");
    return { stopped: false, was_stopped: stop !== undefined };
  },
  text: ({ was_stopped }) => was_stopped ? "STOP is lifted." : "STOP was not on.",
});
