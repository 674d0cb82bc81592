// A `PersonInput` from the page, checked and turned into an action.
import { parseCombo, parseModifiers, typeableText } from "../../backends/keys.ts";
import type { Point } from "../../backends/types.ts";
import type { Action } from "../../safety/types.ts";
import * as arg from "../kit/args.ts";
import { readArguments } from "../kit/validate.ts";
import type { Fields } from "./server.ts";

const DRAG_MS = 150;
const coordinate = arg.integer("", { min: 0, max: 16_383 });
const steps = arg.withDefault(arg.integer("", { min: -1000, max: 1000 }), 0);
const words = arg.withDefault(arg.text(""), "");

const INPUT = {
  kind: arg.choice("", ["move", "click", "drag", "scroll", "key", "text"]),
  button: arg.withDefault(arg.choice("", ["left", "middle", "right", "back", "forward"]), "left"),
  dx: steps,
  dy: steps,
  hold: words,
  combo: words,
  text: words,
};

export function actionOf(fields: Fields): Action {
  const { kind, button, dx, dy, combo, text, ...rest } = readArguments(INPUT, fields, (key) => key, "");
  const hold = parseModifiers(rest.hold);
  const at = (name: string): Point =>
    readArguments({ x: coordinate, y: coordinate }, Object(fields[name]), (key) => `${name}.${key}`, "");
  switch (kind) {
    case "move":
      return { kind, point: at("point") };
    case "click":
      return { kind, point: at("point"), button, count: 1, hold };
    case "drag":
      return { kind, from: at("from"), to: at("to"), button, durationMs: DRAG_MS, hold };
    case "scroll":
      return { kind, point: at("point"), dx, dy, hold };
    case "key":
      return { kind: "keys", combos: [parseCombo(combo)], repeat: 1, holdMs: 0 };
    case "text":
      // Signing in is the usual reason to take a screen over.
      return { kind, text: typeableText(text), secret: true };
  }
}
