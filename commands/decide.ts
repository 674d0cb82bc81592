import { DeskError, isDeskError } from "../backends/errors.ts";
import { systemLanguage } from "../backends/os/language.ts";
import { quote } from "../backends/text.ts";
import { type BusyReport, describeBusy, readBusy, rememberChoice } from "../safety/person/busy.ts";
import { loadConfig } from "../safety/config/load.ts";
import { placeHold } from "../safety/person/holds.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { waitOptions } from "./shared/options.ts";

const EXIT_CODES = { my_screen: 0, background: 20, later: 21 };
type Choice = keyof typeof EXIT_CODES;

const ANSWER_MS = 45_000;
const WORDS = {
  en: {
    title: "Where should ccdesk work?",
    actions: { background: "Background", my_screen: "My screen", later: "Later" },
  },
  tr: {
    title: "ccdesk nerede çalışsın?",
    actions: { background: "Arka planda", my_screen: "Ekranımda", later: "Sonra" },
  },
};

/** Undefined when nobody answers, or nobody can be asked. */
async function ask(task: string, env: Record<string, string>, context: Context): Promise<Choice | undefined> {
  const [{ Bus, sessionBusAddress }, { notify }] = await Promise.all([
    import("../backends/dbus/bus.ts"),
    import("../backends/dbus/services/notify.ts"),
  ]);
  const { signal } = context;
  try {
    // Or an agent could press the button itself.
    using _hold = placeHold({ kind: "question", screen: null });
    using bus = await Bus.connect(sessionBusAddress(env) ?? "", { signal });
    const notice = { ...WORDS[systemLanguage(env) ?? "en"], body: quote(task), limitMs: context.waitMs(ANSWER_MS) };
    const answer = await notify(bus, notice, signal);
    return answer !== undefined && Object.hasOwn(EXIT_CODES, answer) ? answer as Choice : undefined;
  } catch (error) {
    if (signal.aborted || !isDeskError(error, "unavailable", "timeout")) throw error;
    context.note(`The person could not be asked: ${error.message}`);
  }
}

/** A question would itself interrupt what fills the screen, and nobody sees one behind a lock. */
function canBeAsked({ reasons }: BusyReport): boolean {
  return !reasons.some(({ kind }) => kind === "fullscreen" || kind === "locked");
}

export default defineCommand({
  name: "decide",
  summary: "Choose where a task should run: the person's screen (0), the background (20) or later (21)",
  details: "When the person is busy, a notification asks them. No answer in 45 s means the background, and so does a " +
    "fullscreen window, without asking. Then give --background to the commands that follow.",
  args: { task: arg.text("What is to be done, in words for the person", "TASK"), ...waitOptions },
  positional: ["task"],
  examples: [["Fill in the expense form"]],
  touches: {},
  tool: {
    name: "choose_screen",
    standard: false,
    description:
      "Before a task: use the user's screen if they are not busy, else ask them. Later calls go where they chose.",
    listed: { task: "For the user to read" },
    destructive: false,
  },
  async run({ task }, context) {
    const server = context.conversation.place;
    if (context.caller.via === "mcp" && !server) {
      throw new DeskError("denied", "This server cannot leave its private screen", { hint: "Work where you are." });
    }
    const desk = await context.desk(null);
    const report = await readBusy(desk, desk.address, context.signal);
    const { behaviour } = (await loadConfig()).busy;
    const asked = report.busy && behaviour === "ask" && canBeAsked(report) && !context.caller.readOnly;
    const answer = asked ? await ask(task, desk.address.env, context) : undefined;
    if (answer) rememberChoice(desk.address, answer === "my_screen");
    const choice: Choice = answer ?? (!report.busy ? "my_screen" : behaviour === "later" ? "later" : "background");
    if (server && choice !== "later") server.isInBackground = choice === "background";
    return { choice, asked, answered: answer !== undefined, moved: server !== undefined, ...report };
  },
  text(result) {
    const how = result.moved
      ? "Calls now go there; launch the apps that you need."
      : "Give --background to each command.";
    const next = {
      my_screen: "Work on their screen.",
      background: `Work in the background. ${how}`,
      later: "Do it later.",
    };
    return `${describeBusy(result)} ${result.answered ? "They chose: " : ""}${next[result.choice]}`;
  },
  exitCode: ({ choice }) => EXIT_CODES[choice],
});
