import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { parseCombo } from "../../../backends/keys.ts";
import { successResult } from "../../../commands/mcp/results.ts";
import { loadAll } from "../../../commands/kit/lookup.ts";
import { registry } from "../../../commands/registry.ts";
import { setStop } from "../../../safety/person/stop.ts";
import type { Action } from "../../../safety/types.ts";
import { element, StandIn, windowAt } from "../../support/stand_in.ts";

const AGENT = { kind: "agent", via: "mcp" } as const;
const point = { x: 10, y: 10 };
const click = (more = {}): Action => ({ kind: "click", point, button: "left", count: 1, hold: [], ...more });
const keys = (...combos: string[]): Action => ({ kind: "keys", combos: combos.map(parseCombo), repeat: 1, holdMs: 0 });
const text = (typed: string, more = {}): Action => ({ kind: "text", text: typed, ...more });
const launch = (...names: string[]): Action => {
  return {
    kind: "launch",
    app: { argv: names, program: names[0], names, identity: names.slice(0, 1) },
    options: { env: {} },
  };
};

/** One of each kind, all of which go to the topmost window where they go to any. */
function everyAction({ windows: [window], element: target }: StandIn): Record<string, Action> {
  const on = (request: object) => ({ kind: "element", window, element: target, request }) as Action;
  return {
    click: click(),
    move: { kind: "move", point },
    drag: { kind: "drag", from: point, to: { x: 20, y: 20 }, button: "left", durationMs: 0, hold: [] },
    scroll: { kind: "scroll", point, dx: 0, dy: 1, hold: [] },
    keys: keys("Return"),
    text: text("a"),
    invoke: on({ type: "invoke", action: "click" }),
    write: on({ type: "write", text: "a" }),
    focus: on({ type: "focus" }),
    minimize: { kind: "window", window, request: { type: "minimize" } },
    close: { kind: "window", window, request: { type: "close" } },
    workspace: { kind: "workspace", request: { type: "view", workspace: 2 } },
    clipboard: { kind: "clipboard", selection: "clipboard", content: "a" },
    launch: launch("editor"),
  };
}

const INPUT = ["click", "move", "drag", "scroll", "keys", "text"];
const INSIDE = [...INPUT, "invoke", "write", "focus"];
const TO_WINDOW = [...INSIDE, "minimize", "close"];
const ALL = [...TO_WINDOW, "workspace", "clipboard", "launch"];
const CONFIRM = { confirm: true };

const MATRIX = [
  { name: "no guard", refused: [], error: "" },
  { name: "no guard but an agent's own", caller: AGENT, args: CONFIRM, refused: [], error: "" },
  { name: "STOP", arrange: () => setStop("cli"), args: { force: true }, refused: ALL, error: "stopped" },
  { name: "read-only", caller: { readOnly: true }, args: { force: true }, refused: ALL, error: "denied" },
  {
    name: "a log that cannot be written",
    arrange: (desk: StandIn) => desk.write("state/audit.log/x", ""),
    refused: ALL,
    error: "denied",
  },
  { name: "a broken config", arrange: (desk: StandIn) => desk.configure("[forbiden]"), refused: ALL, error: "usage" },
  {
    name: "a password manager",
    arrange: (desk: StandIn) => desk.windows[0].class = "KeePassXC",
    args: { force: true },
    refused: TO_WINDOW,
    error: "denied",
  },
  {
    name: "a forbidden title",
    arrange: (desk: StandIn) => desk.configure('[forbidden]\nwindows = ["^ED.tor"]'),
    refused: TO_WINDOW,
    error: "denied",
  },
  {
    name: "a forbidden app",
    arrange: (desk: StandIn) => desk.configure('[forbidden]\napps = ["Editor"]'),
    refused: [...TO_WINDOW, "launch"],
    error: "denied",
  },
  {
    name: "an allow list",
    arrange: (desk: StandIn) => desk.configure('[allow]\napps = ["mail"]'),
    refused: TO_WINDOW,
    error: "denied",
  },
  {
    name: "an agent's launch list",
    arrange: (desk: StandIn) => desk.configure('[allow]\nlaunch = ["mail"]'),
    caller: AGENT,
    args: CONFIRM,
    refused: ["launch"],
    error: "denied",
  },
  {
    name: "a server that may not launch",
    caller: { ...AGENT, allowLaunch: false },
    args: CONFIRM,
    refused: ["launch"],
    error: "denied",
  },
  { name: "a title lock", args: { expect_title: "mail", force: true }, refused: TO_WINDOW, error: "lock_mismatch" },
  { name: "a class lock", args: { expect_class: "mail" }, refused: TO_WINDOW, error: "lock_mismatch" },
  { name: "a lock that matches", args: { expect_title: "EDIT", expect_class: "tor" }, refused: [], error: "" },
  {
    name: "a pin on another window",
    arrange: async (desk: StandIn) => (await desk.desk(AGENT)).pin(desk.windows[1]),
    caller: AGENT,
    args: CONFIRM,
    refused: INSIDE,
    error: "wrong_window",
  },
  { name: "an agent that has not confirmed", caller: AGENT, refused: ["close"], error: "denied" },
  {
    name: "all_callers",
    arrange: (desk: StandIn) => desk.configure("[guards]\nall_callers = true"),
    refused: ["close"],
    error: "denied",
  },
  {
    name: "a password field",
    arrange: (desk: StandIn) => desk.element = element("password field", "PIN"),
    caller: AGENT,
    args: { ...CONFIRM, force: true },
    refused: ["text", "write"],
    error: "denied",
  },
  {
    name: "a sensitive button, for an agent",
    arrange: (desk: StandIn) => desk.element = element("button", "Pay now"),
    caller: AGENT,
    args: { ...CONFIRM, force: true },
    refused: ["click", "drag", "keys", "invoke", "write"],
    error: "denied",
  },
  {
    name: "a sensitive button, for a script",
    arrange: (desk: StandIn) => desk.element = element("button", "Satın Al"),
    refused: ["invoke", "write"],
    error: "denied",
  },
  {
    name: "a checkout page",
    arrange: (desk: StandIn) => Object.assign(desk.windows[0], { class: "firefox-esr", title: "Checkout - Shop" }),
    caller: AGENT,
    args: CONFIRM,
    refused: ["click", "drag", "keys", "invoke"],
    error: "denied",
  },
];

for (const { name, arrange, caller, args, refused, error } of MATRIX) {
  Deno.test(`every kind of action under ${name}`, async () => {
    for (const kind of ALL) {
      await using desk = new StandIn();
      await arrange?.(desk);
      const outcome = await desk.outcome(everyAction(desk)[kind], caller, args);
      const isRefused = (refused as string[]).includes(kind);
      assertEquals([kind, outcome, desk.sent.length], [kind, isRefused ? error : "sent", isRefused ? 0 : 1]);
    }
  });
}

Deno.test("nothing that names a window goes to a later one with its id", async () => {
  for (const kind of [...INPUT, "minimize", "close"]) {
    await using desk = new StandIn();
    const window = { ...desk.windows[0], pid: 99_999 };
    const outcome = await desk.outcome({ ...everyAction(desk)[kind], window } as Action);
    assertEquals([kind, outcome, desk.sent], [kind, "stale", []]);
  }
});

Deno.test("no command's example sends anything under STOP or read-only", async () => {
  // These change the machine rather than a desktop, or serve until they are ended.
  const offDesk =
    /^(screen|install|uninstall|a11y|firefox|mcp|panel|shell|peek|resume|stop|log|wait|doctor|decide|profiles)\b/;
  const commands = (await loadAll(registry)).filter(({ name }) => !offDesk.test(name));
  const sentBy = async (arrange: () => void, caller = {}) => {
    const senders = new Set<string>();
    for (const { name, examples, touches, args } of commands) {
      for (const words of touches.looks ? [] : examples) {
        await using desk = new StandIn();
        arrange();
        // What an example writes goes into the sandbox, not the checkout.
        const isOutput = (word = "") => word.startsWith("--") && args[word.slice(2)]?.info.isPath;
        const placed = words.map((word, index) => isOutput(words[index - 1]) ? `${desk.dir}/${word}` : word);
        await desk.command([...name.split(" "), ...placed], caller).catch(() => {});
        if (desk.sent.length > 0) senders.add(name);
      }
    }
    return [...senders];
  };
  const free = await sentBy(() => {});
  for (const name of ["click", "type", "key", "drag", "launch", "clipboard"]) {
    assert(free.includes(name), `${name} in ${free}`);
  }
  assertEquals(await sentBy(() => setStop("user")), []);
  assertEquals(await sentBy(() => {}, { readOnly: true }), []);
});

Deno.test("an agent's destructive keys need confirming in every spelling, and console keys never go", async () => {
  await using desk = new StandIn();
  const caller = { ...AGENT, confirmKeys: ["ctrl+,,F9"] };
  const risky = [
    "Alt+f4",
    "CONTROL+Q",
    "ctrl+shift+w",
    "cmd+q",
    "win+shift+Q",
    "ctrl+alt+Del",
    "alt+ctrl+backspace",
    "ctrl+,",
    "shift+F9",
    "ctrl+й",
  ];
  for (const combo of risky) assertEquals([combo, await desk.outcome(keys("F2", combo), caller)], [combo, "denied"]);
  for (const combo of ["ctrl+alt+F3", "XF86Switch_VT_2", "Terminate_Server", "XF86Ungrab", "ctrl+alt+KP_Multiply"]) {
    assertEquals([combo, await desk.outcome(keys(combo), {}, { confirm: true, force: true })], [combo, "denied"]);
  }
  assertEquals(desk.sent, []);
  for (const combo of risky) {
    assertEquals([await desk.outcome(keys(combo), caller, CONFIRM), await desk.outcome(keys(combo))], ["sent", "sent"]);
  }
  for (const combo of ["F4", "ctrl+F4", "alt+q", "ctrl+Delete", "ctrl+ğ", "й"]) {
    assertEquals(await desk.outcome(keys(combo), caller), "sent");
  }
});

Deno.test("an agent can neither key nor paste into a password field, but can leave it", async () => {
  await using desk = new StandIn();
  desk.element = element("password field", "PIN");
  for (
    const action of [
      keys("a"),
      keys("shift+KP_1"),
      keys("ctrl+v"),
      keys("shift+Insert"),
      click({ button: "middle" }),
      click({ label: "_Paste" }),
    ]
  ) {
    assertEquals(await desk.outcome(action, AGENT), "denied", JSON.stringify(action));
  }
  assertEquals([await desk.outcome(keys("Tab"), AGENT), desk.sent], ["sent", ["Tab"]]);
});

Deno.test("an agent's --replace does not empty a password field", async () => {
  await using desk = new StandIn();
  desk.element = element("password field", "PIN");
  for (const typed of ["", "1234"]) {
    await assertRejects(() => desk.command(["type", typed, "--replace"], AGENT), Error, "password field");
  }
  assertEquals(desk.sent, []);
});

Deno.test("--submit does not answer a window that came up after the text", async () => {
  await using desk = new StandIn();
  desk.afterCharacter = (count) => void (count === 2 && (desk.focusedId = "mail"));
  const error = await assertRejects(() => desk.command(["type", "hi", "--submit"]));
  assertEquals([error.name, desk.sent], ["wrong_window", ["h", "i"]]);
});

Deno.test("a field or a tab is not a sensitive button, whatever it is called", async () => {
  await using desk = new StandIn();
  for (const role of ["text field", "spin button", "tab", "button"]) {
    desk.element = element(role, "How to pay");
    const named = click({ label: "How to pay" });
    assertEquals(
      [role, await desk.outcome(named), await desk.outcome(named, AGENT), await desk.outcome(click(), AGENT)],
      [role, ...Array(3).fill(role === "button" ? "denied" : "sent")],
    );
  }
});

Deno.test("a sensitive button counts wherever the tree lists it among what overlaps it", async () => {
  await using desk = new StandIn();
  for (const other of [element("text field", "Notes"), element("link", "Home")]) {
    [desk.element, desk.alsoUnder] = [other, [element("button", "Buy")]];
    assertEquals(await desk.outcome(click(), AGENT), "denied");
    assertEquals(await desk.outcome(click({ label: other.name }), AGENT), "sent");
  }
});

Deno.test("no key is sent into a password field's menu that its tree leaves out", async () => {
  await using desk = new StandIn();
  desk.windows.push(windowAt("menu", 400, { kind: "popup", client: "editor" }));
  const outcomes = [];
  for (const role of ["password field", "text field", "button"]) {
    desk.element = element(role, "Next");
    outcomes.push(await desk.outcome(keys("Return"), AGENT));
  }
  assertEquals(outcomes, ["denied", "sent", "sent"]);
});

Deno.test("a script's long text or run of keys asks for the focus once, and an agent's at each chunk", async () => {
  const looksFor = async (action: Action, caller = {}, isMultiline = true) => {
    await using desk = Object.assign(new StandIn(), { isMultiline });
    assertEquals(await desk.outcome(action, caller), "sent");
    return desk.focusLooks;
  };
  assertEquals([await looksFor(text("a\nb\nc")), await looksFor(keys("a", "b", "c"))], [1, 1]);
  assertEquals([await looksFor(text("a\nb\tc")), await looksFor(keys("a", "Tab", "c"))], [2, 2]);
  assertEquals([await looksFor(text("a\nb\nc"), AGENT), await looksFor(text("a\nb\nc"), {}, false)], [5, 3]);
});

Deno.test("a batch gives the time that its steps yielded, also as a tool's text", async () => {
  await using desk = new StandIn();
  const idleTimes = [0];
  desk.personIdleMs = () => idleTimes.pop() ?? 1e9;
  const reply = await desk.command(["batch", "--steps", '[{"tool": "key", "key": "F2"}]'], { yieldMs: 30 });
  assert(reply.data.yielded_ms > 0);
  assertStringIncludes(
    successResult(reply, { commands: String, flags: String }).content[0].text,
    `yielded_ms: ${reply.data.yielded_ms}`,
  );
});

Deno.test("text is judged again where a Tab takes it", async () => {
  for (
    const [next, typed] of [[element("password field", "PIN"), "me\t1234"], [element("button", "Buy"), "me\t "], [
      element("link", "Pay"),
      "me\t\n",
    ]]
  ) {
    await using desk = new StandIn();
    desk.afterCharacter = (count) => void (count === 3 && (desk.element = next));
    const error = await assertRejects(async () => (await desk.desk(AGENT)).act(text(typed)));
    assertEquals([error.name, error.details.sent, desk.sent.join("")], ["denied", 3, "me\t"]);
  }
});

Deno.test("an agent's text stops where a form moves the focus into a password field by itself", async () => {
  await using desk = new StandIn();
  desk.afterCharacter = (count) => void (count === 2 && (desk.element = element("password field", "PIN")));
  assertEquals([await desk.outcome(text("421234"), AGENT), desk.sent.join("")], ["denied", "42"]);
});

Deno.test("typing stops part way for STOP, a person, a new title and a stolen focus, and says how far it got", async () => {
  const interruptions = {
    stopped: () => setStop("cli"),
    user_active: (desk: StandIn) => desk.personIdleMs = () => 0,
    lock_mismatch: (desk: StandIn) => desk.windows[0].title = "another tab",
    wrong_window: (desk: StandIn) => Object.assign(desk, { focusedId: "mail" }).windows[1].title = "editor too",
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    await using desk = new StandIn();
    desk.afterCharacter = (count) => void (count === 2 && interrupt(desk));
    const error = await assertRejects(async () =>
      (await desk.desk({ yieldMs: 100 }, { expect_title: "editor" })).act(text("hello"))
    );
    assertEquals([error.name, desk.sent.join("")], [name, "he"]);
    assertStringIncludes(error.message, "2 of 5 characters");
  }
});

Deno.test("a pin takes in dialogs, menus and a portal's chooser, and not the app's other main window", async () => {
  const others = {
    sent: [
      { kind: "dialog", owner: "editor", client: "editor" },
      { kind: "dialog", client: "editor" },
      { kind: "popup", client: "editor" },
      { kind: "dialog", owner: "editor", class: "xdg-desktop-portal-gtk" },
    ],
    wrong_window: [{ client: "editor" }, { kind: "dialog" }, { kind: "popup" }, { kind: "dialog", owner: "mail" }],
  };
  for (const [expected, list] of Object.entries(others)) {
    for (const more of list) {
      await using desk = new StandIn();
      (await desk.desk(AGENT)).pin(desk.windows[0]);
      desk.windows.unshift(windowAt("other", 0, more));
      desk.focusedId = "other";
      assertEquals(
        [await desk.outcome(text("a"), AGENT), await desk.outcome(click(), AGENT)],
        [expected, expected],
        JSON.stringify(more),
      );
    }
  }
});

Deno.test("a window that a search came upon is not raised past the pin, and one that was named is", async () => {
  await using desk = new StandIn();
  (await desk.desk(AGENT)).pin(desk.windows[0]);
  const aimed = text("a", { window: desk.windows[1] });
  assertEquals([await desk.outcome(aimed, AGENT), desk.sent], ["wrong_window", []]);
  const raise: Action = { kind: "window", window: desk.windows[1], request: { type: "activate" } };
  assertEquals([await desk.outcome(raise, AGENT), desk.sent], ["wrong_window", []]);
  assertEquals([await desk.outcome(aimed, AGENT, { window: "mail" }), await desk.outcome(text("b"), AGENT)], [
    "sent",
    "sent",
  ]);
  assertEquals(desk.sent, ["activate mail", "a", "b"]);
});

Deno.test("input does not fall through to the window behind one that has closed", async () => {
  await using desk = new StandIn();
  const [editor] = desk.windows.splice(0, 1);
  desk.focusedId = "mail";
  (await desk.desk(AGENT)).pin(editor);
  assertEquals([await desk.outcome(text("a"), AGENT), await desk.outcome(text("a", { window: editor }))], [
    "wrong_window",
    "stale",
  ]);
  assertEquals([desk.sent, await desk.outcome(text("a"), AGENT, { force: true })], [["a"], "sent"]);
});

Deno.test("a named agent takes its window back from another agent, but not from a person", async () => {
  await using desk = new StandIn();
  const [ann, bob] = ["ann", "bob"].map((name) => ({ kind: "agent", name }) as const);
  await desk.outcome(text("a", { window: desk.windows[0] }), ann, { window: "editor" });
  await desk.outcome(text("b", { window: desk.windows[1] }), bob, { window: "mail" });
  assertEquals(await desk.outcome(text("c"), ann), "sent");
  desk.focusedId = "mail";
  assertEquals(await desk.outcome(text("d"), ann), "wrong_window");
  assertEquals(desk.sent, ["a", "activate mail", "b", "activate editor", "c"]);
});

Deno.test("an approval covers one press of one unchanged target, and the window is taken back for it", async () => {
  await using desk = new StandIn();
  desk.element = element("button", "Pay $5");
  const questions: string[] = [];
  const answering = (isYes: boolean, meanwhile = () => {}) => ({
    ...AGENT,
    approver: ({ text }: { text: string }) => (questions.push(text), meanwhile(), Promise.resolve(isYes)),
  });
  assertEquals(await desk.outcome(keys("space"), answering(false)), "denied");
  assertEquals(
    await desk.outcome(keys("space"), answering(true, () => void (desk.element!.name = "Pay $500"))),
    "denied",
  );
  assertEquals(desk.sent, []);
  assertEquals(
    await desk.outcome(keys("space", "space"), answering(true, () => void (desk.focusedId = "mail"))),
    "denied",
  );
  assertEquals(await desk.outcome(click({ count: 2 }), answering(true)), "denied");
  for (const several of [text("  "), text(" \n"), { ...keys("Return"), holdMs: 2000 }]) {
    assertEquals(await desk.outcome(several, answering(true)), "denied");
  }
  assertEquals(desk.sent, ["activate editor", "space"]);
  assertStringIncludes(questions[0], 'press "Pay $5" in "editor"');
});

Deno.test("the questions of one MCP call share its time", async () => {
  await using desk = new StandIn();
  desk.element = element("button", "Pay");
  const limits: number[] = [];
  const approver = ({ limitMs }: { limitMs: number }) => (limits.push(limitMs), Promise.resolve(true));
  const open = await desk.desk({ ...AGENT, approver });
  await open.act(click());
  assert(open.call.askedMs > 0);
  open.call.askedMs += 40_000;
  await open.act(click());
  assertEquals([limits[0] > 30_000, limits[1] <= 5000], [true, true]);
});

Deno.test("a script's named press needs approval on a person's desktop alone", async () => {
  const named = click({ label: "Allow" });
  {
    await using desk = new StandIn();
    assertEquals([await desk.outcome(named), await desk.outcome(named, { approved: true })], ["denied", "sent"]);
    desk.configure("[guards]\nall_callers = true");
    assertEquals(
      await desk.outcome(click({ label: "Allow", point: { x: 150, y: 150 } }), { approved: true }),
      "denied",
    );
  }
  await using screen = new StandIn({ screen: "ci" });
  screen.element = element("button", "Allow");
  assertEquals([await screen.outcome(named), await screen.outcome(named, AGENT)], ["sent", "denied"]);
});

Deno.test("where windows are unknown, what the user wrote refuses and the rest is reported", async () => {
  await using desk = new StandIn({ knowsWindows: false });
  const open = await desk.desk(AGENT);
  await open.act(text("a"));
  assertStringIncludes([...open.call.notes].join(), "Not checked: whether the window is a password manager's");
  assertEquals(await desk.outcome(text("b"), {}, { expect_title: "editor" }), "lock_mismatch");
  for (const config of ['[allow]\napps = ["editor"]', '[forbidden]\nwindows = ["bank"]']) {
    desk.configure(config);
    assertEquals(await desk.outcome(text("b")), "denied");
  }
  await assertRejects(
    async () => (await desk.desk()).capture({ x: 0, y: 0, width: 9, height: 9 }),
    Error,
    "blacked out",
  );
  assertEquals(desk.sent, ["a"]);
});

Deno.test("a forbidden window is black where it shows, and so are its menus", async () => {
  await using desk = new StandIn();
  desk.windows = [
    windowAt("menu", 400, { kind: "popup", client: "vault" }),
    windowAt("editor", 0),
    windowAt("vault", 100, { title: "Bitwarden Web vault" }),
  ];
  const view = await desk.desk();
  const { bgrx } = await view.capture({ x: 0, y: 0, width: 600, height: 1 });
  assertEquals([150, 199, 200, 299, 300, 400].map((x) => bgrx[4 * x]), [255, 255, 0, 0, 255, 0]);
  assertEquals((await view.stack()).map(({ title }) => title), ["[hidden]", "editor", "[hidden]"]);
  await assertRejects(async () => view.elements((await view.windows())[1]), Error, "forbidden");
});

Deno.test("a tree is withheld when its window became forbidden while it was read", async () => {
  await using desk = new StandIn();
  const elements = await (await desk.desk()).elements(desk.windows[0]);
  desk.windows[0] = { ...desk.windows[0], title: "1Password - Firefox" };
  await assertRejects(() => elements.tree({}, new AbortController().signal), Error, "forbidden");
});
