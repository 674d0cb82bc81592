const MOST_STRETCH = 3;

/**
 * A limit on waiting for an app, made longer where programs queue for the processors: an app that has had no turn has
 * not failed to answer. Never for a time that the caller gave.
 */
export function stretched(limitMs: number, load: number = Deno.loadavg()[0]): number {
  return limitMs * Math.min(MOST_STRETCH, Math.max(1, load / navigator.hardwareConcurrency));
}

export function isCrowded(): boolean {
  return stretched(1) > 1;
}
