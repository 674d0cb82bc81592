// Debian has no app with AccessKit's tree, so this one is made with Slint's own package.
import { testOthers } from "../../matrix/others.ts";
import { installFromNpm } from "../../support/npm.ts";
import { FIXTURES } from "../../support/sandbox.ts";

testOthers({
  "AccessKit": {
    async start(screen) {
      const folder = await installFromNpm("slint", ["slint-ui@1.16.1"]);
      return screen.spawn(["node", `${FIXTURES}/widgets/accesskit/witness.mjs`, folder]).output;
    },
    values: { Colour: "Blue", Level: 37, Count: 7 },
  },
});
