import { assertEquals } from "@std/assert";
import { backendOf } from "../../../../backends/display/discovery.ts";

Deno.test("the backend follows the session, and a desktop's name counts only on Wayland", () => {
  const wayland = { WAYLAND_DISPLAY: "wayland-0", DISPLAY: ":0" };
  const cases = [
    [{ DISPLAY: ":0", XDG_CURRENT_DESKTOP: "GNOME" }, "x11"],
    [{ ...wayland, XDG_CURRENT_DESKTOP: "ubuntu:GNOME" }, "gnome"],
    [{ ...wayland, XDG_CURRENT_DESKTOP: "KDE" }, "kde"],
    [{ ...wayland, XDG_CURRENT_DESKTOP: "GNOME", SWAYSOCK: "/sway.sock" }, "wlroots"],
    [{ ...wayland, XDG_CURRENT_DESKTOP: "river" }, "wlroots"],
  ];
  assertEquals(cases.map(([env]) => backendOf(env)), cases.map(([, backend]) => backend));
});
