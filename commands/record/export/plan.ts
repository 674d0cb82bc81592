// From what was recorded to the steps that do it again. The flow and the shell script are both written from these.
import { contains } from "../../../backends/geometry.ts";
import { splitWords } from "../../../backends/os/words.ts";
import { fold, quote } from "../../../backends/text.ts";
import { isRef } from "../../shared/elements/ref_form.ts";
import type { Argument, Hit, RecordedStep, Recording } from "../format.ts";
import { isPassing } from "../naming.ts";
import { expectationsOf } from "./expectations.ts";
import type { Planned, Secret, Value } from "./planned.ts";

export interface Plan {
  name: string;
  steps: Planned[];
  secrets: string[];
}

/** What a step may wait, on a machine slower than the one that it was recorded on. */
export const PATIENCE_SECONDS = 60;
/** Looks that are there to wait for something. */
const WAITS = ["expect", "wait-idle"];
const OF_THAT_CALL = ["changes", "show_change", "shot", "relative", "secret"];
const WINDOWLESS = ["launch", "shell", "clipboard", "workspace", "wait-idle"];
const NAMING_KEYS = ["ref", "element", "from", "to", "nth", "within", "is", "to_nth", "to_window"];
const POINT_KEYS: Record<string, string[][]> = {
  click: [["x", "y"]],
  move: [["x", "y"]],
  scroll: [["x", "y"]],
  drag: [["from_x", "from_y"], ["to_x", "to_y"]],
};

export function environmentName(variable: string): string {
  // The prefix keeps a field called Home or Path from being filled from the shell's own.
  return `SECRET_${variable.toUpperCase()}`;
}

function valuesOf({ arguments: given, hit, command }: RecordedStep, secrets: string[]): Planned["args"] {
  const secret = (label: string, prefix = ""): Secret => {
    const stem = fold(label).replace(/[^a-z\d]+/g, "_").replace(/^[\d_]+|_$/g, "").slice(0, 30) || "text";
    let variable = stem;
    for (let count = 2; secrets.includes(variable); count++) variable = `${stem}_${count}`;
    secrets.push(variable);
    return { variable, prefix };
  };
  const valueOf = (value: Argument): Value | Value[] => {
    if (typeof value !== "object" || Array.isArray(value)) return value;
    if ("names" in value) return value.names.map((name) => secret(name, `${name}=`));
    return secret(command === "clipboard" ? command : hit.element?.name || "password");
  };
  const isKept = ([key, value]: [string, Argument]): boolean => {
    // A flow cannot wait for a secret.
    if (command === "expect" && typeof value === "object" && "secret" in value) return false;
    return !OF_THAT_CALL.includes(key) && (key !== "timeout" || parseFloat(String(value)) > PATIENCE_SECONDS);
  };
  return Object.fromEntries(Object.entries(given).filter(isKept).map(([key, value]) => [key, valueOf(value)]));
}

function without(args: Planned["args"], ...keys: string[]): Planned["args"] {
  return Object.fromEntries(Object.entries(args).filter(([key]) => !keys.includes(key)));
}

function elementArgs(key: string, { selector = "", nth }: NonNullable<Hit["element"]>): Planned["args"] {
  return { [key]: selector, ...nth === undefined ? {} : { nth } };
}

/** By an element or a text where one stands for the point, else from the window's corner. */
function byPoint(command: string, given: Planned["args"], { window, element, text, points = [] }: Hit): Planned {
  const args = without(given, ...POINT_KEYS[command].flat(), ...NAMING_KEYS);
  if (command === "click" && (args.hold_ms ?? args.down ?? args.up) === undefined) {
    if (element?.selector) return { command: "click-element", args: { ...elementArgs("ref", element), ...args } };
    if (text?.selector) return { command: "click-text", args: { text: text.selector, ...args } };
  }
  const origin = window && points.every((point) => contains(window.geometry, point)) ? window.geometry : undefined;
  // To let a button go is a drag from where it went down.
  const places = (args.up ? points.slice(-1) : points).map(({ x, y }) => [x - (origin?.x ?? 0), y - (origin?.y ?? 0)]);
  const coordinates = args.path === undefined
    ? places.flatMap((place, index) => POINT_KEYS[command][index].map((key, axis) => [key, place[axis]]))
    : [["path", places.join(" ")]];
  const there = text ? `the text ${quote(text.line, 60)}` : element && `${element.role} ${quote(element.name, 60)}`;
  const layout = origin ? `the window was ${origin.width}x${origin.height}` : "it counts from the screen's corner";
  return {
    command,
    args: {
      ...Object.fromEntries(coordinates),
      ...without(origin ? { ...args, relative: true } : without(args, "window"), "path"),
    },
    remark: `This goes by its place${there ? `, at ${there}` : ""}; ${layout}.`,
  };
}

/** Undefined where one of its other refs has no name that lasts. */
function withOthersNamed(given: Planned["args"], { others = {} }: Hit): Planned["args"] | undefined {
  const args = { ...given };
  for (const [key, { selector, nth, window }] of Object.entries(others)) {
    const isEndOfDrag = key === "to" && "from" in given;
    if (selector === undefined || key === "within" && nth !== undefined) return undefined;
    args[key] = selector;
    if (nth !== undefined) args[isEndOfDrag ? "to_nth" : "nth"] = nth;
    if (isEndOfDrag && window) args.to_window = window;
  }
  return args;
}

function stepFor(step: RecordedStep, secrets: string[]): Planned {
  const { command, hit } = step;
  let args = valuesOf(step, secrets);
  if (typeof args.command === "string" && command === "launch") args.command = splitWords(args.command);
  const unnamed = (what: string): Planned => {
    return { args: {}, remark: `${command} was recorded here, but ${what} has no name that lasts.` };
  };

  const given = args.window as string | undefined;
  const renamed = withOthersNamed(args, hit);
  const isByName = (args.element ?? args.to) !== undefined &&
    (command !== "drag" || args.from !== undefined && args.to !== undefined);
  const isLasting = renamed && (!isRef(String(args.element)) || hit.element?.selector !== undefined);
  const isPointed = command in POINT_KEYS && !(isByName && isLasting);
  if (!renamed && !(isPointed && hit.points)) return unnamed("an element of it");
  args = renamed ?? args;
  if (!WINDOWLESS.includes(command) && (given === undefined || isPassing(given, hit.window) || isPointed)) {
    args = without(args, "window");
    if (hit.window?.selector) args.window = hit.window.selector;
    else if (["window", "activate"].includes(command) && given !== "active") return unnamed("its window");
    else if (command === "expect" && given !== undefined && (args.text ?? args.element) === undefined) {
      return unnamed("its window");
    } else if (given !== undefined && !isPointed) args.window = "active";
  }
  if (isPointed) return byPoint(command, args, hit);
  const key = ["ref", "element"].find((each) => isRef(String(args[each])));
  if (!key) return { command, args };
  if (hit.element?.selector) {
    return {
      command,
      args: {
        ...without(args, "within", "is", ...command === "select" ? [] : ["nth"]),
        ...elementArgs(key, hit.element),
      },
    };
  }
  return command === "click-element" && hit.points
    ? byPoint("click", without(args, "action"), hit)
    : unnamed("its element");
}

function isSameWait(...pair: [Planned, Planned | undefined]): boolean {
  const [one, other] = pair.map((step) => {
    const window = String(step?.args.window).replace(/^title:/, "");
    return step?.command === "expect" && JSON.stringify(Object.entries({ ...step.args, window }).sort());
  });
  return one !== false && one === other;
}

export async function planOf({ name, steps: recorded, end }: Recording): Promise<Plan> {
  const secrets: string[] = [];
  const steps: Planned[] = [];
  for (const [index, step] of recorded.entries()) {
    const isAsked = step.error?.asked && step.command === "choose-file";
    if (step.error && !isAsked || step.kind === "look" && !WAITS.includes(step.command)) continue;
    const planned = stepFor(step, secrets);
    if (isAsked) planned.args.may_ask = true;
    const next = recorded.slice(index + 1).find(({ before }) => before)?.before ?? end;
    // The caller's own wait for what the last step's changes already ask for.
    if (isSameWait(planned, steps.at(-1))) continue;
    steps.push(planned, ...planned.command ? await expectationsOf(step, planned, next) : []);
  }
  return { name, steps, secrets };
}
