// A screen is kept by a shell, not by Deno: it idles in a few hundred kilobytes. The keeper is the parent of the
// server, the bus and the window manager, so none of them is left a zombie, and it ends all that the screen ran when
// the server or the bus dies.
//
// Its stdin is a pipe from the process that started it. A word on it says that the screen is ready; only then does the
// screen drop its priority, since somebody waits for the start. Unless that word is `keep`, the screen is removed when
// the pipe closes, which is how one goes away with an owner that was killed.
import { MARK_FUNCTIONS, MARK_VARIABLE, markingWords } from "../os/process_marks.ts";
import { shellQuote } from "../text.ts";
import { NICENESS } from "./limits.ts";
import { type ScreenState, serverLockPath, stateFileOf } from "./state_file.ts";
import { displayFiles } from "./x_server.ts";

export interface Helpers {
  flock: string;
  /** Writes its display to descriptor 5 once it is ready. */
  server: string[];
  bus: string[];
  /** Started once the server is ready: the window manager, or what keeps a Wayland seat's devices. */
  clients: string[][];
  /** Run when the screen has ended. */
  afterwards: string[][];
}

function words(command: string[]): string {
  return command.map(shellQuote).join(" ");
}

/** Held until the keeper has cleaned up. */
export function keeperLockPath(screen: ScreenState): string {
  return `${screen.folder}/keeper.lock`;
}

export function keeperScript(screen: ScreenState, helpers: Helpers): string {
  // A compositor claims a display for Xwayland by itself, and only then says which.
  const isClaimed = screen.display !== "";
  const { lock, socket } = displayFiles(isClaimed ? screen.display : ":${display#:}");
  const log = (name: string): string => `>>${shellQuote(`${screen.logs}/${name}.log`)} 2>&1`;
  const marked = `${MARK_VARIABLE}=${screen.helperMark} ${words(markingWords(screen.helperMark))}`;
  const record = shellQuote(stateFileOf(screen.name));
  const startClients = helpers.clients
    .map((client) => `{ ${marked} ${words(client)} ${log("window-manager")}; : >wm.ended; } 3<&- 4>&- &`);
  return `${MARK_FUNCTIONS}
free_display() {
  [ "$(tr -dc 0-9 <${lock})" = $server ] || return
  [ "$display" ] && rm -f ${socket}
  rm -f ${lock}
} 2>/dev/null
spared=
cd ${screen.folder} || exit
exec 3<&0 </dev/null 5>&- 6>&- 7>&- 8>&- 9>&- ${log("screen")} 4>${keeperLockPath(screen)}
${shellQuote(helpers.flock)} 4
trap 'end_family ${screen.family}' HUP INT TERM
mkfifo server.pipe

${marked} ${words([helpers.flock, "-F", serverLockPath(screen), ...helpers.server])} \\
  5>server.pipe 3<&- 4>&- ${log("x-server")} &
server=$!
printf '%10d\\n' $server >server.pid
${isClaimed ? `printf '%10d\\n' $server 1<>${lock}` : ""}
{
  ${marked} ${words(helpers.bus)} --print-address=5 5>bus.ready ${log("bus")}
  : >bus.ended
  end_marked ${screen.helperMark}
} 3<&- 4>&- &

if read -r display <server.pipe; then
  echo "$display" >server.ready
  ${startClients.join("\n")}
else
  : >server.ended
fi

{
  read -r word <&3 && renice ${NICENESS} -g $$ >/dev/null 2>&1
  [ "$word" = keep ] && exit
  read -r word <&3
  end_family ${screen.family}
  ${shellQuote(helpers.flock)} ${keeperLockPath(screen)} true
  free_display
  grep -qs ${screen.family} ${record} && rm -f ${record}
  cd / && rm -rf ${screen.folder}
} 4>&- &
exec 3<&-

wait $server
end_family ${screen.family}
free_display
${helpers.afterwards.map(words).join("\n")}
exec 4>&-
wait
`;
}
