import { assert, assertEquals, assertRejects } from "@std/assert";
import { Wayland } from "../../../../../backends/display/wayland/client.ts";
import { layoutOf } from "../../../../../backends/display/wayland/outputs.ts";
import { encodeMessage } from "../../../../../backends/display/wayland/wire.ts";
import { DeskError } from "../../../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../../../backends/os/wait.ts";
import { serveCompositor, serveSocket } from "../../../../fixtures/stand_in_compositor.ts";
import { Sandbox } from "../../../../support/sandbox.ts";

Deno.test("a missing, garbled or silent compositor is an error, and never a hang", async () => {
  await using sandbox = new Sandbox();
  const connect = (name: string, signal = NEVER_ABORTED) =>
    Wayland.connect({ ...sandbox.env, WAYLAND_DISPLAY: name }, signal);
  serveSocket(sandbox, `${sandbox.dir}/run/garbled`, async (socket) => {
    await socket.write(new TextEncoder().encode("HTTP/1.1 400 Bad Request\r\n"));
    await socket.readable.pipeTo(new WritableStream());
  });
  const giveUp = new AbortController();
  serveSocket(sandbox, `${sandbox.dir}/run/silent`, (socket) => {
    return socket.readable.pipeTo(new WritableStream({ write: () => giveUp.abort(new Error("gave up")) }));
  });
  await assertRejects(() => connect("missing"), DeskError, "No Wayland compositor answers");
  await assertRejects(() => connect("garbled"), DeskError, "not Wayland");
  await assertRejects(() => connect("silent", giveUp.signal), Error, "gave up");
});

Deno.test("a protocol error is reported in the compositor's words, and closes the connection", async () => {
  await using sandbox = new Sandbox();
  serveCompositor(
    sandbox,
    ["guarded"],
    (_, request, send) => send(encodeMessage(1, 0, [request.object, 3, "no\nway"])),
  );
  using wayland = await Wayland.connect(sandbox.env, NEVER_ABORTED);
  wayland.send(wayland.require("guarded", 1, "This"), 0);
  await assertRejects(() => wayland.sync(NEVER_ABORTED), DeskError, "no\\nway (error 3)");
  assert(wayland.closed);
});

Deno.test("monitors are shifted to 0,0, with fractional scales and turned screens", () => {
  const output = { mode: { width: 2560, height: 1440 }, isSideways: false, wholeScale: 2 };
  assertEquals(
    layoutOf([
      { ...output, name: "A", position: { x: 0, y: 0 }, logicalSize: { width: 1706, height: 960 } },
      { ...output, name: "B", position: { x: -720, y: -100 }, isSideways: true },
    ]),
    {
      origin: { x: -720, y: -100 },
      size: { width: 2426, height: 1280 },
      monitors: [
        { name: "A", x: 720, y: 100, width: 1706, height: 960, scale: 1.5 },
        { name: "B", x: 0, y: 0, width: 720, height: 1280, scale: 2 },
      ],
    },
  );
});
