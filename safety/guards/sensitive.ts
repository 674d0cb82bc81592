import { formatBox, formatPoint } from "../../backends/geometry.ts";
import { quote } from "../../backends/text.ts";
import type { Element } from "../../backends/types.ts";
import { isBrowser } from "../../backends/window_state.ts";
import { type Facts, pointsOf } from "../facts/facts.ts";
import { nameOf } from "../windows/family.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Guard, type Verdict } from "./guard.ts";
import type { Stretch } from "../facts/keystrokes.ts";
import { keyTarget } from "../facts/menus.ts";
import { CONTROL, type Reach, reachOf } from "./shortcuts.ts";

/** A press on one of these only places the caret or shows a page, whatever its label says. */
const INERT = /field$|^(spin button|tab)$/;
/** These take the keys that they get as text, or pass them on. */
const TAKES_KEYS = /^(terminal|document)$/;
/** With no control around it, one of these may be made to act as a button. */
const LABELLED = /^(label|text|image|list item|cell)$/;
/** Longer text under a click is prose, which may well speak of paying. */
const LABEL_WORDS = 8;

/** The labels of what the action presses: none when it presses nothing, undefined when that cannot be told. */
interface Press {
  labels: string[] | undefined;
  /** Tells this target from another with the same label. */
  place: string;
  /** A click or an Enter, which on a checkout page may buy whatever it is on. */
  submits: boolean;
  /** It presses the same thing more than once. */
  repeats?: boolean;
  /** What its keys may press apart from the element that has the focus. */
  reach?: Reach;
}

/** Its name, and for a control the words on it too. */
async function labelsOf(element: Element, facts: Facts): Promise<string[]> {
  const { name, role, box } = element;
  if (!facts.isAgent || !box || !CONTROL.test(role) || !await facts.isRenamed(element)) return [name];
  return [
    name,
    ...(await (await import("../facts/text_under.ts")).textIn(box, facts))?.map(({ text }) => text).filter(isLabel) ??
      [],
  ];
}

async function pressOn(element: Element, submits: boolean, facts: Facts): Promise<Press> {
  const labels = INERT.test(element.role) || TAKES_KEYS.test(element.role) ? [] : await labelsOf(element, facts);
  return { labels, place: `${element.id} ${element.box && formatBox(element.box)}`, submits };
}

function isLabel(text: string): boolean {
  return text.trim().split(/\s+/).length <= LABEL_WORDS;
}

/** For a label that only OCR has read. */
async function ownUpToLanguage({ connection, config, call }: Facts): Promise<void> {
  const lacking = (await import("./sensitive_words.ts")).unreadLanguage(connection.address.env, config.ocr.lang);
  if (lacking) call.notes.add(`Not checked: whether it pressed a sensitive button, since [ocr] lang lacks ${lacking}.`);
}

/** Boxes do not say which of two elements is on top, so without a name to go by every control at the point counts. */
async function labelsAt(action: Action, named: string[], facts: Facts, index: number): Promise<string[] | undefined> {
  const under = await facts.elementsUnder(index) ?? [];
  const meant = under.find(({ role, name }) => named.includes(name) && (CONTROL.test(role) || INERT.test(role)));
  if (meant) return INERT.test(meant.role) ? [] : labelsOf(meant, facts);
  if (under.length > 0 && INERT.test(under[0].role) && !under.some(({ role }) => CONTROL.test(role))) return named;
  const pressable = under.filter(({ role }) => CONTROL.test(role));
  const controls = (await Promise.all(pressable.map((each) => labelsOf(each, facts)))).flat().filter(Boolean);
  const text = under.length > 0 && LABELLED.test(under[0].role) ? under[0].name : "";
  if (controls.length + named.length > 0 || text) {
    if (under.length === 0) await ownUpToLanguage(facts);
    return [...named, ...controls, ...text && isLabel(text) ? [text] : []];
  }
  await ownUpToLanguage(facts);
  return (await (await import("../facts/text_under.ts")).textUnder(pointsOf(action)[index], facts))?.filter(isLabel);
}

async function pressByKeys(stretch: Stretch, named: string[], facts: Facts): Promise<Press | undefined> {
  const reach = await reachOf(stretch, facts);
  const presses = stretch.spaces + Number(stretch.enters);
  if (presses === 0) return reach && { labels: reach.labels && [], place: "", submits: false, reach };
  const target = await keyTarget(facts);
  const press = target
    ? await pressOn(target, stretch.enters || CONTROL.test(target.role), facts)
    : { labels: undefined, place: "", submits: stretch.enters };
  const isAnother = named.length > 0 && target?.name !== named[0];
  const repeats = presses > 1 && CONTROL.test(target?.role ?? "");
  return { ...press, labels: isAnother ? [...named, ...press.labels ?? []] : press.labels, repeats, reach };
}

async function pressOf(action: Action, facts: Facts): Promise<Press | undefined> {
  if (action.kind === "element") {
    const { type } = action.request;
    // Writing to a check box or a switch presses it.
    const presses = type === "invoke" || type === "write" && CONTROL.test(action.element.role);
    return presses ? pressOn(action.element, true, facts) : undefined;
  }
  const named = "label" in action && action.label !== undefined && facts.sent === 0 ? [action.label] : [];
  if (!facts.isAgent) {
    if (named.length === 0) return undefined;
    const { isSensitiveLabel } = await import("./sensitive_words.ts");
    // Only then is the app asked what bears the name: a script's click must stay quick.
    if (!named.some((label) => isSensitiveLabel(label, { added: facts.config.sensitive.words, isAgent: false }))) {
      return undefined;
    }
    const targets = action.kind === "click" ? await facts.elementsUnder() : [await facts.focusedElement()];
    const isInert = targets?.some((each) => each?.name === named[0] && INERT.test(each.role));
    return isInert ? undefined : { labels: named, place: "", submits: false };
  }
  if (action.kind === "click" || action.kind === "drag") {
    const place = `${pointsOf(action).map(formatPoint)} ${(await facts.elementsUnder())?.[0]?.id}`;
    // Where its button went down was judged then. Some apps act on what it comes up on.
    const isResumed = action.kind === "drag" && action.resumes;
    const hasMoved = isResumed && (await facts.elementsUnder(1))?.[0]?.id !== (await facts.elementsUnder())?.[0]?.id;
    const labels = isResumed && !hasMoved ? [] : await labelsAt(action, named, facts, hasMoved ? 1 : 0);
    // A menu chooses the item that the button is let go on.
    const atEnd = action.kind === "drag" ? await facts.elementsUnder(1) ?? [] : [];
    const chosen = atEnd.filter(({ role }) => role === "menu item").map(({ name }) => name);
    const repeats = action.kind === "click" && action.count > 1;
    return { labels: chosen.length > 0 ? [...labels ?? [], ...chosen] : labels, place, submits: true, repeats };
  }
  const stretch = facts.keystrokes.next(facts.sent);
  const press = stretch && await pressByKeys(stretch, named, facts);
  // A key that is held down repeats.
  return press && action.kind === "keys" && (action.holdMs > 0 || action.stays) ? { ...press, repeats: true } : press;
}

/** Buying, granting access and deleting an account need a person. */
export const sensitive: Guard = {
  unknown: "report",
  stages: ["aim", "midway"],
  async judge(action, facts): Promise<Verdict> {
    // CI must be able to click Allow.
    if (!facts.isAgent && (facts.connection.address.screen !== null || facts.call.caller.approved)) return ALLOW;
    const press = await pressOf(action, facts);
    if (!press) return ALLOW;
    const { isCheckoutTitle, isSensitiveLabel } = await import("./sensitive_words.ts");
    const isAgent = facts.call.caller.kind === "agent";
    const words = { added: facts.config.sensitive.words, isAgent };
    const [window = null] = await facts.receivers() ?? [];
    const ask = (what: string, label: string | null, isCheckout: boolean): Verdict => {
      const target = JSON.stringify([what, window?.id, window?.pid, window?.title, press.place, press.labels]);
      return { is: "ask", what, target, press: { label, isCheckout } };
    };
    const label = press.labels?.find((each) => isSensitiveLabel(each, words));
    const reached = [...new Set(press.reach?.labels)].filter((each) => isSensitiveLabel(each, words));
    const labels = label === undefined ? reached : [label];
    if (labels.length > 0) {
      const which = labels.map((each) => quote(each)).join(" or ");
      if (press.repeats) {
        return deny("denied", `An approval covers one press of ${which}, and this may be several`, "Press it once.");
      }
      const doubt = label === undefined ? ` (${press.reach?.condition})` : "";
      return ask(`press ${which}${doubt} in ${nameOf(window)}`, labels.join(" / "), false);
    }
    if (
      facts.isAgent && press.submits && window && isBrowser(window) &&
      isCheckoutTitle(window.title, { added: facts.config.sensitive.checkoutTitles, isAgent })
    ) {
      const on = press.labels?.find(Boolean);
      return ask(
        `click or press Enter${on ? ` on ${quote(on)}` : ""} in what looks like a checkout: ${nameOf(window)}`,
        on ?? null,
        true,
      );
    }
    return press.labels ? ALLOW : { is: "unknown", what: "whether it pressed a sensitive button" };
  },
};
