// The entry row of libadwaita 1.2 keeps its focus in a part that no tree has. It shows a pencil while it lacks it.
import { type Objects, ROOT } from "../objects.ts";
import { has, roleOf, type StateSet } from "../roles.ts";

/** `changed`: its apply button stands in the pencil's place, with the focus or without. */
type Look = "editing" | "changed" | undefined;

const SPAN = "AdwGizmo";

function ownStates(objects: Objects, path: string): Promise<StateSet | undefined> {
  return objects.ask<StateSet>(path, "Accessible", "GetState");
}

async function lookOf(objects: Objects, path: string, states: StateSet): Promise<Look> {
  if (!has(states, "editable") || !has(states, "focusable") || has(states, "multiLine")) return undefined;
  const [header, other] = await objects.children(path);
  if (!header || other) return undefined;
  const parts = await objects.children(header);
  const names = await Promise.all(parts.map((part) => objects.name(part)));
  if (!names.includes(SPAN)) return undefined;
  const after = parts.slice(names.indexOf(SPAN) + 1);
  const roles = await Promise.all(after.map(async (part) => roleOf(await objects.role(part) ?? 0)));
  return roles.includes("image") ? undefined : roles.includes("button") ? "changed" : "editing";
}

async function hasRivalIn(objects: Objects, path: string, row: string): Promise<boolean> {
  const [states, children] = await Promise.all([ownStates(objects, path), objects.children(path)]);
  if (!states || has(states, "focused") || path !== row && await lookOf(objects, path, states)) return !!states;
  return (await Promise.all(children.map((child) => hasRivalIn(objects, child, row)))).includes(true);
}

export async function isFocusedEntryRow(objects: Objects, path: string, states: StateSet): Promise<boolean> {
  const look = await lookOf(objects, path, states);
  if (look !== "changed") return look === "editing";
  let window = path;
  for (let above = await objects.parent(path); above && above !== ROOT; above = await objects.parent(above)) {
    window = above;
  }
  return !await hasRivalIn(objects, window, path);
}
