import { isDeskError } from "../../backends/errors.ts";
import { oneLine } from "../../backends/text.ts";
import { defineCommand } from "../kit/define.ts";
import { flowsFolder, readSaved, savedFlows } from "./saved.ts";

export default defineCommand({
  name: "flow list",
  summary: "List the saved flows",
  details: "They are the .yaml files in the folder `flows` beside config.toml.",
  args: {},
  examples: [[]],
  touches: { looks: true },
  async run(_args, { registry }) {
    const { parseFlow } = await import("./file.ts");
    const flows = await Promise.all(
      savedFlows().map(async ({ name, path }) => {
        try {
          const { description } = await parseFlow((await readSaved(path)).text, path, registry);
          return { name, path, description, problem: null };
        } catch (error) {
          if (!isDeskError(error)) throw error;
          return { name, path, description: "", problem: error.message };
        }
      }),
    );
    return { flows, folder: flowsFolder() };
  },
  text: ({ flows, folder }) =>
    flows.map(({ name, description, problem }) => oneLine(`${name}  ${problem ?? description}`.trim())).join("\n") ||
    `No flow is saved in ${oneLine(folder)}`,
});
