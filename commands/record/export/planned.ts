/** A variable's value, after `prefix`. */
export interface Secret {
  variable: string;
  prefix: string;
}

export type Value = string | number | boolean | Secret;

export interface Planned {
  /** Undefined for a remark alone. */
  command?: string;
  args: Record<string, Value | Value[]>;
  remark?: string;
}
