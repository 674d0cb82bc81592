import { assertEquals, assertMatch } from "@std/assert";
import { type Desktop, startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually } from "../../support/sandbox.ts";

const TEXT = "nihao kana 12, Zoë";

/** A person's keys must come out as the other script before and after, or the text would prove nothing. */
async function typesExactly(desktop: Desktop, module: string, switchOn: () => Promise<unknown>) {
  const form = await startForm(desktop, { env: { GTK_IM_MODULE: module } });
  const composes = () =>
    eventually(async () => {
      await desktop.ok(["set-value", "Name", ""]);
      await desktop.witness(["xdotool", "key", "n", "i", "space", "Return"]);
      assertMatch(await eventually(() => form.state().name || undefined, 2000), /[\p{sc=Han}\p{sc=Hiragana}]/u);
      return true;
    }, 60_000);
  await eventually(switchOn, 60_000);
  await composes();
  assertEquals((await desktop.json(["type", TEXT, "--replace"])).verified, true);
  await becomes(() => form.state().name, TEXT);
  await composes();
}

for (const name of ["libpinyin", "anthy"]) {
  Deno.test(`type is exact while IBus is switched to ${name}, and leaves it so`, async () => {
    await using desktop = await startDesktop();
    // Anthy begins with Latin letters otherwise.
    desktop.write(
      "home/.config/glib-2.0/settings/keyfile",
      "[org/freedesktop/ibus/engine/anthy/common]\ninput-mode=0\n",
    );
    const daemon = [
      "ibus-daemon",
      "--panel=disable",
      "--emoji-extension=disable",
      "--config=/usr/libexec/ibus-memconf",
    ];
    desktop.spawn(daemon, { env: { GSETTINGS_BACKEND: "keyfile", PATH: "/usr/bin:/bin" } });
    const engine = async (...name: string[]) => (await desktop.exec(["ibus", "engine", ...name])).stdout.trim();
    await typesExactly(desktop, "ibus", async () => (await engine(name), await engine() === name));
  });
}

for (const name of ["pinyin", "anthy"]) {
  Deno.test(`type is exact while Fcitx is switched to ${name}, and leaves it so`, async () => {
    await using desktop = await startDesktop();
    const items = ["keyboard-us", name].map((each, at) => `[Groups/0/Items/${at}]\nName=${each}\n`).join("");
    const group = `[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=${name}\n`;
    desktop.write("home/.config/fcitx5/profile", `${group}${items}[GroupOrder]\n0=Default\n`);
    desktop.spawn(["fcitx5", "--disable=cloudpinyin,notificationitem,notifications"]);
    const remote = (option: string) => desktop.witness(["fcitx5-remote", option]);
    await typesExactly(desktop, "fcitx", async () => (await remote("-o"), await remote("-n") === name));
  });
}
