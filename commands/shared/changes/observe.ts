// Watches a desktop through a call's actions, and answers as soon as the app has reacted to the last of them.
import { type DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { intersect, sameBox, union } from "../../../backends/geometry.ts";
import { until, Wakeup } from "../../../backends/os/wait.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import { isPopupOf, openerOf } from "../../../safety/windows/family.ts";
import type { Action, Desk, OnceJudged } from "../../../safety/types.ts";
import type { Context, Conversation } from "../../kit/define.ts";
import type { Report } from "../../kit/listener.ts";
import { type Changes, reportChanges } from "./report.ts";
import { diffTrees, diffWindows } from "./diff.ts";
import { ScreenBefore } from "./screen_before.ts";
import { changePicture, type Frame, partOf, watchScreen } from "./screen_change.ts";
import { wholeTreeOf, withWholeText } from "./whole_tree.ts";

/** How long an app that has read the input gets to begin its answer, and how long it must then be quiet. */
const PATIENCE = {
  native: { firstMs: 120, settleMs: 2 },
  // GTK shows a button as pressed for 250 ms when it was not the pointer that pressed it, and only then acts.
  activation: { firstMs: 400, settleMs: 2 },
  // A page runs in another process, which passes its tree on in batches.
  web: { firstMs: 600, settleMs: 60 },
  pixels: { firstMs: 120, settleMs: 40 },
};
/** For an app that is busy, that never comes to rest, or whose window is on its way out. */
const LIMIT_MS = 1500;
/** A new window publishes its tree a moment after it shows, if it has one. */
const NEW_TREE_MS = 400;
/** Between two looks, for a toolkit that sends no event. Each pause is twice the last. */
const FIRST_PAUSE_MS = 40;

/** Undefined for a window with no tree. */
type Trees = Map<string, Element[] | undefined>;

interface Look {
  windows: WindowInfo[];
  trees: Trees;
}

/** Whether it can press a button without the pointer: by its action, by Enter or Space, or by a mnemonic. */
function mayActivate(action: Action): boolean {
  if (action.kind === "element") return action.request.type === "invoke";
  if (action.kind === "text") return action.text.includes("\n");
  return action.kind === "keys" &&
    action.combos.some(({ key, modifiers }) => /(Return|Enter|space)$/i.test(key) || modifiers.includes("alt"));
}

export class Observer implements Disposable {
  readonly #subscriptions = new DisposableStack();
  readonly #wakeup = new Wakeup();
  readonly #startedAt = Date.now();
  /** Before the call's first action, which the report counts from. A later step adds the windows that it goes to. */
  #first: Look & { screen: ScreenBefore | undefined } | undefined;
  /** Before its last step, whose reaction is the one to wait for. */
  #last: Look & { screen: ScreenBefore | undefined; receiver: WindowInfo | null } | undefined;
  /** For each window whose app is listened to. */
  readonly #isOnBus = new Map<string, boolean>();
  /** What the last look at the pixels found as it had been. */
  #unchanged: { since: Frame; box: Box } | undefined;
  #hasSent = false;
  /** Since the last look. After several, a change in the tree may answer an earlier one: the text, and not its Enter. */
  #strokes = 0;
  #mayActivate = false;
  /** When the app had read the last action, if that was before the action was over. */
  #readAt: number | undefined;

  /** `onlooker` is for one that watches beside the caller's own, and must leave the desktop's copy of the screen to that. */
  constructor(private readonly purpose: "tell" | "show" | "onlooker") {}

  sending(action: Action): void {
    this.#hasSent = true;
    this.#readAt = this.#unchanged = undefined;
    this.#mayActivate = mayActivate(action);
    if (action.kind === "keys") this.#strokes += action.combos.length * action.repeat;
    else if (action.kind === "element" && action.request.type === "focus") return;
    else this.#strokes += action.kind === "text" && /[\n\t]/.test(action.text) ? 2 : 1;
  }

  read(): void {
    this.#readAt = performance.now();
  }

  async #look(desk: Desk, ids: string[], signal: AbortSignal, windows?: WindowInfo[]): Promise<Look> {
    windows ??= await desk.windows().catch(passOver(signal)) ?? [];
    const watched = windows.filter(({ id }) => ids.includes(id));
    const trees = await Promise.all(
      watched.map(async (each) => [each.id, await wholeTreeOf(desk, each, signal)] as const),
    );
    return { windows, trees: new Map(trees) };
  }

  /** The screen as it was before the last step, which `wait-change` has a use for too. */
  get screenBefore(): ScreenBefore | undefined {
    return this.#last?.screen;
  }

  async #listenTo(desk: Desk, window: WindowInfo, signal: AbortSignal): Promise<void> {
    if (this.#isOnBus.has(window.id)) return;
    const watching = desk.elements(window).then((elements) => elements.watch(this.#wakeup.notify, signal));
    this.#isOnBus.set(window.id, !!this.#subscriptions.use(await watching.catch(passOver(signal)))?.isOnBus);
  }

  async beforeAction(context: Context, receiver: WindowInfo | null, onceJudged?: OnceJudged): Promise<void> {
    const { signal } = context;
    const desk = await context.desk();
    if (!this.#first) this.#subscriptions.use(await desk.watchWindows(this.#wakeup.notify).catch(passOver(signal)));
    const windows = await desk.windows().catch(passOver(signal)) ?? [];
    // A menu is in the tree of the window that it was opened from, and a dialog's answer shows in its owner.
    const opener = openerOf(receiver, windows) ?? receiver;
    const watched = windows.filter(({ id }) => id === opener?.id || id === opener?.owner);
    await Promise.all(watched.map((window) => this.#listenTo(desk, window, signal)));
    // The next copy will replace the first.
    await this.#fetch(this.#first?.screen, signal);
    // Without a tree the pixels are fetched, which is too slow to come after the guards.
    const shared = onceJudged && watched.find(({ id }) => id === receiver?.id && this.#isOnBus.get(id));
    const [look, screen] = await Promise.all([
      this.#look(desk, watched.filter((each) => each !== shared).map(({ id }) => id), signal, windows),
      ScreenBefore.take(desk, { isNeeded: this.purpose !== "tell" }).catch(passOver(signal)),
    ]);
    this.#last = { ...look, screen, receiver: opener ?? receiver };
    this.#strokes = 0;
    const first = this.#first ??= { windows, trees: new Map(), screen };
    const keep = async (): Promise<void> => {
      if (![...look.trees.values()].some(Boolean)) await this.#fetch(screen, signal);
      for (const [id, tree] of look.trees) if (!first.trees.has(id)) first.trees.set(id, tree);
    };
    if (!shared) return await keep();
    onceJudged(async (treeOf) => {
      const tree = await treeOf(shared);
      look.trees.set(shared.id, tree && await withWholeText(desk, shared, tree, signal));
      await keep();
    });
  }

  async #fetch(screen: ScreenBefore | undefined, signal: AbortSignal): Promise<Frame | undefined> {
    return screen && await screen.fetch().catch(passOver(signal));
  }

  /** The part of the screen where the receiver and its menus are. */
  async #stage(desk: Desk, screen: Box): Promise<Box> {
    const receiver = this.#last?.receiver;
    if (!receiver) return screen;
    const own = (await desk.stack()).filter((each) => each.id === receiver.id || isPopupOf(each, receiver));
    return intersect(own.map(({ frame }) => frame).reduce(union, receiver.frame), screen) ?? screen;
  }

  async #changedPixels(
    desk: Desk,
    before: ScreenBefore | undefined,
    waits: boolean,
    signal: AbortSignal,
  ): Promise<Box | null | undefined> {
    const since = await this.#fetch(before, signal);
    if (!since) return undefined;
    const box = await this.#stage(desk, since.box);
    // On Wayland each picture takes 50 to 400 ms.
    if (!waits && this.#unchanged?.since === since && sameBox(this.#unchanged.box, box)) return null;
    using watch = await watchScreen(desk, box, { since: partOf(since, box) });
    const area = await watch.wait(
      waits ? { ...PATIENCE.pixels, limitMs: LIMIT_MS / 2 } : { firstMs: 0, settleMs: 0, limitMs: 0 },
      signal,
    );
    this.#unchanged = area ? undefined : { since, box };
    return area;
  }

  /** The look that shows the app's answer to the last action, or the last one when it gave none. */
  async #awaitReaction(desk: Desk, last: Look, signal: AbortSignal): Promise<Look> {
    const isWeb = [...last.trees.values()].some((tree) => tree?.some(({ role }) => role.startsWith("document")));
    const { firstMs, settleMs } = PATIENCE[isWeb ? "web" : this.#mayActivate ? "activation" : "native"];
    const start = performance.now();
    // A browser says that it has read a key before its page has.
    const patienceEnds = (isWeb ? start : this.#readAt ?? start) + firstMs;
    for (let pauseMs = FIRST_PAUSE_MS;;) {
      await this.#wakeup.wait(0, signal);
      const lookedAt = performance.now();
      const now = await this.#look(desk, [...last.trees.keys()], signal);
      const { opened, closed } = diffWindows(last.windows, now.windows);
      const pairs = [...now.trees].map(([id, tree]) => ({ before: last.trees.get(id), tree }));
      // A toolkit takes a window's tree away before the window itself.
      const isClosing = pairs.some(({ before, tree }) => before?.length && !tree?.length);
      const hasReacted = opened.length + closed.length > 0 ||
        !isClosing && this.#strokes === 1 &&
          pairs.some(({ before, tree }) => before && tree && diffTrees(before, tree).isReaction);
      const end = hasReacted || isClosing ? start + LIMIT_MS : patienceEnds;
      // A look takes time, and only one that began after the end has seen all that came before it.
      if (lookedAt >= end) return now;
      // The pixels may be all that changes, and another caller's action would soon replace the copy.
      if (!hasReacted) await this.#fetch(this.#first?.screen, signal);
      // The time that the look took counts as quiet, if nothing was heard during it.
      const wakeAt = Math.min(end, hasReacted ? lookedAt + settleMs : performance.now() + pauseMs);
      const isStirring = await this.#wakeup.wait(Math.max(0, wakeAt - performance.now()), signal);
      pauseMs *= 2;
      if (hasReacted && !isStirring) return now;
    }
  }

  async #gather(desk: Desk, { signal, conversation }: Context, waits: boolean): Promise<Changes | undefined> {
    const [first, last] = [this.#first, this.#last];
    if (!first || !last || !this.#hasSent) return undefined;
    const start = this.#readAt ?? performance.now();
    const mayBeUnread = waits && this.#readAt === undefined;
    if (last.receiver && mayBeUnread) await desk.caughtUp(last.receiver, LIMIT_MS).catch(passOver(signal));
    const hasTree = [...last.trees.values()].some(Boolean);
    if (!hasTree && waits) await this.#changedPixels(desk, last.screen, true, signal);
    const now = hasTree && waits ? await this.#awaitReaction(desk, last, signal) : await this.#look(desk, [], signal);

    const windows = diffWindows(first.windows, now.windows);
    const trees: Changes["trees"] = [];
    for (const window of now.windows) {
      const isNew = windows.opened.includes(window);
      const before = isNew ? [] : first.trees.get(window.id);
      if (!before || desk.isForbidden(window)) continue;
      const read = (): Promise<Element[] | undefined> => wholeTreeOf(desk, window, signal);
      const tree = now.trees.get(window.id) ?? await until(read, { limitMs: isNew ? NEW_TREE_MS : 0, signal });
      if (tree) trees.push({ window, diff: diffTrees(before, tree) });
    }
    // A tree does not show all: a canvas or a chart changes only its pixels.
    const isTold = trees.some(({ diff }) => diff.isReaction) ||
      hasTree && windows.closed.length + windows.opened.length > 0;
    const area = isTold && this.purpose !== "show"
      ? undefined
      : await this.#changedPixels(desk, first.screen, isTold, signal);
    return {
      windows,
      trees,
      area,
      notifications: await this.#notifications(desk, conversation),
      waitedMs: Math.round(performance.now() - start),
    };
  }

  async #notifications(desk: Desk, conversation: Conversation): Promise<string[]> {
    const fresh = await desk.notifications(conversation.notifiedUntilMs ?? this.#startedAt);
    conversation.notifiedUntilMs = fresh.at(-1)?.timeMs ?? conversation.notifiedUntilMs ?? this.#startedAt;
    return fresh.map(({ title, body }) => [title, body].filter(Boolean).join(": "));
  }

  /** Undefined when nothing was sent. `said` is the call's own result. */
  async finish(context: Context, said: string, waits = true): Promise<Report | undefined> {
    if (!this.#hasSent) return undefined;
    const desk = await context.desk();
    try {
      const changes = await this.#gather(desk, context, waits);
      const report = changes && await reportChanges(desk, changes, said, context.caller.kind === "agent");
      if (!report || !changes.area || this.purpose !== "show") return report;
      const shot = await changePicture(context, changes.area);
      if (context.caller.via === "mcp") {
        context.attach(shot);
        return report;
      }
      const path = (await import("../pictures/files.ts")).savePicture(shot);
      return {
        text: `${report.text}\n${shot.caption} Saved to ${path}`,
        data: { ...report.data, change_picture: { path, shot: shot.id } },
      };
    } catch (error) {
      if (context.signal.aborted || !isDeskError(error)) throw error;
      context.note(`The action was sent, but what it changed could not be read: ${error.message}`);
    }
  }

  /** A call that failed part way has changed something all the same. */
  async explain(error: DeskError, context: Context): Promise<DeskError> {
    const report = context.signal.aborted ? undefined : await this.finish(context, "", false);
    return report ? error.with({ details: report.data, report: report.text }) : error;
  }

  [Symbol.dispose](): void {
    this.#subscriptions.dispose();
  }
}
