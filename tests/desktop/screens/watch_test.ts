import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { createCipheriv } from "node:crypto";
import { startScreen } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { screenProcesses } from "./support.ts";

/** VNC's answer to a challenge: DES with the bits of each key byte reversed. Triple DES with one key is DES. */
function answerTo(challenge: Uint8Array, password: string) {
  const key = [...Buffer.from(password)].map((byte) =>
    parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2)
  );
  return createCipheriv("des-ede3-cbc", Buffer.from([...key, ...key, ...key]), Buffer.alloc(8)).update(challenge);
}

const u16 = (...values: number[]) => values.flatMap((value) => [value >> 8, value & 255]);

/** A small RFB 3.8 viewer. */
async function connect(port: number, password: string) {
  const socket = await Deno.connect({ hostname: "127.0.0.1", port });
  const send = (bytes) => socket.write(Uint8Array.from(bytes));
  const read = async (length: number) => {
    const bytes = Buffer.alloc(length);
    for (let at = 0; at < length;) {
      const count = await socket.read(bytes.subarray(at));
      if (count === null) throw new Error("The server hung up");
      at += count;
    }
    return bytes;
  };
  await read(12);
  await send(Buffer.from("RFB 003.008\n"));
  assertEquals([...await read((await read(1))[0])], [2], "only a password may open it");
  await send([2]);
  const challenge = await read(16);
  await send([...answerTo(challenge.subarray(0, 8), password), ...answerTo(challenge.subarray(8), password)]);
  if ((await read(4)).readUInt32BE() !== 0) {
    socket.close();
    throw new Error("Wrong password");
  }
  await send([1]);
  const init = await read(24);
  await read(init.readUInt32BE(20));
  return {
    size: [init.readUInt16BE(0), init.readUInt16BE(2)],
    key: (keysym: number) => send([1, 0].flatMap((down) => [4, down, ...u16(0, 0, keysym)])),
    click: (x: number, y: number) => send([0, 1, 0].flatMap((buttons) => [5, buttons, ...u16(x, y)])),
    async firstPixel() {
      await send([3, 0, ...u16(0, 0, 1, 1)]);
      const pixels = [];
      for (let count = (await read(4)).readUInt16BE(2); count > 0; count--) {
        const box = await read(12);
        pixels.push(await read(4 * box.readUInt16BE(4) * box.readUInt16BE(6)));
      }
      return pixels[0].readUInt32LE() & 0xffffff;
    },
    close: () => socket.close(),
  };
}

for (const server of ["xvfb", "xvnc"]) {
  Deno.test(`a viewer of an ${server} screen sees it, changes nothing, and gets in once`, async () => {
    await using screen = await startScreen("--no-gl", "--server", server, "--size", "800x600");
    const form = await startForm(screen);
    await screen.witness(["xsetroot", "-solid", "#123456"]);
    const pointer = await screen.witness(["xdotool", "getmouselocation"]);
    const { port, password } = await screen.json(["screen", "watch", "test"]);
    const listeners = (await screen.witness(["ss", "-Hltnp"])).split("\n")
      .filter((line) =>
        line.includes(`:${port} `) || screenProcesses(screen).some(({ pid }) => line.includes(`pid=${pid},`))
      );
    assertEquals(listeners.map((line) => line.split(/\s+/)[3]), [`127.0.0.1:${port}`]);
    await assertRejects(() => connect(port, "00000000"), Error, "Wrong password");

    const viewer = await connect(port, password);
    assertEquals(viewer.size, [800, 600]);
    await viewer.key(0x78);
    await viewer.click(...form.middleOf("Submit"));
    await becomes(viewer.firstPixel, 0x123456);
    // Input from the screen's own side comes after the viewer's, so its arrival proves the other's absence.
    await screen.witness(["xdotool", "type", "own"]);
    await becomes(() => form.state().name, "own");
    assert(!form.state().submitted);
    assertEquals(await screen.witness(["xdotool", "getmouselocation"]), pointer);
    assertMatch(await screen.witness(["ss", "-Hltn"]), new RegExp(`^(?![^]*:${port} )`));

    viewer.close();
    await eventually(() => !screenProcesses(screen).some(({ name }) => name === "x11vnc"));
    const again = await screen.json(["screen", "watch", "test"]);
    await assertRejects(() => connect(again.port, password), Error, "Wrong password");
    assert(!JSON.stringify(screen.auditLog()).includes(password));
  });
}
