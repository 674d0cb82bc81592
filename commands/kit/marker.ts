import type { DesktopAddress } from "../../backends/types.ts";

/** The file that is there while a desktop is being recorded. Looking for it is all that other calls pay. */
export function recordingMarker({ stateDir }: DesktopAddress): string {
  return `${stateDir}/recording-v1.json`;
}
