import { assertMatch } from "@std/assert";
import { eventually, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

export const OASIS = "urn:oasis:names:tc:opendocument:xmlns";
/** A flat OpenDocument file, which is saved as plain XML and without a question about the format. */
const BLANK_SHEET = `<?xml version="1.0"?>
<office:document xmlns:office="${OASIS}:office:1.0" xmlns:table="${OASIS}:table:1.0" office:version="1.3"
  office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Sheet1"/></office:spreadsheet></office:body>
</office:document>`;
const NO_TIPS = `<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
</oor:items>`;

/** The command line of an office with a profile of its own. */
export function officeCommand(sandbox: Sandbox) {
  sandbox.write("office/user/registrymodifications.xcu", NO_TIPS);
  const profile = `-env:UserInstallation=file://${sandbox.dir}/office`;
  return ["env", "SAL_USE_VCLPLUGIN=gtk3", "soffice", profile, "--norestore", "--nologo"];
}

export function blankSheet(sandbox: Sandbox) {
  const file = sandbox.write("budget.fods", BLANK_SHEET);
  return { file, launch: [...officeCommand(sandbox), file] };
}

/** Puts numbers, text and a formula into a sheet, reads the result and saves it. */
export function sumInCalc(sandbox: Sandbox): Task {
  const { file, launch } = blankSheet(sandbox);
  const cells = { A1: "Apples", B1: "12.5", A2: "App", B2: "-3", B3: "=SUM(B1:B2)*2" };
  return {
    launch,
    steps: [
      ...Object.entries(cells).map(([ref, text]) => ({ tool: "set-value", ref, text, window: "budget.fods" })),
      { tool: "expect", element: "B3", value: "19" },
      { tool: "menu", window: "budget.fods", items: ["File", "Save"] },
    ],
    async check() {
      const saved = await eventually(() =>
        Deno.readTextFileSync(file).match(/<table:table-row.*SUM.*<\/office:body>/s)
      );
      const pattern =
        /<text:p>Apples<.*office:value="12.5".*<text:p>App<.*office:value="-3".*SUM\(\[.B1:.B2\]\)\*2"[^>]*office:value="19"/s;
      assertMatch(saved[0], pattern);
    },
  };
}
