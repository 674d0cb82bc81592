// One column of the matrix. A press or a value is judged by the witness's own log.
import { assert, assertStringIncludes } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, eventually, type Sandbox } from "../support/sandbox.ts";
import { type Signal, startWitness, TITLE } from "../support/widgets.ts";
import { type Column, COLUMNS, hasWidget, type Subject } from "./columns.ts";
import { type Operation, OPERATIONS, type Widget, type WidgetName, WIDGETS } from "./widgets.ts";

/** A style may put a name in capitals. */
function isCalled(element: { name: string }, name: string) {
  return element.name.toLowerCase() === name.toLowerCase();
}

function operationsOn(
  widget: Widget,
  screen: Sandbox,
  signals: () => Signal[],
): Record<Operation, () => Promise<void>> {
  const { name, roles, heard, shows = name } = widget;
  const isListed = async (...options: string[]) => {
    const { elements } = await screen.json(["tree", "--max-nodes", 2000, ...options]);
    const named = elements.filter((each) => isCalled(each, name)).map(({ role }) => role);
    assert(named.some((role) => roles.includes(role)), `${name} is listed as [${named}]`);
    return true;
  };
  const resolved = async (word: string) => {
    if (!word.startsWith("=")) return word;
    const { elements } = await screen.json(["tree", "--query", word.slice(1)]);
    return elements.findLast(({ name, value }) => (value ?? name) === word.slice(1)).ref as string;
  };
  return {
    list: () => eventually(() => isListed("--all")).then(),
    async find() {
      if (widget.isPlainText && !heard) await screen.ok([PATIENCE, "find", widget.reads]);
      else await eventually(() => isListed("--query", name));
    },
    async act() {
      for (const command of widget.act) await screen.ok([PATIENCE, ...await Promise.all(command.map(resolved))]);
      if (heard) await becomes(() => signals().findLast(({ widget }) => widget === heard[0])?.value, heard[1]);
    },
    async read() {
      if (widget.isPlainText) return void await screen.ok([PATIENCE, "read", "--query", widget.reads]);
      const text = await screen.ok([PATIENCE, "read", "--element", await resolved(shows), "--plain"]);
      assertStringIncludes(text.toLowerCase(), widget.reads.toLowerCase());
      assert(!roles.includes("password field") || !text.includes(String(heard![1])), "A password was read");
    },
    async expect() {
      if (widget.isPlainText) {
        await screen.ok([PATIENCE, "expect", widget.reads]);
        return void await screen.fails(7, ["--timeout=0", "expect", widget.reads, "--gone"]);
      }
      await screen.ok([PATIENCE, "expect", "--element", await resolved(shows), ...widget.holds]);
      await screen.fails(7, ["--timeout=0", "expect", "--element", await resolved(shows), ...widget.fails]);
    },
  };
}

/** Where the pointer goes is worked out here, since only what it brings up is under test. */
async function show(screen: Sandbox, [command, ...args]: string[]) {
  if (command !== "hover") return void await screen.ok([PATIENCE, command, ...args]);
  const { x, y, width, height } = await eventually(async () => {
    const { elements } = await screen.json(["tree", "--query", args[0]]);
    return elements.find((each) => isCalled(each, args[0]))?.box;
  });
  // From outside it, since React Aria shows a tooltip only once it has seen the pointer move.
  for (const down of [-2, (height >> 1) - 1, height >> 1]) await screen.ok(["move", x + (width >> 1), y + down]);
}

function testColumn(column: Column) {
  const { toolkit, library } = COLUMNS[column] as Subject;
  Deno.test(`the widgets of ${column}`, async (t) => {
    await using screen = await startScreen("--size", "1280x1000");
    const signals = await startWitness(screen, toolkit, library);
    await screen.ok([PATIENCE, "expect", "--window", TITLE, "Colour"]);
    for (const [title, widget] of Object.entries(WIDGETS) as [WidgetName, Widget][]) {
      if (!hasWidget(column, title)) continue;
      await t.step(title, async () => {
        for (const command of widget.open ?? []) await show(screen, command);
        const operations = operationsOn(widget, screen, signals);
        const order = OPERATIONS.toSorted((a, b) => widget.isPassing ? Number(a === "act") - Number(b === "act") : 0);
        const wrong: string[] = [];
        for (const operation of order) {
          await operations[operation]().catch((error) =>
            wrong.push(`${operation}: ${error.message.replace(/\s+/g, " ")}`)
          );
        }
        assert(wrong.length === 0, wrong.join("\n"));
      });
    }
  });
}

/** Each file's tests run in turn, so the columns are shared among several files. */
export function testColumns(isWanted: (subject: Subject) => boolean | undefined) {
  for (const [column, subject] of Object.entries(COLUMNS)) if (isWanted(subject)) testColumn(column as Column);
}
