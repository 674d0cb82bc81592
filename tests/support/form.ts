// The form of tests/fixtures/form.py: fields Name, Email and Password, a check box, and the buttons Submit, Ask (a modal
// dialog with a field named Answer) and Later (changes a label after 60 ms).
import { centre } from "../../backends/geometry.ts";
import { eventually, FIXTURES, PYTHON, type Sandbox } from "./sandbox.ts";

export interface FormOptions {
  title?: string;
  class?: string;
  at?: string;
  /** More buttons, which only add their label to `pressed`. */
  buttons?: string[];
  /** Items at the top of the context menu of Name, which do the same. */
  menu?: string[];
  env?: Record<string, string>;
}

/** The form's command line, for `launch`, and a way to read its state. */
export function formApp(sandbox: Sandbox, options: FormOptions = {}) {
  const file = `${sandbox.dir}/form-${crypto.randomUUID().slice(0, 8)}.json`;
  const { title = "Form", at = "100,80", buttons = [] } = options;
  const flags = [`--title=${title}`, `--class=${options.class ?? "form"}`, `--at=${at}`];
  flags.push(...(options.menu ?? []).map((label) => `--menu=${label}`));
  const state = () => JSON.parse(Deno.readTextFileSync(file));
  return {
    argv: [PYTHON, `${FIXTURES}/form.py`, file, ...flags, ...buttons.map((label) => `--button=${label}`)],
    /** name email password terms submitted answer pressed keys clicks held focus active boxes id pid */
    state,
    /** The middle of a field or a button, as the app itself reckons it. */
    middleOf(name: string): [number, number] {
      const { x, y } = centre(state().boxes[name]);
      return [x, y];
    },
  };
}

/** Starts the form without ccdesk, and waits until it has been drawn and has the focus. */
export async function startForm(sandbox: Sandbox, options: FormOptions = {}) {
  const form = formApp(sandbox, options);
  const process = sandbox.spawn(form.argv, { env: options.env });
  await eventually(() => form.state().shown && form.state().active, 60_000);
  return { ...form, process };
}

export type Form = Awaited<ReturnType<typeof startForm>>;
