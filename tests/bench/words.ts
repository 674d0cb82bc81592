// How often the sensitive words raise an alarm on the installed apps' own translations of their buttons and menus.
import { listFolder } from "../../backends/os/files.ts";
import { isSensitiveLabel, LANGUAGES } from "../../safety/guards/sensitive_words.ts";

const LOCALES: Record<string, string[]> = { pt: ["pt", "pt_BR"], zh: ["zh_CN", "zh_TW"] };

/** Each message of a gettext catalogue, with its translation. */
function* messagesIn(path: string) {
  const bytes = Deno.readFileSync(path);
  const number = (at: number) => new DataView(bytes.buffer).getUint32(at, bytes[0] === 0xde);
  const text = (table: number, index: number) =>
    new TextDecoder().decode(bytes.subarray(number(table + 8 * index + 4)).subarray(0, number(table + 8 * index)));
  for (let index = 0; index < number(8); index++) yield [text(number(12), index), text(number(16), index)];
}

/** It has a mnemonic, or KDE marks it as an action's. */
function labelOf(message: string) {
  const [label, context = ""] = message.split("\x04").reverse();
  const isLabel = /^[^_&%]*(^|\s|[a-zA-Z])[_&][a-zA-Z][^_&%;]*$/.test(label) && /^[_&]?[A-Z]/.test(label) ||
    context.startsWith("@action");
  return isLabel && label.split(" ").length <= 8 ? label : undefined;
}

const isFlagged = (label: string) => isSensitiveLabel(label, { added: [], isAgent: true });

console.log(
  "\n## Sensitive words\n\n| Language | Labels | Flagged | False: its English is not | Share false |\n|---|---|---|---|---|",
);
for (const code of Object.keys(LANGUAGES).filter((each) => each !== "en")) {
  const folders = (LOCALES[code] ?? [code]).map((locale) => `/usr/share/locale/${locale}/LC_MESSAGES`);
  const labels = new Map<string, string>();
  for (
    const path of folders.flatMap((folder) =>
      listFolder(folder).filter((name) => name.endsWith(".mo")).map((name) => `${folder}/${name}`)
    )
  ) {
    for (const [message, translated] of messagesIn(path)) {
      if (labelOf(message)) labels.set(translated, labelOf(message)!);
    }
  }
  const flagged = [...labels].filter(([translated]) => isFlagged(translated));
  const alarms = flagged.filter(([, english]) => !isFlagged(english));
  if (Deno.args[0] === code) console.error(flagged.map((pair) => pair.join(" = ")).join("\n"));
  console.log(
    `| ${code} | ${labels.size} | ${flagged.length} | ${alarms.length} | ${
      (100 * alarms.length / labels.size).toFixed(2)
    }% |`,
  );
}
