import type { Listen } from "./kit/listener.ts";
import { recording } from "./record/listener.ts";
import { rememberingScreen, watchingChanges } from "./shared/changes/listeners.ts";

/** The recorder is first, so that it hears of a call's end last, with what changed. */
export const listeners: Listen[] = [recording, watchingChanges, rememberingScreen];
