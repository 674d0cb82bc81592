import { decodeBase64 } from "@std/encoding/base64";
import { MAX_CLIPBOARD_BYTES } from "../../backends/clipboard.ts";
import { connectX11 } from "../../backends/display/x11/connect.ts";
import { ownSelection } from "../../backends/display/x11/selection_owner.ts";
import { decodeText } from "../../backends/os/files.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "screen serve-selection",
  summary: "Hold an X selection in the forms that stdin gives, for a `clipboard set` that has ended",
  hidden: true,
  args: { selection: arg.choice("The selection", ["CLIPBOARD", "PRIMARY"]) },
  positional: ["selection"],
  examples: [["CLIPBOARD"]],
  unlogged: () => true,
  runsSteps: true,
  touches: { personOnly: "hold a selection past the gate", state: "hold a selection" },
  async run({ selection }, { signal, readInput, write }) {
    const given: [string, string][] = JSON.parse(decodeText(await readInput("-", 6 * MAX_CLIPBOARD_BYTES), "stdin"));
    const offers = given.map(([type, base64]) => ({ type, bytes: decodeBase64(base64) }));
    await using x11 = await connectX11(Deno.env.toObject(), signal);
    await ownSelection(x11, (await x11.atoms([selection], signal))[selection], offers, () => write("owned\n"), signal);
    return {};
  },
  text: () => "",
});
