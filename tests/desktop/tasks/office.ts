import { assertEquals, assertMatch } from "@std/assert";
import { becomes, eventually, type Sandbox } from "../../support/sandbox.ts";
import { blankSheet, OASIS, officeCommand } from "./calc.ts";
import type { Task } from "./task.ts";

function flatDocument(kind: string, body: string) {
  const spaces = ["office", "text", "table"].map((name) => `xmlns:${name}="${OASIS}:${name}:1.0"`).join(" ");
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces} xmlns:draw="${OASIS}:drawing:1.0" office:version="1.3"
  office:mimetype="application/vnd.oasis.opendocument.${kind}">
<office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`;
}

/** A report of some pages, with a table of three rows that is empty but for two paragraphs. */
export function report(sandbox: Sandbox) {
  const row = `<table:table-row>${"<table:table-cell><text:p/></table:table-cell>".repeat(2)}</table:table-row>`;
  const table = `<table:table table:name="Figures"><table:table-column table:number-columns-repeated="2"/>${
    row + row.replace("<text:p/>", "<text:p>old</text:p><text:p>older</text:p>") + row
  }</table:table>`;
  const notes = Array.from({ length: 90 }, (_, at) => `<text:p>Note ${at + 1} ends.</text:p>`).join("");
  const file = sandbox.write(
    "report.fodt",
    flatDocument("text", `<text:p>A year 😀 of net profit.</text:p>${table}${notes}`),
  );
  return { file, launch: [...officeCommand(sandbox), file] };
}

export function boldAndTableInWriter(sandbox: Sandbox): Task {
  const { file, launch } = report(sandbox);
  return {
    launch,
    steps: [
      { tool: "set-value", ref: "A1:B3", text: "teh item\tsum\n(c) fees\t1/2\nrent\t-3" },
      { tool: "select", text: "net profit" },
      { tool: "key", key: ["ctrl+b", "ctrl+s"] },
    ],
    async check() {
      const saved = await eventually(() => Deno.readTextFileSync(file).match(/.*rent.*<\/office:document>/s)?.[0]);
      const style = saved.match(/of <text:span text:style-name="(\w+)">net profit<\/text:span>\./)?.[1];
      assertMatch(saved, new RegExp(`style:name="${style}"[^/]*font-weight="bold"`));
      assertMatch(saved, />teh item<.*>sum<.*>\(c\) fees<.*>1\/2<.*>rent<.*>-3</s);
      assertEquals(saved.match(/>old(er)?<|table:formula/), null);
    },
  };
}

export function sortAndChartInCalc(sandbox: Sandbox): Task {
  const { file, launch } = blankSheet(sandbox);
  return {
    launch,
    steps: [
      { tool: "set-value", ref: "A1:B4", text: "Fruit,Sold\npear,7\napple,12\nfig,3" },
      { tool: "menu", window: "budget.fods", items: ["Data", "Sort Ascending"] },
      { tool: "menu", window: "budget.fods", items: ["Insert", "Chart"] },
      { tool: "click-element", ref: "button:Finish" },
      { tool: "expect", window: "Chart Type", gone: true },
      { tool: "key", key: ["ctrl+s"] },
    ],
    async check() {
      const saved = await eventually(() =>
        Deno.readTextFileSync(file).match(/.*<chart:chart .*<\/office:document>/s)?.[0]
      );
      assertMatch(saved, /chart:values-cell-range-address="Sheet1.B2:Sheet1.B4"/);
      assertMatch(saved.slice(saved.lastIndexOf("</draw:frame>")), />Fruit<.*>apple<.*>12<.*>fig<.*>3<.*>pear<.*>7</s);
    },
  };
}

export function reorderInImpress(sandbox: Sandbox): Task {
  const slides = ["Intro", "Costs", "Plan"].map((name) => `<draw:page draw:name="${name}"/>`).join("");
  const file = sandbox.write("talk.fodp", flatDocument("presentation", slides));
  return {
    launch: [...officeCommand(sandbox), file],
    steps: [{ tool: "drag", from: "Intro", to: "Plan" }, { tool: "key", key: ["ctrl+s"] }],
    check: () =>
      becomes(
        () => [...Deno.readTextFileSync(file).matchAll(/<draw:page draw:name="(\w+)"/g)].map(([, name]) => name),
        ["Costs", "Plan", "Intro"],
      ),
  };
}
