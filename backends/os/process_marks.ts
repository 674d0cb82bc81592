// A mark is a number that a process hands to all its descendants, so that they can be found after they have forked,
// left their session or lost their parent. Processes are signalled by their mark alone, never by a remembered pid.
//
// It travels twice. One copy is an environment variable. `env -i` drops that one, Chromium writes over it and agents
// that hold keys hide it, so the other is the soft limit on file locks, which Linux inherits but has not enforced
// since 2.4.
import { findSystemProgram, runProgram, SYSTEM_PATH } from "./programs.ts";
import { NEVER_ABORTED } from "./wait.ts";

export const MARK_VARIABLE = "CCDESK_MARK";

const FAMILY_DIGITS = 11;
const MEMBER_DIGITS = 7;

function randomNumber(digits: number): string {
  const draws = crypto.getRandomValues(new Uint32Array(digits));
  return Array.from(draws, (draw, index) => index === 0 ? 1 + draw % 9 : draw % 10).join("");
}

/** The digits that begin every mark of one screen. */
export function newFamily(): string {
  return randomNumber(FAMILY_DIGITS);
}

/** The mark of one app. */
export function newMark(family = newFamily()): string {
  return family + randomNumber(MEMBER_DIGITS);
}

/** The mark of a screen's own helpers. */
export function helperMark(family: string): string {
  return family + "0".repeat(MEMBER_DIGITS);
}

/** Words to put before a command to give it the second copy of a mark. The caller sets `MARK_VARIABLE`. */
export function markingWords(mark: string): string[] {
  const prlimit = findSystemProgram("prlimit");
  return prlimit ? [prlimit, `--locks=${mark}:`, "--"] : [];
}

/**
 * Shell functions, since the keeper of a screen has no Deno and /proc is closed to ccdesk's permission set. Their
 * argument is a pattern for the start of a mark. The process `$spared` is left alone.
 */
export const MARK_FUNCTIONS = `
marked() {
  for file in $(grep -lszE "(^${MARK_VARIABLE}=|Max file locks +)$1" /proc/[0-9]*/environ /proc/[0-9]*/limits); do
    pid=\${file#/proc/} && pid=\${pid%/*}
    [ "$pid" != "$spared" ] && read -r stat <"/proc/$pid/stat" || continue
    case \${stat##*) } in Z*) ;; *) echo "$pid" ;; esac
  done 2>/dev/null | sort -u
}
end_marked() {
  asked=' '
  for pause in .005 .01 .02 .04 .08 .1 .1 .2 .2 .25 .25 .25 .25 .25 kill kill kill kill kill kill kill kill; do
    pids=$(marked "$1")
    [ "$pids" ] || return 0
    if [ $pause = kill ]; then kill -KILL $pids; sleep .05; continue; fi
    for pid in $pids; do
      case $asked in *" $pid "*) ;; *) kill -TERM $pid; kill -CONT $pid; asked="$asked$pid " ;; esac
    done
    sleep $pause
  done 2>/dev/null
}
end_family() {
  # Apps go first, so that they can save their state while the display and the bus are still there.
  end_marked "$1[1-9]"
  end_marked "$1"
}
`;

async function callMarkFunction(name: string, digits: string): Promise<string> {
  // An empty or damaged mark would match the processes of every screen.
  if (!/^\d{11,}$/.test(digits)) throw new TypeError(`Not a mark: ${digits}`);
  // The caller may bear the very mark that it is ending, and the shell must not inherit that.
  const script = `spared=${Deno.pid}\n${MARK_FUNCTIONS}\n${name} ${digits}`;
  const [program, ...args] = [...markingWords(newMark()), "/bin/sh", "-c", script];
  const options = { signal: NEVER_ABORTED, limitMs: 60_000, env: { PATH: SYSTEM_PATH } };
  return (await runProgram(program, args, options)).text;
}

/** The live processes with that mark. */
export async function listMarked(mark: string): Promise<number[]> {
  return (await callMarkFunction("marked", mark)).split("\n").filter(Boolean).map(Number);
}

/** Ends every process with that mark: SIGTERM, and SIGKILL two seconds later. */
export async function endMarked(mark: string): Promise<void> {
  await callMarkFunction("end_marked", mark);
}

export async function endFamily(family: string): Promise<void> {
  await callMarkFunction("end_family", family);
}
