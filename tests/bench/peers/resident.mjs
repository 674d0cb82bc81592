// Cua Driver and xa11y, each warm in one Node process. Answers {job, ...arguments} with {result} or {error}.
// Usage: node resident.mjs FOLDER    (where they are installed)
import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";

const xa11y = createRequire(`${process.argv[2]}/`)("@crowecawcaw/xa11y");
const { CuaDriver } = await import(`${process.argv[2]}/node_modules/@trycua/cua-driver/dist/index.js`);
const driver = CuaDriver.create(undefined);

async function cua(tool, input) {
  const result = await driver.callTool(tool, JSON.stringify(input));
  if (result.isError) throw new Error(result.text);
  return result;
}

const apps = new Map();
async function appOf(pid) {
  if (!apps.has(pid)) apps.set(pid, await xa11y.App.byPid(pid));
  return apps.get(pid);
}

const windowState = (window) => cua("get_window_state", { ...window, include_screenshot: false });

const jobs = {
  "xa11y screenshot": async () => (await xa11y.screenshot()).toPng().toString("base64"),
  "xa11y tree": async ({ pid }) => (await appOf(pid)).dump(),
  async "xa11y press"({ pid, selector }) {
    const app = await appOf(pid);
    await app.locator(selector).press();
    return app.dump();
  },
  "cua tree": async (window) => (await windowState(window)).text,
  async "cua first field"(window) {
    const fields = JSON.parse((await windowState(window)).structuredJson).elements.filter(({ role }) =>
      role === "text"
    );
    return fields.sort((a, b) => a.frame.y - b.frame.y)[0].element_token;
  },
  "cua write": async (input) => (await cua("set_value", input)).text,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { job, ...input } = JSON.parse(line);
  console.log(
    JSON.stringify(await jobs[job](input).then((result) => ({ result }), (error) => ({ error: `${error}` }))),
  );
}
