// The two listeners that look at the screen around a call's actions. Each loads its work only when there is some.
import type { Listener, Run } from "../../kit/listener.ts";
import type { Observer } from "./observe.ts";

interface Watching extends Listener {
  observer: Observer;
}

/** What watches for the app's reaction to this call, which for a step may be its batch's. */
export function observerOf(run: Run | undefined): Observer | undefined {
  return run?.listeners.find((listener): listener is Watching => "observer" in listener)?.observer;
}

/** A step does as its batch, unless it says otherwise. */
function changesAskedOf(run: Run | undefined): unknown {
  return run && (run.args.changes ?? changesAskedOf(run.parent));
}

export async function watchingChanges(run: Run): Promise<Watching | undefined> {
  const { command, args, context, parent } = run;
  const following = (observer: Observer): Watching => ({
    observer,
    beforeFirstAction: async (_action, receiver, onceJudged) =>
      await observer.beforeAction(context, await receiver(), onceJudged),
    sending: (action) => observer.sending(action),
    read: () => observer.read(),
  });
  const outer = observerOf(parent);
  if (outer) return following(outer);
  const wantsChanges = (changesAskedOf(run) ?? context.caller.kind === "agent") || args.show_change === true;
  if (command.touches.input !== true || !wantsChanges) return undefined;
  const observer = new (await import("./observe.ts")).Observer(args.show_change === true ? "show" : "tell");
  return {
    ...following(observer),
    done: ({ text }) => observer.finish(context, text),
    failed: (error) => observer.explain(error, context),
    [Symbol.dispose]: () => observer[Symbol.dispose](),
  };
}

/** Keeps the screen from before the call's first action, for a later `wait-change`. */
export function rememberingScreen(run: Run): Listener | undefined {
  const observer = observerOf(run);
  // Whoever wants no changes must not pay for a picture that would only tell them later.
  if (changesAskedOf(run) === false && !observer) return undefined;
  const kept = new DisposableStack();
  return {
    async beforeFirstAction(): Promise<void> {
      const [desk, taken] = [await run.context.desk(), observer?.screenBefore];
      if (!desk.backend.capabilities.includes("damage") && !taken) return;
      kept.use(await (await import("./last_action.ts")).rememberScreen(run, desk, taken));
    },
    [Symbol.dispose]: () => kept.dispose(),
  };
}
