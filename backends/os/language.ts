export type Language = "en" | "tr";

/** The first of these locale names or language tags that ccdesk speaks. */
export function firstSpoken(names: string[]): Language | undefined {
  return names.map((name) => name.trim().toLowerCase().match(/^(en|tr)(?![a-z])/)?.[1] as Language | undefined).find(
    Boolean,
  );
}

/** The language of messages, chosen as gettext does. Undefined where no locale is set. */
export function systemLanguage(env: Record<string, string> = Deno.env.toObject()): Language | undefined {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || "C";
  const wanted = env.LANGUAGE?.split(":") ?? [];
  return /^(C|POSIX)(\.|$)/.test(locale) ? firstSpoken(wanted) : firstSpoken([...wanted, locale]) ?? "en";
}
