// While a person is being asked, or has taken a screen over, input is held off. Each hold is a locked file, so it ends
// with its process, in a folder that is there only meanwhile, so that a usual call pays for one failed lookup.
import { DeskError } from "../../backends/errors.ts";
import { listFolder, removeIfThere } from "../../backends/os/files.ts";
import { isLocked } from "../../backends/os/locks.ts";
import { folder, folderPath } from "../../backends/os/paths.ts";

export interface Hold {
  kind: "question" | "take-over";
  /** Null for a person's desktop. */
  screen: string | null;
}

function holdsFolder(): string {
  return `${folderPath("runtime")}/holds`;
}

function remove(name: string): void {
  removeIfThere(`${holdsFolder()}/${name}`);
  try {
    Deno.removeSync(holdsFolder());
  } catch { /* It has another hold in it, or has gone. */ }
}

export function placeHold({ kind, screen }: Hold): Disposable {
  const name = `${kind}.${screen ?? ""}.${crypto.randomUUID()}`;
  // It is locked before it can be seen, or it would be taken for a dead process's.
  const draft = `${folder("runtime")}/${name}`;
  using stack = new DisposableStack();
  stack.use(Deno.openSync(draft, { createNew: true, write: true, mode: 0o600 })).lockSync(true);
  stack.defer(() => remove(name));
  for (let triesLeft = 10;; triesLeft--) {
    try {
      Deno.renameSync(draft, `${folder("runtime", "holds")}/${name}`);
      return stack.move();
    } catch (error) {
      // The end of another hold has just taken the folder away.
      if (!(error instanceof Deno.errors.NotFound) || triesLeft === 0) throw error;
    }
  }
}

function holdsInForce(): Hold[] {
  return listFolder(holdsFolder()).flatMap((name) => {
    if (!isLocked(`${holdsFolder()}/${name}`)) return remove(name), [];
    const [kind, screen] = name.split(".");
    return { kind: kind as Hold["kind"], screen: screen || null };
  });
}

/** The error for input to that desktop, or undefined while nothing holds it off. */
export function heldError(screen: string | null, isPerson: boolean): DeskError | undefined {
  const holds = holdsInForce();
  // Whichever screen a question is about, it is answered on the person's desktop.
  if (holds.some((hold) => hold.kind === "question" && (screen === null || hold.screen === screen))) {
    return new DeskError("user_active", "A person is being asked for an approval, and no input is sent meanwhile", {
      hint: "Wait, and try again when they have answered.",
    });
  }
  if (isPerson || !holds.some((hold) => hold.kind === "take-over" && hold.screen === screen)) return undefined;
  return new DeskError("user_active", `A person has taken over the screen ${screen}`, {
    hint: "Wait, and look again when they have handed it back: they may have changed it.",
  });
}
