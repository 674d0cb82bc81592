import type { Damage } from "../../types.ts";
import type { Connection } from "./connection.ts";
import { getInputFocus, readBox } from "./requests.ts";
import { Body, eventCode, query, request } from "./wire.ts";

/** One event for each box that is drawn on. The merged levels would join a caret and a clock into one large box. */
const RAW_RECTANGLES = 0;

export function createDamage(x11: Connection): Damage {
  return {
    async watch(onDamage, signal) {
      const { opcode, firstEvent } = await x11.requireExtension("DAMAGE", "Watching the screen", signal);
      const id = x11.newId();
      using watch = new DisposableStack();
      watch.defer(() => x11.send(request("DamageDestroy", opcode, 2, new Body().u32(id))));
      // The server opens by reporting the whole window, which nobody drew on. Replies are decoded in order with events,
      // so the reply after that report marks exactly where the true ones begin.
      let hasBegun = false;
      watch.use(x11.listen((event) => {
        if (hasBegun && eventCode(event) === firstEvent && event.u32(8) === id) onDamage(readBox(event, 16));
      }));
      await Promise.all([
        x11.ask(query("DamageQueryVersion", opcode, 0, new Body().u32(1, 1), () => {}), signal),
        x11.run([request("DamageCreate", opcode, 1, new Body().u32(id, x11.root, RAW_RECTANGLES))], signal),
        x11.ask({ ...getInputFocus(), decode: () => hasBegun = true }, signal),
      ]);
      return watch.move();
    },
  };
}
