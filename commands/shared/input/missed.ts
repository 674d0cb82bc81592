import { DeskError, type DeskErrorOptions, type ErrorName } from "../../../backends/errors.ts";
import { Obstacle } from "../look_until.ts";

const NOTHING_SENT = "Nothing was sent. Look again with `ccdesk tree`.";

/** The target changed before anything was sent to it, so it may be looked for again. */
export class Missed extends DeskError {
  constructor(message: string, options: DeskErrorOptions = {}, name: ErrorName = "stale") {
    super(name, message, { hint: NOTHING_SENT, ...options });
  }

  /** For a miss in a later step of an action. */
  afterInput(): DeskError {
    const hint = this.hint === NOTHING_SENT
      ? "Some input had gone out before that. Look with `ccdesk tree`."
      : this.hint;
    return new DeskError(this.name, this.message, { hint, details: this.details });
  }

  static by(obstacle: DeskError): Missed {
    return new Missed(obstacle.message, obstacle, obstacle.name);
  }
}

/** For `catch`, inside a loop of looks. */
export function unlessMissed(error: unknown): Obstacle {
  if (error instanceof Missed) return new Obstacle(error);
  throw error;
}

export function covered(described: string, by: string): DeskError {
  return new DeskError("wrong_window", `A click on ${described} would reach ${by}, which covers it`, {
    hint: "Look at what covers it with `ccdesk screenshot`, and move or close that first.",
  });
}

export function menuInTheWay(described: string): DeskError {
  return new DeskError("wrong_window", `A click on ${described} would only close the menu that is open`, {
    hint: "Choose from that menu, or close it with `ccdesk key` Escape.",
    details: { menu: true },
  });
}
