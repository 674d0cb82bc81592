// The text of NOTICES.txt: the licence of each package that has code in the bundle.
import { listFolder, removeIfThere } from "../backends/os/files.ts";
import { denoBundle, PANEL_PAGE } from "./bundle.ts";

const INTRODUCTION = `Third-party notices for ccdesk. Made by scripts/generate.

The executables contain the Deno runtime, which the npm package installs beside ccdesk. Deno is
Copyright the Deno authors, under the MIT licence, and contains V8 (Copyright the V8 project
authors, under the 3-clause BSD licence) and other libraries under their own licences.

ccdesk's bundle contains code of these packages.`;

/** A package's folder in Deno's cache ends with its name and its version. */
const PACKAGE_FOLDER = /^.*\/npm\/[^/]+\/(?:@[^/]+\/)?[^/]+\/\d+\.\d+\.\d+[^/]*(?=\/)/;

/** From the source maps, since most of what the lock file lists is for tests or is never imported. */
async function bundledPackages(): Promise<string[]> {
  const scratch = Deno.makeTempDirSync();
  try {
    await denoBundle("--code-splitting", "--sourcemap=external", "--outdir", scratch, "main.ts");
    await denoBundle("--platform=browser", "--sourcemap=external", "--output", `${scratch}/panel_page.js`, PANEL_PAGE);
    const sources = listFolder(scratch).filter((name) => name.endsWith(".map"))
      .flatMap((name): string[] => JSON.parse(Deno.readTextFileSync(`${scratch}/${name}`)).sources);
    const paths = sources.map((source) => decodeURIComponent(new URL(source, `file://${scratch}/`).pathname));
    return [...new Set(paths.flatMap((path) => path.match(PACKAGE_FOLDER)?.[0] ?? []))];
  } finally {
    removeIfThere(scratch);
  }
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(Deno.readTextFileSync(`${folder}/package.json`));
  const texts = listFolder(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => Deno.readTextFileSync(`${folder}/${file}`).replace(/[ \t\r]+$/gm, "").trim());
  const body = texts.join("\n\n") || `By ${author?.name ?? author}. The package has no licence file.`;
  return `${name} ${version} (${license})\n\n${body}`;
}

export async function noticesText(): Promise<string> {
  const notices = (await bundledPackages()).map(noticeOf).sort();
  return `${[INTRODUCTION, ...new Set(notices)].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
