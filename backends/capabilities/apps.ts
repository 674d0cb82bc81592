/** What the user asked to start: a command, or a desktop entry by name. */
export type AppQuery = { command: string[] } | { app: string };

export interface ResolvedApp {
  argv: string[];
  /** The absolute path that will run. */
  program: string;
  /**
   * Every name of what will run, in lower case: as typed, behind links and wrappers such as env, sh -c and flatpak run,
   * the desktop entry's id and name, the Flatpak id. Forbidden apps are matched against all of them.
   */
  names: string[];
  /** Those of `names` that cannot be borrowed by another program. An allow list is matched against these alone. */
  identity: string[];
}

export interface LaunchOptions {
  env: Record<string, string>;
  cwd?: string;
}

/** An app that was started. It outlives this process; disposal only stops watching it. */
export interface StartedApp extends Disposable {
  pid: number;
  /** Its exit status, once it ends. */
  exited: Promise<number>;
  /** The end of what it wrote to stderr. */
  stderrTail(): Promise<string>;
  /** Whether that process is the app or was started by it. */
  owns(pid: number): Promise<boolean>;
}

export interface Apps {
  resolve(query: AppQuery, options: LaunchOptions): Promise<ResolvedApp>;
  start(app: ResolvedApp, options: LaunchOptions): Promise<StartedApp>;
}
