import { ACCESSIBILITY_BUS, NOTIFICATIONS } from "../../backends/screens/bus.ts";
import { serveBusName } from "../../backends/screens/bus_services.ts";
import { runningScreen } from "../../backends/screens/find.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "screen serve-bus",
  summary: "Answer for a service on a private screen's bus, which starts this by itself",
  hidden: true,
  args: { name: arg.name("The screen"), service: arg.choice("The service", [NOTIFICATIONS, ACCESSIBILITY_BUS]) },
  positional: ["name", "service"],
  examples: [["work", NOTIFICATIONS]],
  unlogged: () => true,
  touches: {},
  async run({ name, service }, context) {
    await serveBusName(runningScreen(name), service, context.signal);
    return {};
  },
  text: () => "",
});
