import { DeskError } from "../backends/errors.ts";
import { liftStop, stopInForce } from "../safety/person/stop.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { hasTerminal, newCode, readTyped } from "./shared/input/terminal_code.ts";

async function personConfirms({ progress, signal }: Context): Promise<boolean> {
  if (!hasTerminal()) return false;
  const code = newCode();
  progress(`A person set this STOP. To lift it, type ${code} and Enter:`);
  return await readTyped(signal) === code;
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
