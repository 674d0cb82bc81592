import { DeskError, type ErrorName } from "../../backends/errors.ts";
import { MARK_VARIABLE, markingWords, newMark } from "../../backends/os/process_marks.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { withDeadline } from "../../backends/os/wait.ts";
import { runningScreen } from "../../backends/screens/find.ts";
import type { Invitation } from "../../backends/screens/vnc.ts";
import { defineCommand } from "../kit/define.ts";
import { chosenName, portOption, screenName } from "./options.ts";

type Answer = Invitation | { error: { name: ErrorName; message: string; hint: string } };

function silent(): DeskError {
  return new DeskError("unavailable", "The VNC server did not start", { hint: "Look in the screen's logs." });
}

async function firstAnswer(output: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Answer> {
  let text = "";
  for await (const chunk of output.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.endsWith("}\n")) return JSON.parse(text) as Answer;
  }
  throw silent();
}

export default defineCommand({
  name: "screen watch",
  summary: "Let one VNC viewer look at a private screen",
  details: "It prints a loopback address and a password, and returns. The password works once, within five minutes. " +
    "The viewer's keys, pointer and clipboard have no effect. It needs x11vnc, unless the screen's server is Xvnc.",
  args: { name: screenName, ...portOption },
  positional: ["name"],
  examples: [["work"], ["work", "--port", "5999"]],
  touches: { looks: true, rawPixels: ({ name }, context) => chosenName(name, context) },
  async run({ name, port }, context) {
    const screen = runningScreen(chosenName(name, context));
    if (screen.options.server === "wayland") {
      throw new DeskError("unavailable", "A Wayland screen has no VNC server", {
        hint: "Watch it in `ccdesk panel`, or take pictures with `ccdesk peek`.",
      });
    }
    const mark = newMark(screen.family);
    const relay = ["screen", "serve-vnc", screen.name, "--json", ...port === undefined ? [] : ["--port", String(port)]];
    const [program, ...args] = [...markingWords(mark), ...selfCommand(), ...relay];
    const streams = { stdin: "null", stdout: "piped", stderr: "null" } as const;
    // This call has been permitted, and the relay is no call of the agent's.
    const env = { [MARK_VARIABLE]: mark, CCDESK_AGENT: "" };
    const child = new Deno.Command(program, { args, env, detached: true, ...streams }).spawn();
    const answer = await withDeadline(firstAnswer(child.stdout), 30_000, context.signal, silent).finally(() =>
      child.unref()
    );
    if ("error" in answer) throw new DeskError(answer.error.name, answer.error.message, { hint: answer.error.hint });
    return { name: screen.name, ...answer };
  },
  text: ({ name, host, port, password }) =>
    `Watch ${name} at vnc://${host}:${port} (vncviewer ${host}::${port})\nOne-time password: ${password}`,
});
