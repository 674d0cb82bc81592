import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";

const TERMINALS = {
  "by its tree": ["xfce4-terminal", "--disable-server", "-x", "sh"],
  "by OCR": ["xterm", "-fa", "Monospace", "-fs", "12", "-e", "sh"],
};

for (const [how, command] of Object.entries(TERMINALS)) {
  Deno.test(`a terminal is read ${how}`, async (test) => {
    await using screen = await startScreen();
    await screen.ok(["launch", "--timeout", 60, "--", ...command]);
    await screen.witness(["mkfifo", "gate"]);
    await screen.fails(1, ["expect", "done", "--new"]);

    await test.step("--new matches neither the command's echo nor an earlier run's output", async () => {
      for (let run = 0; run < 2; run++) {
        await screen.ok(["type", `cat ${screen.dir}/gate; echo all done`, "--submit"]);
        assertMatch(
          (await screen.fails(7, ["expect", "all done", "--new", "--timeout", 1.2])).message,
          /not in the output/,
        );
        Deno.writeTextFileSync(`${screen.dir}/gate`, "");
        await screen.ok(["expect", "all done", "--new", "--timeout", 30]);
      }
    });

    await test.step("select reads its selection back", async () => {
      await screen.ok(["select", "echo all", "--nth", 2]);
      assertEquals(await screen.witness(["xclip", "-o"]), "echo all");
    });

    await test.step("--last reaches into the scrollback, and leaves the view at the end", async () => {
      await screen.ok(["type", "seq 1001 1080; exec cat", "--submit"]);
      await screen.ok(["expect", "1080", "--new", "--timeout", 30]);
      const numbers = Array.from({ length: 40 }, (_, at) => `${1041 + at}\n`).join("");
      assertEquals(await screen.ok(["read", "--last", 40, "--plain"]), numbers);
      assertEquals(await screen.ok(["read", "--last", 2, "--plain", "--read-only"]), "1079\n1080\n");
    });
  });
}
