// STOP is an empty file, which a full disk still has room for.
import { DeskError } from "../../backends/errors.ts";
import { exists, removeIfThere } from "../../backends/os/files.ts";
import { folder, folderPath } from "../../backends/os/paths.ts";

/** A `user` STOP is lifted only by a person; `cli` by `ccdesk resume`. */
export type StopKind = "user" | "cli";

/** The runtime folder comes first. The state folder is often on another file system, and serves when that is full. */
const FOLDERS = ["runtime", "state"] as const;

function stopFiles(kind: StopKind): string[] {
  return FOLDERS.map((each) => `${folderPath(each)}/stop-${kind}`);
}

export function stopInForce(): StopKind | undefined {
  return (["user", "cli"] as const).find((kind) => stopFiles(kind).some(exists));
}

export function setStop(kind: StopKind): void {
  let failure: unknown;
  for (const each of FOLDERS) {
    try {
      return Deno.openSync(`${folder(each)}/stop-${kind}`, { create: true, write: true, mode: 0o600 }).close();
    } catch (error) {
      failure = error;
    }
  }
  throw new DeskError("unavailable", `STOP cannot be written to ${folderPath("runtime")} or ${folderPath("state")}`, {
    hint: "While neither can be written, ccdesk cannot log, and so it refuses all new input.",
    cause: failure,
  });
}

export function liftStop(kind: StopKind): void {
  stopFiles(kind).forEach(removeIfThere);
}

/** The error for whatever STOP refuses, or undefined while it is off. */
export function stoppedError(): DeskError | undefined {
  return stopInForce() && new DeskError("stopped", "STOP is on, so ccdesk sends no input", {
    hint: "Do not work round it. Tell the person, who can lift it with: ccdesk resume",
  });
}
