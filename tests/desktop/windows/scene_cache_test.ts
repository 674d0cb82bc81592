import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { connectX11 } from "../../../backends/display/x11/connect.ts";
import { destroyWindow, mapWindow, placeWindow, setInputFocus } from "../../../backends/display/x11/requests.ts";
import { focusedWindow, readScene, windowAt } from "../../../backends/display/x11/windows/scene.ts";
import { Scenes } from "../../../backends/display/x11/windows/scene_cache.ts";
import { takeSurvey } from "../../../backends/display/x11/windows/survey.ts";
import { Body, request, XError } from "../../../backends/display/x11/wire.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { bareClient, startX } from "./rig.ts";

const CHANGES = ["open", "popup", "rename", "class", "move", "raise", "hide", "show", "focus", "close", "nothing"];

for (const wm of ["none", "openbox"] as const) {
  Deno.test(`with window manager ${wm}, a kept scene is what a new reading gives, straight after any change`, async () => {
    await using desktop = await startX({ wm });
    const { x11, open, setText } = await bareClient(desktop);
    await using ours = await connectX11(desktop.env, signal);
    const scenes = new Scenes(ours);
    const kept = (signal: AbortSignal) => scenes.read(signal);
    const fresh = async () => await readScene(await takeSurvey(x11, signal));
    const ids: number[] = [];
    const change = async (kind: string, number: number) => {
      const box = { x: number % 500, y: number % 300, width: 100 + number % 70, height: 100 };
      const text = new TextEncoder().encode(`n${number}`);
      if (kind === "open" || kind === "popup" || ids.length === 0) {
        return void ids.push(Number(await open("New", box, { isPopup: kind === "popup" })));
      }
      const id = ids[number % ids.length];
      if (kind === "rename") return await setText(id, "_NET_WM_NAME", "UTF8_STRING", text);
      if (kind === "class") return await setText(id, "WM_CLASS", "STRING", text);
      if (kind === "close") ids.splice(ids.indexOf(id), 1);
      const sent = {
        move: placeWindow(id, box),
        raise: request("ConfigureWindow", 12, 0, new Body().u32(id, 1 << 6, 0)),
        hide: request("UnmapWindow", 10, 0, new Body().u32(id)),
        show: mapWindow(id),
        focus: setInputFocus(id),
        close: destroyWindow(id),
      }[kind];
      // A hidden window cannot take the focus.
      await x11.run(sent ? [sent] : [], signal).catch((error) => assert(error instanceof XError));
    };
    let [compared, reused, settled] = [0, 0, 0];
    for (
      const [kind, number] of await fc.sample(fc.tuple(fc.constantFrom(...CHANGES), fc.nat()), { seed: 3, numRuns: 90 })
    ) {
      const earlier = await kept(signal);
      await change(kind, number);
      const point = { x: number % 550, y: number % 350 };
      const [before, scene] = [await fresh(), await kept(signal)];
      const recalled = [await scenes.focused(signal), await scenes.at(point, signal)];
      const [asked, after] = [[await focusedWindow(x11, signal), await windowAt(x11, point, signal)], await fresh()];
      // The manager may still be at work on it.
      if (JSON.stringify(before) !== JSON.stringify(after)) continue;
      assertEquals(scene, after, `after ${kind}`);
      assertEquals(recalled.map((each, at) => each ?? asked[at]), asked, `the receivers after ${kind}`);
      settled += recalled.filter(Boolean).length;
      compared++;
      if (scene === earlier) reused++;
    }
    assert(compared > 10 && (reused > 0 || wm !== "none"), `${compared} were compared, and ${reused} reused`);
    assert(settled > 0, "No receiver came from the kept scene");
  });
}
