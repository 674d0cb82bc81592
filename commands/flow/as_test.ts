// What a run has only as a test: a recording, which is kept as a page if it fails.
import { removeIfThere } from "../../backends/os/files.ts";
import { makeFolder } from "../../backends/os/paths.ts";
import type { Context } from "../kit/define.ts";
import { beginRecording } from "../record/control.ts";
import { recordingMarker } from "../record/marker.ts";
import { readRecording } from "../record/store.ts";
import { writeOutput } from "../shared/output/file.ts";

export interface Replay {
  keepIn(folder: string, title: string): Promise<void>;
}

/** It lies among its screen's files, and goes with them. */
export async function recordForReplay(context: Context): Promise<Replay> {
  const { address } = await context.desk();
  const name = beginRecording(address, { name: `${address.stateDir}/replay` });
  return {
    async keepIn(folder, title) {
      removeIfThere(recordingMarker(address));
      const { pageText } = await import("../record/export/page.ts");
      writeOutput(`${makeFolder(folder)}/replay.html`, await pageText({ ...readRecording(name), name: title }));
    },
  };
}
