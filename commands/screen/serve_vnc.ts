import { runningScreen } from "../../backends/screens/find.ts";
import { type Invitation, serveViewer } from "../../backends/screens/vnc.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { portOption } from "./options.ts";

const VIEWER_WAIT_MS = 5 * 60_000;

export default defineCommand({
  name: "screen serve-vnc",
  summary: "Serve one viewer, in the background of `screen watch`",
  hidden: true,
  args: { name: arg.name("The screen"), ...portOption },
  positional: ["name"],
  examples: [["work"]],
  unlogged: () => true,
  touches: { personOnly: "serve a viewer" },
  async run({ name, port }, context) {
    const invite = (invitation: Invitation): Promise<void> => context.write(`${JSON.stringify(invitation)}\n`);
    await serveViewer(runningScreen(name), { port, waitMs: VIEWER_WAIT_MS }, invite, context.signal);
    return {};
  },
  text: () => "",
});
