// All that a call pays while no recording is on is one look for a file.
import { exists } from "../../backends/os/files.ts";
import type { Listener, Run } from "../kit/listener.ts";
import { recordingMarker } from "./marker.ts";
import type { Recorder } from "./recorder.ts";

function isOneStep(run: Run | undefined): boolean {
  return run?.command.tool !== undefined && !run.command.runsSteps;
}

export function recording(run: Run): Listener | undefined {
  if (!isOneStep(run) || isOneStep(run.parent)) return undefined;
  let recorder: Recorder | undefined;
  return {
    async opened(desk): Promise<void> {
      if (!exists(recordingMarker(desk.address))) return;
      recorder = await (await import("./recorder.ts")).Recorder.join(desk, run);
    },
    beforeFirstAction: async (action, receiver) => await recorder?.beforeAction(action, await receiver()),
    sending: (action) => recorder?.sending(action),
    done: async (answer, [changes]) => void await recorder?.done(answer, changes?.text),
    failed: async (error) => (await recorder?.failed(error), error),
    [Symbol.dispose]: () => recorder?.[Symbol.dispose](),
  };
}
