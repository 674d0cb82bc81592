import { DeskError } from "../../backends/errors.ts";
import { fold, plural, quote } from "../../backends/text.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import { isBrowser } from "../../backends/window_state.ts";
import { readLastAction } from "../desktop/last_action.ts";
import type { Facts } from "../facts/facts.ts";
import { openMenuItems } from "../facts/menus.ts";
import type { Diversion } from "../facts/trail.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Verdict } from "./guard.ts";
import { CONTROL } from "./shortcuts.ts";

function named({ role, name }: Element): string {
  return name ? `${role} ${quote(name, 60)}` : `a ${role}`;
}

function diverted({ from, to, arrived }: Diversion): Verdict {
  if (to && to === from) {
    const hint = "Give a field the focus first, with `ccdesk focus`, or use `ccdesk set-value`.";
    return deny("wrong_window", `The text is going to ${named(to)}, which its next Space would press`, hint);
  }
  const when = arrived === undefined ? "" : `, when ${plural(arrived, "character")} had arrived`;
  const whence = from ? ` from ${named(from)}` : "";
  const message = `The app moved the focus${whence} ${to ? `to ${named(to)}` : "away"}${when}`;
  const hint = "The field may be full. Look at it with `ccdesk tree` before you type the rest.";
  return { is: "deny", error: new DeskError("wrong_window", message, { hint, details: { arrived } }) };
}

/** A list of suggestions may call itself a menu, and comes up as a text goes in. */
function hasJustTyped({ id }: WindowInfo, facts: Facts): boolean {
  return facts.sent > 0 || readLastAction(facts.connection.address.stateDir)?.wroteIn === id;
}

/** Each letter would choose an item. The list of a page's drop-down is made for typing into. */
async function isMenuOpen(facts: Facts): Promise<boolean> {
  const [receiver] = await facts.receivers() ?? [];
  if (!receiver || isBrowser(receiver)) return false;
  if (!receiver.popup && receiver.kind !== "popup") {
    // A popover that is drawn inside its window shows only by holding the focus.
    const holder = facts.sent === 0 ? await facts.focusedElement() : undefined;
    return holder?.floating === "inset" && CONTROL.test(holder.role);
  }
  if (!await facts.tree()) {
    return (receiver.popup ?? receiver).states.includes("menu") && !hasJustTyped(receiver, facts);
  }
  const focused = await facts.focusedElement();
  return !(focused?.floating && focused.role.endsWith("field")) && (await openMenuItems(facts)).length > 0;
}

/** With no tree, a menu that does not say it is one cannot be told from a list of suggestions or a field in a popup. */
async function noteUnknownPopup(facts: Facts): Promise<void> {
  const [receiver] = await facts.receivers() ?? [];
  const isOwned = !!receiver?.popup || receiver?.kind === "popup" && receiver.owner !== null;
  if (!isOwned || isBrowser(receiver) || await facts.tree()) return;
  facts.call.notes.add("A popup had the keyboard. If it is a menu, it may have taken the text as its shortcuts.");
}

/** Enter takes the suggestion that is marked. Qt marks none in a list that it has not narrowed to the text. */
async function noteSuggestion(text: string, facts: Facts): Promise<void> {
  const items = (await facts.tree())?.filter(({ floating, role }) => floating && /item$|^cell$/.test(role)) ?? [];
  const marked = items.filter(({ states }) => states.includes("selected"));
  const candidates = marked.length > 0 ? marked : items;
  const typed = fold([...text].slice(0, facts.sent).join("").split(/[/\t\n]/).at(-1)!.trim());
  if (candidates.length === 0 || candidates.some(({ name }) => fold(name).includes(typed))) return;
  facts.call.notes.add(`A list of suggestions was open, and Enter may have chosen ${named(candidates[0])} from it.`);
}

async function isAnySensitive(elements: Element[], { config }: Facts): Promise<boolean> {
  const { isSensitiveLabel } = await import("./sensitive_words.ts");
  return elements.some(({ role, name }) =>
    CONTROL.test(role) && isSensitiveLabel(name, { added: config.sensitive.words, isAgent: true })
  );
}

async function mayGoOn(rest: string, { to, typed }: Diversion, facts: Facts): Promise<boolean> {
  // A code or a number runs on into the next box, and words do not.
  if (to && facts.trail?.stay) return !/\p{L}\s|\s\p{L}/u.test(typed + rest[0]);
  // A script's last Enter is for whatever the app puts forward. Where that needs approval, an agent is told so instead.
  if (rest === "\n" && to) return !facts.isAgent || await isAnySensitive([to], facts);
  return rest.startsWith("\t");
}

/** Text goes into a field. It stops for an open menu, and where the app hands the focus to something that it would press. */
export async function judgeText(action: Extract<Action, { kind: "text" }>, facts: Facts): Promise<Verdict> {
  const { trail, sent, keystrokes } = facts;
  if (!trail) return ALLOW;
  const isFree = facts.call.force || keystrokes.total <= 1;
  if (!isFree && (sent === 0 || trail.stay || trail.isWary) && await isMenuOpen(facts)) {
    const hint = "Choose from it with `ccdesk click-element`, or close it with `ccdesk key` Escape.";
    return deny("wrong_window", "A menu is open, and would take the text", hint);
  }
  if (sent === 0 && !isFree) await noteUnknownPopup(facts);
  const earlier = trail.stay;
  const diversion = await trail.follow(facts);
  const { stay, wasAllSelected } = trail;
  if (stay && stay !== earlier && facts.isAgent && action.text.includes(" ")) {
    // A field of several lines hardly ever hands the focus on, so it pays for those looks only where that could buy.
    stay.pausesAtSpaces ||= await isAnySensitive(await facts.tree() ?? [], facts);
  }
  if (sent === 0 && action.replaces && (wasAllSelected === false || wasAllSelected === null)) {
    const hint = "Nothing was typed. Try `ccdesk set-value`.";
    const details = { selected: wasAllSelected };
    const error = new DeskError("no_effect", "The field's text could not be selected", { hint, details });
    return { is: "deny", error };
  }
  if (trail.isEnterBehindPopup) await noteSuggestion(action.text, facts);
  if (!diversion) return ALLOW;
  // This throws where it is a lock screen that has taken the focus.
  if (!diversion.to) await facts.view.focused();
  keystrokes.divertedAt = sent;
  return isFree || await mayGoOn([...action.text].slice(sent).join(""), diversion, facts) ? ALLOW : diverted(diversion);
}
