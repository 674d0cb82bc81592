import { becomes, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

/** Its view of icons has no tree. */
export function dragInThunar(sandbox: Sandbox): Task {
  const folder = `${sandbox.dir}/papers`;
  for (const name of ["april", "june", "march", "notes"]) sandbox.write(`papers/${name}.txt`, name);
  Deno.mkdirSync(`${folder}/Archive`);
  return {
    launch: ["thunar", folder],
    steps: [
      { tool: "click-text", text: "april.txt" },
      { tool: "click-text", text: "june.txt", hold: "ctrl" },
      { tool: "click-text", text: "march.txt", hold: "ctrl" },
      { tool: "drag", from: "june.txt", to: "Archive" },
    ],
    check: () =>
      becomes(() => [...Deno.readDirSync(`${folder}/Archive`)].map(({ name }) => name).sort(), [
        "april.txt",
        "june.txt",
        "march.txt",
      ]),
  };
}
