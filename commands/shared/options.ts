// Arguments that many commands share. The dispatcher itself acts on all of them but `window`, so none can be forgotten.
import * as arg from "../kit/args.ts";

export const windowArg: arg.Arg<string | undefined> = arg.optional(
  arg.text("A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class", "W"),
);

/** For a command that waits. It is the global `--timeout`, and reaches the command as `context.waitMs`. */
export const waitOptions = {
  timeout: arg.optional(arg.duration("How long to wait")),
};

export const changeOptions = {
  changes: arg.toggle("Report what changed. An agent gets that unless it says --no-changes"),
  show_change: arg.flag("Add a picture of what changed"),
};

export const confirmOption = {
  confirm: arg.flag("Mean it: an agent needs this for what closes a window or ends a program"),
};

export const inputOptions = {
  window: arg.optional(arg.text("Activate this window, and refuse input that would land elsewhere", "W")),
  expect_title: arg.optional(arg.text("Refuse unless the receiving window's title contains this")),
  expect_class: arg.optional(arg.text("Refuse unless the receiving window's class contains this")),
  force: arg.flag("Skip the focus check and yielding, and nothing else"),
  ...changeOptions,
};
