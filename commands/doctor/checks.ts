import { isDeskError } from "../../backends/errors.ts";

export interface Check {
  name: string;
  ok: boolean;
  /** Whether ccdesk cannot do its main job while this fails. */
  essential: boolean;
  detail: string;
  /** "" when there is nothing to mend. */
  fix: string;
}

/** What was found, and with `fix` that it is a problem. */
export type Finding = string | { detail: string; fix: string };

/** Runs one examination. A failure that ccdesk can explain is its result, with the hint as the fix. */
export async function examine(
  name: string,
  need: "essential" | "optional",
  look: () => Finding | Promise<Finding>,
): Promise<Check> {
  const essential = need === "essential";
  try {
    const found = await look();
    return typeof found === "string"
      ? { name, ok: true, essential, detail: found, fix: "" }
      : { name, ok: false, essential, ...found };
  } catch (error) {
    if (!isDeskError(error) || error.name === "interrupted" || error.name === "terminated") throw error;
    return { name, ok: false, essential, detail: error.message, fix: error.hint };
  }
}
