import { assertEquals } from "@std/assert";
import { encode } from "fast-png";
import { startScreen } from "../../support/desktop.ts";
import { startMcp } from "../../support/mcp.ts";
import { eventually } from "../../support/sandbox.ts";

Deno.test("the clipboard carries pictures and files", async (test) => {
  await using screen = await startScreen();
  const mcp = await startMcp(screen);
  const paste = async (type: string) =>
    (await screen.exec(["xclip", "-o", "-selection", "clipboard", "-t", type])).bytes;
  // Too large for one X request.
  const png = encode({
    width: 500,
    height: 400,
    channels: 3,
    data: Uint8Array.from({ length: 600_000 }, (_, at) => Math.imul(at, at) >>> 7),
  });

  await test.step("a picture, both ways", async () => {
    await screen.ok(["clipboard", "set", "--type", "image/png"], { stdin: png });
    assertEquals((await paste("image/png")).toBase64(), png.toBase64());
    assertEquals((await screen.run(["clipboard", "get", "--type", "image/png"])).bytes.toBase64(), png.toBase64());
    assertEquals((await screen.fails(6, ["clipboard", "get", "--type", "text/html"])).types, ["image/png"]);
    assertEquals((await mcp.call("clipboard", { action: "get", type: "image/png" })).images.length, 1);
    await screen.fails(1, ["clipboard", "set", "--type", "image/png"], { stdin: new Uint8Array(16 * 2 ** 20 + 1) });
  });

  await test.step("files, which a file manager pastes", async () => {
    const files = ["a b.txt", "Zoë#1.txt"].map((name) => screen.write(name, name));
    await screen.ok(["clipboard", "set", "--files", "a b.txt", files[1]]);
    assertEquals((await screen.json(["clipboard", "get", "--files"])).files, files);
    await screen.fails(6, ["clipboard", "set", "--files", "missing.txt"]);
    await mcp.fails(10, "clipboard", { action: "set", files: true, text: files[0] });
    Deno.mkdirSync(`${screen.dir}/copies`);
    await screen.ok(["launch", "--timeout", 60, "thunar", `${screen.dir}/copies`]);
    await screen.ok(["menu", "Thunar", "Edit", "Paste"]);
    await eventually(() => Deno.readTextFileSync(`${screen.dir}/copies/Zoë#1.txt`) === "Zoë#1.txt");
  });
});
