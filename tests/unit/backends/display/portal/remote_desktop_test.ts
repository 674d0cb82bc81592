import { assertEquals } from "@std/assert";
import { type Bus, DBusError } from "../../../../../backends/dbus/bus.ts";
import { PortalSession } from "../../../../../backends/display/portal/remote_desktop.ts";
import { NEVER_ABORTED } from "../../../../../backends/os/wait.ts";
import { StandIn } from "../../../../support/stand_in.ts";

const TOKEN = "vm_YAkEwLblO2LU8_891Ig";

/** Opens a session with a portal that gives that token, and knows no other. Gives the tokens that it was shown. */
async function tokensShown(given: string) {
  const shown: unknown[] = [];
  let respond = (_message: object): void => {};
  const bus = {
    subscribe: (_filter: object, listener: typeof respond) => (respond = listener, new DisposableStack()),
    call({ member, body }) {
      const { handle_token, restore_token } = Object.fromEntries(body.at(-1));
      if (member === "SelectDevices") shown.push(restore_token?.[1]);
      if (restore_token && restore_token[1] !== given) {
        return Promise.reject(new DBusError("InvalidArgument", "No token"));
      }
      const path = `/request/${handle_token[1]}`;
      respond({ path, body: [0, { session_handle: "/session", devices: 3, restore_token: given }] });
      return Promise.resolve([path]);
    },
  };
  await PortalSession.open(bus as unknown as Bus, { desktop: "kde", monitors: false }, NEVER_ABORTED);
  return shown;
}

Deno.test("a restore token is given back whatever it looks like, and left out once the portal has refused it", async () => {
  await using _folders = new StandIn();
  assertEquals(await tokensShown(TOKEN), [undefined]);
  assertEquals(await tokensShown(TOKEN), [TOKEN]);
  assertEquals(await tokensShown("another"), [TOKEN, undefined]);
});
