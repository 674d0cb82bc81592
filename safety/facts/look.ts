import type { Element, WindowElements, WindowInfo } from "../../backends/types.ts";

/** What the trail needs of one round of the guards' facts. */
export interface Look {
  sent: number;
  signal: AbortSignal;
  receivers(): Promise<(WindowInfo | null)[] | undefined>;
  focusedElement(): Promise<Element | undefined>;
  showsPopup(): Promise<boolean>;
  tree(): Promise<Element[] | undefined>;
  ask<Answer>(question: (elements: WindowElements) => Promise<Answer | null>): Promise<Answer | undefined>;
}

export type Asking = Pick<Look, "signal" | "ask">;
