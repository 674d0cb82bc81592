import type { DesktopAddress } from "../../backends/types.ts";

/** The file that is there while a desktop is being recorded. */
export function recordingMarker({ stateDir }: DesktopAddress): string {
  return `${stateDir}/recording-v1.json`;
}
