import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { becomes, CCDESK, eventually } from "../../support/sandbox.ts";
import { isAlive, leftovers, namesIn, onScreen, pidsIn, screensSandbox, strays } from "./support.ts";

const RUN = ["screen", "run", "--no-gl"];

Deno.test("screen run passes streams, HOME and status through, and leaves nothing", async () => {
  await using box = screensSandbox();
  const script = `xdpyinfo >/dev/null && cat; echo "$HOME $PWD" >&2; ${CCDESK} windows >/dev/null || exit 1
    ${strays(`${box.dir}/pids`)}; exit 42`;
  const { code, stdout, stderr } = await box.run([...RUN, "--", "sh", "-c", script], { stdin: "piped in" });
  assertEquals([code, stdout, stderr], [42, "piped in", `${box.env.HOME} ${box.dir}\n`]);
  assertEquals(pidsIn(`${box.dir}/pids`).filter(isAlive), []);
  assertEquals(leftovers(box), []);
  await box.fails(9, [...RUN, "--", "no-such-program"]);
  await box.fails(1, RUN);
});

Deno.test("screen run hands signals to its command, and cleans up after SIGKILL", async () => {
  await using box = screensSandbox();
  for (const [signal, code] of [["SIGTERM", 51], ["SIGINT", 52], ["SIGHUP", 129], ["SIGKILL", 137]] as const) {
    const file = `${box.dir}/${signal}`;
    const script = `trap 'xdpyinfo >/dev/null && exit 51' TERM; trap 'exit 52' INT; sleep 600 & echo $! >${file}; wait`;
    const running = box.start([...RUN, "--", "sh", "-c", script]);
    const sleeper = await eventually(() => pidsIn(file)[0] || undefined);
    running.kill(signal);
    assertEquals((await running.done).code, code, signal);
    await becomes(() => leftovers(box), []);
    assert(!isAlive(sleeper));
  }
});

Deno.test("screen run saves artifacts on failure and after a timeout, and not on success", async () => {
  await using box = screensSandbox();
  await box.ok([...RUN, "--artifacts", "passed", "--", "true"]);
  assert(!namesIn(box.dir).includes("passed"));
  const script = `${CCDESK} launch -- sh -c 'echo starting; exec zenity --info --title Broken --text Oops'; exit 3`;
  assertEquals((await box.run([...RUN, "--artifacts", "out/failed", "--", "sh", "-c", script])).code, 3);
  const read = (file: string) => Deno.readTextFileSync(`${box.dir}/out/failed/${file}`);
  const [window] = JSON.parse(read("windows.json")).windows;
  assertEquals(window.title, "Broken");
  assertStringIncludes(read(`tree-${window.id}.txt`), "Oops");
  assertMatch(await box.witness(["identify", "out/failed/screenshot.png"]), /PNG 1280x800/);
  assert(namesIn(`${box.dir}/out/failed/logs`).some((log) => read(`logs/${log}`).startsWith("starting\n")));

  await box.fails(7, [...RUN, "--artifacts", "late", "--timeout", "100ms", "--", "sleep", "600"]);
  assert(namesIn(`${box.dir}/late`).includes("screenshot.png"));
});

Deno.test("screen run leaves a screen that it did not start, and ends only its own command's children", async () => {
  await using box = screensSandbox();
  assertEquals(await box.ok([...RUN, "ci", "--", "printenv", "CCDESK_SCREEN"]), "ci\n");
  await box.fails(14, ["screen", "env", "ci"]);
  await box.ok(["screen", "start", "ci", "--no-gl"]);
  const app = await box.json(["--screen", "ci", "launch", "--no-wait", "--", "sleep", "600"]);
  const child = Number(await box.ok([...RUN, "ci", "--", "sh", "-c", "sleep 600 & echo $!"]));
  assertEquals([isAlive(app.pid), isAlive(child)], [true, false]);
  await onScreen(box, "ci", "xdpyinfo");
});

Deno.test("screen env works in sh and fish, and shell caps its output and its time", async () => {
  await using box = screensSandbox();
  box.env.CCDESK_CACHE_DIR = `${box.dir}/a\\'b $(c) "d"`;
  box.env.WAYLAND_DISPLAY = "wayland-9";
  await box.ok(["screen", "start", "work", "--no-gl"]);
  const show = 'xdpyinfo >/dev/null; and printf "%s|%s" "$CCDESK_CACHE_DIR" "$WAYLAND_DISPLAY"';
  const expected = `${box.env.CCDESK_CACHE_DIR}|`;
  assertEquals(await onScreen(box, "work", show.replace("; and", " &&")), expected);
  assertEquals(await box.witness(["fish", "-c", `${CCDESK} screen env work --shell fish | source; ${show}`]), expected);

  box.env.CCDESK_SCREEN = "work";
  const long = await box.run(["shell", "seq 100000; echo last >&2; exit 5"]);
  assertEquals(long.code, 5);
  assertMatch(long.stdout, /^1\n2\n.*bytes left out.*100000\nlast\n\[exit 5\]\n$/s);
  assert(long.stdout.length < 8500);
  const late = await box.fails(7, ["shell", "--timeout", "1s", "sleep 600 & echo $!; wait"]);
  assert(Number(late.output) > 0 && !isAlive(Number(late.output)));
  assertStringIncludes((await box.fails(1, ["shell", "while :; do seq 100000; done"])).message, "16 MiB");
});
