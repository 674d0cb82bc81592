import { assert, assertEquals, assertRejects } from "@std/assert";
import { Bus, DBusError } from "../../../backends/dbus/bus.ts";
import { DeskError } from "../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { becomes, eventually, Sandbox } from "../../support/sandbox.ts";

const options = { signal: NEVER_ABORTED, limitMs: 20_000 };
const ECHO = { destination: "test.Echo", path: "/echo", interface: "test.Echo" };

Deno.test("on a real bus", async (t) => {
  await using sandbox = new Sandbox();
  const address = sandbox.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${sandbox.dir}/bus`;
  const daemon = sandbox.spawn(["dbus-daemon", "--session", "--nofork", "--print-address", `--address=${address}`]);
  await eventually(() => daemon.output().includes("\n"));
  using server = await Bus.connect(address, options);
  using client = await Bus.connect(address, options);
  assert(await server.requestName(ECHO.destination));
  server.serve(ECHO.path, ECHO.interface, {
    Say: { returns: "s", run: (body) => body },
    Hang: { run: () => new Promise(() => {}) },
  });
  const say = async (text: string) =>
    (await client.call({ ...ECHO, member: "Say", signature: "s", body: [text] }, options))[0];

  await t.step("calls of any size are answered in one stream, also to another client", async () => {
    const texts = Array.from({ length: 100 }, (_, index) => `${index}é`.repeat(index === 50 ? 300_000 : index * 40));
    assertEquals(await Promise.all(texts.map(say)), texts);
    const send = ["dbus-send", "--print-reply=literal", "--dest=test.Echo", "/echo", "test.Echo.Say", "string:Zoë"];
    assertEquals((await sandbox.witness(send)).trim(), "Zoë");
    await assertRejects(() => client.call({ ...ECHO, member: "toString" }, options), DBusError, "No method");
  });

  await t.step("signals arrive until the subscription ends", async () => {
    const heard: unknown[] = [];
    const watch = await client.subscribe({ member: "Said" }, ({ body }) => heard.push(body), NEVER_ABORTED);
    await sandbox.witness(["dbus-send", "--type=signal", "/echo", "test.Echo.Said", "int32:-4"]);
    await becomes(() => heard, [[-4]]);
    watch[Symbol.dispose]();
    server.emit({ path: ECHO.path, interface: ECHO.interface, member: "Said" });
    await say("after the signal");
    assertEquals(heard.length, 1);
  });

  await t.step("silence, an abort and a lost bus each end a call", async () => {
    const hang = (more = {}) => client.call({ ...ECHO, member: "Hang" }, { ...options, ...more });
    await assertRejects(() => hang({ limitMs: 50 }), DeskError, "did not answer");
    await assertRejects(() => hang({ signal: AbortSignal.timeout(10) }), DOMException);
    const lost = assertRejects(hang, DeskError, "closed");
    await daemon.stop();
    await lost;
    await assertRejects(() => Bus.connect(address, options), DeskError, "Cannot connect");
  });
});
