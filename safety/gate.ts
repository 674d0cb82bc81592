// The only way that input goes out.
import { DeskError, usageError } from "../backends/errors.ts";
import { once } from "../backends/os/wait.ts";
import type { WindowInfo } from "../backends/types.ts";
import { isTerminal, sameWindow } from "../backends/window_state.ts";
import { writeLastAction } from "./desktop/last_action.ts";
import { requireApproval } from "./person/approval.ts";
import { outermost } from "./call.ts";
import { type Facts, gatherFacts, isInput, isKeyboard, type Progress, type Setting } from "./facts/facts.ts";
import { Keystrokes } from "./facts/keystrokes.ts";
import { sharedTree } from "./facts/shared_tree.ts";
import { belongsTo } from "./windows/family.ts";
import { GUARDS } from "./guards/all.ts";
import type { Verdict } from "./guards/guard.ts";
import { readPin, writePin } from "./windows/pin.ts";
import { sendChecked } from "./send_checked.ts";
import { stoppedError } from "./person/stop.ts";
import { windowToTakeBack } from "./windows/take_back.ts";
import type { Action, InputAction, OnceJudged, Outcome } from "./types.ts";
import { Yielding } from "./person/yielding.ts";

/** Clients give up on a call after a minute, so asking and yielding share this. */
const WAITING_BUDGET_MS = 49_000;
/** Kept back from a question: whoever answers it has just used the computer, and is then yielded to. */
const AFTER_ANSWER_MS = 4000;

const HOVER_MS = 500;

type Ask = Extract<Verdict, { is: "ask" }>;

type Given = Omit<Setting, "keystrokes" | "trail">;

const BEFORE = { sent: 0, firstReceiver: null } as const;

/** Throws the first refusal. Otherwise gives the facts, and the question to put to a person if there is one. */
async function judge(action: Action, setting: Setting, progress: Progress): Promise<{ facts: Facts; ask?: Ask }> {
  // A fresh look, though the command and the watch for changes have taken their own: those could be stale by now.
  const facts = gatherFacts(action, setting, progress);
  if (progress.stage === "aim" && "confirm" in action) await action.confirm?.(facts.treeOf);
  let ask: Ask | undefined;
  for (const guard of GUARDS.filter(({ stages }) => stages.includes(progress.stage))) {
    const verdict = await guard.judge(action, facts);
    if (verdict.is === "ask") ask ??= verdict;
    if (verdict.is === "deny") {
      if (progress.stage === "aim" || progress.stage === "recheck") {
        setting.call.audit.window = (await facts.receivers())?.[0] ?? null;
      }
      throw verdict.error;
    }
    if (verdict.is !== "unknown") continue;
    if (guard.unknown !== "report") {
      throw new DeskError(guard.unknown, `Nothing was sent, because this desktop cannot tell ${verdict.what}`, {
        hint: "`ccdesk doctor` says what is missing.",
      });
    }
    setting.call.notes.add(`Not checked: ${verdict.what}.`);
  }
  return { facts, ask };
}

/** Activates the window that the input is for, unless it or one of its dialogs or menus would get the input as it is. */
async function bringForward(action: InputAction, setting: Setting, fallback: WindowInfo | null): Promise<void> {
  const { connection, signal, view } = setting;
  const window = action.window ?? fallback ?? await windowToTakeBack(action, setting);
  if (!window || window.kind === "popup" || window.kind === "shell") return;
  const facts = gatherFacts(action, setting, { ...BEFORE, stage: "raise" });
  const [[receiver = null] = [], focused] = await Promise.all([facts.receivers(), view.focused()]);
  const isOwn = async (other: WindowInfo | null): Promise<boolean> => {
    return other !== null && (sameWindow(other, window) || belongsTo(other, window, await facts.windows()));
  };
  if (await isOwn(receiver) && await isOwn(focused)) return;
  const request = { type: "activate" } as const;
  await judge({ kind: "window", window, request }, setting, { ...BEFORE, stage: "raise" });
  if (!(await facts.windows()).some((each) => sameWindow(each, window))) return;
  // An agent with its own keyboard may hold only its own seat, and is about to raise a window over others' work.
  using _seat = await connection.sharedSeat.take(signal);
  await (await connection.need("windows")).perform(window.id, request, signal);
}

/** An app may answer the pointer's coming by changing what is under it, so a click is judged only after that. */
async function hover(click: Extract<Action, { kind: "click" }>, setting: Setting): Promise<void> {
  const { facts } = await judge(click, setting, { ...BEFORE, stage: "recheck" });
  const [receiver] = await facts.receivers() ?? [];
  await (await setting.connection.need("pointer")).approach(click.point, setting.signal);
  if (receiver) await setting.view.caughtUp(receiver, HOVER_MS);
  await click.watch?.hovered();
}

function pinAfter(action: Action, setting: Setting): void {
  const { call, connection } = setting;
  const window = "window" in action ? action.window : undefined;
  if (!setting.isAgent || !window || window.kind === "popup" || window.kind === "shell") return;
  if (action.kind === "window" && action.request.type !== "activate") return;
  if (call.namesWindow || !readPin(connection, call.caller)) writePin(connection, call.caller, window);
}

/** For `expect --new`. Outside a terminal, a tab or a line break may lead on to a password field. */
function echoedText(action: Action, receiver: WindowInfo | null, { audit }: Given["call"]): string | undefined {
  if (action.kind !== "text" || action.secret || audit.isSecret) return undefined;
  return isTerminal(receiver) || audit.isKnownNoSecret && !/[\t\n]./.test(action.text) ? action.text : undefined;
}

/** The guards count what is held down. */
async function withHeld(action: Action, { connection: { holding }, call, isAgent }: Given): Promise<Action> {
  if ("stays" in action && action.stays === "beyond" && !call.parent && !call.caller.isConnected) {
    const hint = "Put it into a batch, a flow or `ccdesk repl` with its --up, or use --hold-ms.";
    throw usageError("Nothing can stay down after a command line has ended", hint);
  }
  if (!holding) return action;
  // STOP is the better reason.
  await holding.requireNoLapse().catch((lapse: unknown) => Promise.reject(stoppedError() ?? lapse));
  return holding.apply(action, isAgent);
}

export async function pass(asked: Action, given: Given): Promise<Outcome> {
  const action = await withHeld(asked, given);
  const trail = action.kind === "text" ? new (await import("./facts/trail.ts")).Trail(action) : undefined;
  const setting: Setting = { ...given, keystrokes: new Keystrokes(action), trail };
  const { call, connection, signal } = setting;
  const whole = outermost(call);
  // A batch is one call to its client, however many actions it has.
  const spentMs = call.caller.via === "mcp" ? (whole.yieldedMs ?? 0) + (whole.askedMs ?? 0) : 0;
  let waitingEnds = performance.now() + WAITING_BUDGET_MS - spentMs;
  const leftMs = (): number => waitingEnds - performance.now();
  await judge(action, setting, { ...BEFORE, stage: "intent" });
  const yielding = await Yielding.for(setting);
  let approved: { target: string; window: WindowInfo | null } | undefined;

  /** Sends the action, or gives back the question that stands in its way. */
  const attempt = async (): Promise<Outcome | { ask: Ask; window: WindowInfo | null }> => {
    await yielding?.waitForQuiet(leftMs());
    using _seat = await (isKeyboard(action) ? connection.seat : connection.sharedSeat).take(signal);
    await yielding?.waitForQuiet(leftMs());
    call.audit.intend();
    if (isInput(action)) {
      const stop = stoppedError();
      if (stop) throw stop;
      // That lets go of all that is down.
      if (connection.holding?.isEmpty ?? true) await (await connection.find("keyboard"))?.prepare(signal);
      if (!connection.holding?.button) await bringForward(action, setting, approved?.window ?? null);
      if (action.kind === "click" && (action.watch || setting.isAgent)) await hover(action, setting);
    }
    // Watching starts first because it takes time, and nothing slow may come between the last check and the input.
    const firstReceiver = once(async () => {
      return (await gatherFacts(action, setting, { ...BEFORE, stage: "aim" }).receivers())?.[0] ?? null;
    });
    const shared = sharedTree(action, setting);
    const sharers: ((facts: Facts) => Promise<void>)[] = [];
    const onceJudged: OnceJudged | undefined = shared &&
      ((use) => sharers.push((facts) => use((window) => shared(window, facts))));
    for (const listener of call.hasActed ? [] : call.listeners) {
      await listener.beforeFirstAction?.(action, firstReceiver, onceJudged);
    }
    const { facts, ask } = await judge(action, setting, { ...BEFORE, stage: "aim" });
    const receiver = call.audit.window = (await facts.receivers())?.[0] ?? null;
    if (approved && ask?.target !== approved.target) {
      const message = "The target changed while a person was being asked, so the approval no longer holds";
      throw new DeskError("denied", message, { hint: "Look again with `ccdesk tree`." });
    }
    if (ask && !approved) return { ask, window: receiver };
    for (const share of sharers) await share(facts);
    if (facts.lookedInside()) await judge(action, setting, { ...BEFORE, stage: "recheck" });
    if (isKeyboard(action) && (await facts.receivers())?.[0] === null) {
      call.notes.add("No window has the keyboard, so only the desktop's own shortcuts can take these keys.");
    }
    pinAfter(action, setting);
    const tookFocus = isInput(action) || action.kind === "window" && action.request.type === "activate";
    const wrote = action.kind === "text" || action.kind === "element" && action.request.type === "write";
    writeLastAction(connection, call, receiver, { tookFocus, wrote, text: echoedText(action, receiver, call) });
    if (action.kind === "click") await action.watch?.beforePress();
    call.hasActed = true;
    signal.throwIfAborted();
    for (const listener of call.listeners) listener.sending?.(action);
    const drawn = connection.cursor?.follow(action, receiver, (text) => call.notes.add(text));
    return await sendChecked(action, receiver, setting, judge, yielding).finally(() => drawn);
  };

  for (;;) {
    const result = await attempt();
    if (!("ask" in result)) return result;
    const askedAt = performance.now();
    await requireApproval(call, result.ask.what, Math.max(0, leftMs() - AFTER_ANSWER_MS), signal, {
      screen: connection.address.screen,
      describe: async () => {
        const { describeTarget } = await import("./person/target_picture.ts");
        return describeTarget(action, gatherFacts(action, setting, { ...BEFORE, stage: "aim" }), result.ask.press);
      },
    });
    whole.askedMs = (whole.askedMs ?? 0) + performance.now() - askedAt;
    // A command line's own timeout can give a question longer than the budget.
    waitingEnds = Math.max(waitingEnds, performance.now() + AFTER_ANSWER_MS);
    approved = { target: result.ask.target, window: result.window };
  }
}
