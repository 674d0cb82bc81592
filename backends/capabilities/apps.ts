/** What the user asked to start: a command, or a desktop entry by name, with the files that it should open. */
export type AppQuery = { command: string[] } | { app: string; command?: string[] };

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
  /** The working folder that its desktop entry asks for. */
  cwd?: string;
  /** Set when it would use the person's own data on a private screen. */
  ownData?: OwnData;
}

export type OwnData =
  | { route: "refuse"; reason: string; hint: string }
  | { route: "copy"; app: string; isFirefox: boolean; flatpak: string | undefined }
  | { route: "share" };

export interface LaunchOptions {
  env: Record<string, string>;
  /** With the person's own data; of a browser's, only these sites'. */
  signedIn?: { sites: string[] };
  cwd?: string;
}

/** An app that was started. It outlives this process; disposal only stops watching it. */
export interface StartedApp extends Disposable {
  pid: number;
  /** Its exit status, once it ends. */
  exited: Promise<number>;
  /** The file that takes its stdout and stderr. */
  log: string;
  /** Whether it, or anything that it started, still runs. */
  isAlive(): Promise<boolean>;
  /** Whether that process is the app or was started by it. */
  owns(pid: number): Promise<boolean>;
  /** Ends it, and all that it started. */
  end(): Promise<void>;
}

export interface Apps {
  resolve(query: AppQuery, options: LaunchOptions): Promise<ResolvedApp>;
  start(app: ResolvedApp, options: LaunchOptions): Promise<StartedApp>;
}
