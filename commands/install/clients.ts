// Where each MCP client keeps its user's servers and skills.
import { exists, removeIfThere } from "../../backends/os/files.ts";
import { homeFolder } from "../../backends/os/paths.ts";
import type { Plan } from "../../backends/setup/plan.ts";
import { findProgram, runProgram } from "../../backends/os/programs.ts";
import { userFolder } from "../../backends/os/xdg.ts";
import { JsonFile } from "./jsonc.ts";

export const CLIENT_NAMES = ["claude", "codex", "opencode", "gemini", "cursor", "claude-desktop"] as const;
export type ClientName = typeof CLIENT_NAMES[number];

/** The table of servers in a config file. */
export interface Place {
  path: string;
  keys: string[];
}

export interface Client {
  title: string;
  /** Undefined for a client that is not known to read skills. */
  skills?(): string;
  place(plan: Plan, signal: AbortSignal): Place | Promise<Place>;
  /** The fields of an entry, where they are not `command` and `args`. */
  entry?(command: string[], place: Place): Record<string, unknown>;
  /** For a client that rewrites its config as it runs, and so must make the change itself. */
  program?: {
    name: string;
    add(name: string, command: string[]): string[];
    remove(name: string): string[];
  };
}

const configHome = (): string => userFolder("XDG_CONFIG_HOME", ".config");
const sharedSkills = (): string => `${homeFolder()}/.agents/skills`;

/** Undefined when opencode is not installed, or does not say. */
async function opencodeMajorVersion(signal: AbortSignal): Promise<number | undefined> {
  const program = findProgram("opencode");
  if (!program) return undefined;
  // Even --version makes its folders, and a dry run changes nothing.
  const scratch = Deno.makeTempDirSync({ prefix: "ccdesk-" });
  try {
    const folders = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, scratch]);
    const env = { ...Deno.env.toObject(), ...Object.fromEntries(folders) };
    const { text } = await runProgram(program, ["--version"], { signal, env, limitMs: 30_000 });
    const major = text.match(/(\d+)\.\d+/)?.[1];
    return major === undefined ? undefined : Number(major);
  } finally {
    removeIfThere(scratch);
  }
}

/** Version 2 moved the servers one level down, and version 1 rejects a whole config in the newer shape. */
async function opencodePlace(plan: Plan, signal: AbortSignal): Promise<Place> {
  const plain = `${configHome()}/opencode/opencode.json`;
  const path = !exists(plain) && exists(`${plain}c`) ? `${plain}c` : plain;
  const servers = new JsonFile(path, await plan.read(path) ?? "").get(["mcp", "servers"]);
  const isNested = servers === undefined
    ? (await opencodeMajorVersion(signal) ?? 1) >= 2
    : !("type" in Object(servers));
  return { path, keys: isNested ? ["mcp", "servers"] : ["mcp"] };
}

export const CLIENTS: Record<ClientName, Client> = {
  "claude": {
    title: "Claude Code",
    skills: () => `${userFolder("CLAUDE_CONFIG_DIR", ".claude")}/skills`,
    place: () => ({ path: `${userFolder("CLAUDE_CONFIG_DIR", "")}/.claude.json`, keys: ["mcpServers"] }),
    program: {
      name: "claude",
      add: (name, command) => ["mcp", "add", "--scope", "user", name, "--", ...command],
      remove: (name) => ["mcp", "remove", "--scope", "user", name],
    },
  },
  "codex": {
    title: "Codex",
    skills: sharedSkills,
    place: () => ({ path: `${userFolder("CODEX_HOME", ".codex")}/config.toml`, keys: ["mcp_servers"] }),
    program: {
      name: "codex",
      add: (name, command) => ["mcp", "add", name, "--", ...command],
      remove: (name) => ["mcp", "remove", name],
    },
  },
  "opencode": {
    title: "opencode",
    skills: () => `${homeFolder()}/.claude/skills`,
    place: opencodePlace,
    // In code mode, the default of version 2, pictures do not reach the model.
    entry: (command, { keys }) => ({ type: "local", command, ...(keys.length > 1 && { codemode: false }) }),
  },
  "gemini": {
    title: "Gemini CLI",
    skills: sharedSkills,
    place: () => ({ path: `${userFolder("GEMINI_CLI_HOME", "")}/.gemini/settings.json`, keys: ["mcpServers"] }),
    program: {
      name: "gemini",
      add: (name, [program, ...args]) => ["mcp", "add", "--scope", "user", name, program, "--", ...args],
      remove: (name) => ["mcp", "remove", "--scope", "user", name],
    },
  },
  "cursor": {
    title: "Cursor",
    place: () => ({ path: `${homeFolder()}/.cursor/mcp.json`, keys: ["mcpServers"] }),
  },
  "claude-desktop": {
    title: "Claude Desktop",
    place: () => ({ path: `${configHome()}/Claude/claude_desktop_config.json`, keys: ["mcpServers"] }),
  },
};
