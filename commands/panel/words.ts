// All that the panel says itself, for the page, the tray and notifications.
import type { Language } from "../../backends/os/language.ts";
import type { Asked } from "./protocol.ts";
import { TURKISH } from "./words_tr.ts";

const ENGLISH = {
  pages: { activity: "Activity", screens: "Screens", approvals: "Approvals", settings: "Settings", health: "Health" },
  status: {
    idle: "Idle",
    onScreen: "Working on your screen",
    background: "Working in the background",
    stopped: "STOP is on",
    asking: "Waiting for your approval",
  },
  navigation: "Pages",
  openPanel: "Open the panel",
  quit: "Quit",
  stop: "STOP",
  stopHelp: "Halt all input from ccdesk, on every screen",
  stopped: "STOP is on. ccdesk sends no input, on any screen.",
  resume: "Resume",
  dismiss: "Dismiss",
  locked: "This link has been used, or is too old. To open the panel, run:",
  ended: "The panel has ended, so this page can no longer stop or answer anything. To open it again, run:",
  script: "script",
  you: "you",
  desktop: "your desktop",

  search: "Search",
  any: "All",
  time: "Time",
  agent: "Agent",
  screen: "Screen",
  call: "Call",
  outcome: "Outcome",
  outcomes: { ok: "Done", denied: "Denied", error: "Error" },
  noCalls: "No calls to show.",

  noScreens: "No private screen is running. To start one:",
  preview: (screen: string) => `What is on the screen ${screen}`,
  crashed: "Crashed",
  takeOver: "Take over",
  takenOver: "Taken over",
  handBack: "Hand back",
  takeOverHelp: "Your mouse and keys go to this screen, and agents wait. F8 moves the keyboard out of it.",
  stopScreen: "Stop screen",
  confirmStop: "End it and its apps",
  cancel: "Cancel",

  noQuestions: "Nothing is waiting for you.",
  someScript: "A script",
  someAgent: (name: string) => `The agent ${name}`,
  wants: (who: string, what: string) => `${who} wants to ${what}.`,
  wantsToPress: (who: string, label: string, window: string) => `${who} wants to press “${label}” in “${window}”.`,
  wantsToSubmit: (who: string, label: string | null, window: string) =>
    `${who} wants to ${
      label ? `press “${label}”` : "click or press Enter"
    } in “${window}”, which looks like a checkout.`,
  target: "The window, with the target marked",
  noPicture: "No picture of the target could be taken.",
  secondsLeft: (seconds: number) => `Denied in ${seconds} s unless you answer`,
  allow: "Allow once",
  deny: "Deny",
  history: "History",
  question: "Question",
  answer: "Answer",
  answers: { allowed: "Allowed", denied: "Denied", expired: "No answer", withdrawn: "Withdrawn" },

  savedTo: "Each change is saved at once to",
  forbidden: "Forbidden windows",
  forbiddenHelp: "They get no input, cannot be read, and are black in every picture. This panel is always one.",
  passwordManagers: "The common password managers",
  patterns: "Part of a title or class, or a regular expression",
  apps: "An app's program, class, desktop entry or Flatpak id",
  add: "Add",
  remove: "Remove",
  busy: "While you are busy",
  busyHelp: "What happens when an agent asks where to work, and you are using the computer.",
  behaviours: { ask: "Ask me", background: "Work in the background", later: "Put it off until later" },
  icons: "Saved icons",
  noIcons: "None yet. To save one:",
  shortcut: "A shortcut for STOP",
  shortcutHelp: "Bind this command to a key in your desktop. Only you can lift the STOP that it sets.",
  shortcutIn: {
    GNOME: "Settings › Keyboard › View and Customize Shortcuts › Custom Shortcuts",
    KDE: "System Settings › Shortcuts › Add Command",
    Xfce: "Settings › Keyboard › Application Shortcuts",
  },

  checking: "Checking…",
  checkAgain: "Check again",
  ready: "ccdesk is ready.",
  readyForScreens: "ccdesk is ready for private screens only.",
  notReady: "ccdesk cannot work until each failure is mended.",
  verdicts: { ok: "OK", warning: "Warning", failure: "Failure" },
};

export type Words = typeof ENGLISH;

export const WORDS: Record<Language, Words> = { en: ENGLISH, tr: TURKISH };

/** Characters that turn the text around them, or hide in it, could make one label read as another. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, "\uFFFD");
}

export function sentenceFor({ agent, what, press, window }: Omit<Asked, "id" | "screen">, words: Words): string {
  const who = agent ? words.someAgent(agent) : words.someScript;
  if (!press || !window) return visible(words.wants(who, what));
  const { label, isCheckout } = press;
  return visible(
    label && !isCheckout ? words.wantsToPress(who, label, window.title) : words.wantsToSubmit(who, label, window.title),
  );
}
