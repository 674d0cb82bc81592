import { DeskError, type ErrorName } from "../../backends/errors.ts";
import type { Facts, Stage } from "../facts/facts.ts";
import type { PressParts } from "../person/panel_link.ts";
import type { Action } from "../types.ts";

export type Verdict =
  | { is: "allow" }
  | { is: "deny"; error: DeskError }
  /** `target` names what would be approved. An approval holds only while it stays the same. */
  | { is: "ask"; what: string; target: string; press?: PressParts }
  | { is: "unknown"; what: string };

export interface Guard {
  /** What becomes of an action when this guard cannot tell: refused with that error, or let through with a note. */
  unknown: ErrorName | "report";
  stages: Stage[];
  judge(action: Action, facts: Facts): Verdict | Promise<Verdict>;
}

export const ALLOW: Verdict = { is: "allow" };

export function deny(name: ErrorName, message: string, hint: string): Verdict {
  return { is: "deny", error: new DeskError(name, message, { hint }) };
}
