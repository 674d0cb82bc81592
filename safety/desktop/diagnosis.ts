// What the set-up commands may know of a live desktop. None of it shows what is on the screen, and none of it acts.
import type { ListedApplication } from "../../backends/atspi/accessibility.ts";
import { passOver } from "../../backends/errors.ts";
import type { BackendName, DesktopAddress } from "../../backends/types.ts";

/** The environment of the person's desktop, else ccdesk's own: a session bus can be there without a display. */
export async function sessionEnvironment(
  backend: BackendName | undefined,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const { findDesktop } = await import("../../backends/display/discovery.ts");
  return (await findDesktop({ backend }, signal).catch(passOver(signal, "unavailable")))?.env ?? Deno.env.toObject();
}

/** The programs that publish a tree, or null when the accessibility bus is off. */
export async function treePublishers(
  address: DesktopAddress,
  signal: AbortSignal,
): Promise<ListedApplication[] | null> {
  return await (await import("../../backends/atspi/accessibility.ts")).listApplications(address, signal);
}

/** Throws when the desktop would take no input. It sends none. */
export async function checkInputRoute(address: DesktopAddress, signal: AbortSignal): Promise<void> {
  const { backend, env } = address;
  if (backend === "gnome") {
    await using display = await (await import("../../backends/display/open.ts")).openDisplay(address, signal);
    return await (await display.capabilities.keyboard?.())?.prepare(signal);
  }
  if (backend === "wlroots") {
    await using display = await (await import("../../backends/display/open.ts")).openDisplay(address, signal);
    return void await display.capabilities.pointer?.();
  }
  if (backend !== "x11") return;
  await using x11 = await (await import("../../backends/display/x11/connect.ts")).connectX11(env, signal);
  await (await import("../../backends/display/x11/input/xtest.ts")).fakeInput(x11, signal);
}

/** Which route takes ccdesk's input on KDE. Throws when none would. It sends none. */
export async function kdeInputRoute(address: DesktopAddress, signal: AbortSignal): Promise<"fake_input" | "portal"> {
  return await (await import("../../backends/display/kde/injector.ts")).tryRoute(address, signal);
}

/** Throws when a person's input cannot be told from ccdesk's. */
export async function checkIdleRoute(address: DesktopAddress, signal: AbortSignal): Promise<void> {
  await using display = await (await import("../../backends/display/open.ts")).openDisplay(address, signal);
  await (await display.capabilities.idle?.())?.personIdleMs(signal);
}
