// A running panel, reached as its page reaches it, or through a real browser.
import { assertEquals } from "@std/assert";
import { chromium } from "playwright-core";
import { findProgram } from "../../../backends/os/programs.ts";
import { CCDESK, eventually, type RunOptions, type Sandbox } from "../../support/sandbox.ts";

export const QUIET_BROWSER = [
  ...["--disable-gpu", "--disable-quic", "--no-first-run"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
];

export async function startPanel(sandbox: Sandbox, args = ["--no-open"], options: RunOptions = {}) {
  const process = sandbox.spawn([CCDESK, "panel", "--json", ...args], options);
  await eventually(() => process.hasEnded() || process.output().endsWith("\n"));
  assertEquals(process.hasEnded(), false, process.output());
  const link: string = JSON.parse(process.output()).url;
  const { origin, hash } = new URL(link);
  const enter = (code = hash.replace("#code=", "")) =>
    fetch(`${origin}/enter`, { method: "POST", body: JSON.stringify({ code }) });
  return { process, link, origin, enter };
}

export type Panel = Awaited<ReturnType<typeof startPanel>>;

/** Uses the panel's link up. */
export async function signIn({ origin, enter }: Panel) {
  const { token } = await (await enter()).json();
  const headers = { authorization: `Bearer ${token}` };
  return {
    token: token as string,
    async post(path: string, fields: object = {}) {
      const response = await fetch(`${origin}/api/${path}`, { method: "POST", headers, body: JSON.stringify(fields) });
      return { status: response.status, ...await response.json() };
    },
    async state() {
      let text = "";
      for await (
        const chunk of (await fetch(`${origin}/api/state`, { headers })).body!.pipeThrough(new TextDecoderStream())
      ) {
        if (/}\n/.test(text += chunk)) break;
      }
      return JSON.parse(text.trim().split("\n")[0]);
    },
  };
}

export async function openPage(sandbox: Sandbox, link: string, options = {}) {
  const browser = await chromium.launchPersistentContext(`${sandbox.dir}/browser`, {
    executablePath: findProgram("chromium"),
    args: QUIET_BROWSER,
    chromiumSandbox: Deno.uid() !== 0,
    env: sandbox.env,
    viewport: { width: 1100, height: 740 },
    ...options,
  });
  sandbox.cleanUp.defer(() => browser.close());
  const [page] = browser.pages();
  const [requested, complaints] = [[] as string[], [] as string[]];
  page.on("request", (request) => requested.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
  await page.goto(link);
  return {
    page,
    requested,
    complaints,
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    go: (name: string) => page.getByRole("link", { name }).click(),
  };
}
