// Each script reads the words so far as the command line's parser does: it skips flags with their values, and follows
// the command and its verb.
import { shellQuote } from "../../backends/text.ts";
import { fishQuote } from "../shared/output/fish.ts";
import type { Position, Value, Word } from "./grammar.ts";

function valueWords(value: Value): string {
  return value === "file" ? "<file>" : value.join(" ");
}

/** For bash and zsh: sets `next`, `flags`, `files` and `values` for a position, and fails for other words. */
function lookUpFunction(grammar: Position[], item: (word: Word) => string): string {
  const list = (words: Word[]): string => `(${words.map((word) => shellQuote(item(word))).join(" ")})`;
  const cases = grammar.map(({ path, next, flags, takesFiles }) => {
    const values = flags.flatMap(({ text, value }) => value ? `|${text}=${valueWords(value)}` : []).join("");
    return `    ${shellQuote(path)}) next=${list(next)} flags=${list(flags)} files=${takesFiles ? 1 : ""} ` +
      `values=${shellQuote(`${values}|`)} ;;`;
  });
  return `_ccdesk_at() {\n  case $1 in\n${cases.join("\n")}\n    *) return 1 ;;\n  esac\n}`;
}

/** Leaves in `wanted` the flag that waits for its value. */
const FOLLOW_WORDS = `  local at= word wanted= files values choices
  local -a next flags
  _ccdesk_at ''
  for word in "\${before[@]}"; do
    if [[ $word == = ]]; then continue
    elif [[ -n $wanted ]]; then wanted=
    elif [[ $word == -- ]]; then next=() flags=() files=1; break
    elif [[ $values == *"|$word="* ]]; then wanted=$word
    elif [[ $word == --* ]]; then continue
    elif _ccdesk_at "\${at:+$at }$word"; then at=\${at:+$at }$word
    else next=()
    fi
  done
  choices=\${values#*"|$wanted="}
  choices=\${choices%%"|"*}`;

function bash(grammar: Position[]): string {
  return `# Completion of ccdesk for bash. Made by: ccdesk completions bash
${lookUpFunction(grammar, ({ text }) => text)}

_ccdesk() {
  local current=\${COMP_WORDS[COMP_CWORD]#=}
  local -a before=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
${FOLLOW_WORDS}
  if [[ -n $wanted ]]; then
    files=
    [[ $choices == '<file>' ]] && files=1 choices=
  elif [[ $current == -* ]]; then files= choices=\${flags[*]}
  else choices=\${next[*]}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
  [[ -z $files ]] || compopt -o default
}
complete -F _ccdesk ccdesk`;
}

function zsh(grammar: Position[]): string {
  return `#compdef ccdesk
# Made by: ccdesk completions zsh
${lookUpFunction(grammar, ({ text, meaning }) => `${text}:${meaning}`)}

_ccdesk() {
  local -a before=("\${(@)words[2,CURRENT-1]}")
  (( CURRENT > 2 )) || before=()
${FOLLOW_WORDS}
  if [[ -n $wanted && $choices == '<file>' ]]; then _files
  elif [[ -n $wanted ]]; then compadd -- \${=choices}
  elif [[ $PREFIX == -* ]]; then _describe option flags
  elif (( $#next )); then _describe command next
  elif [[ -n $files ]]; then _files
  fi
}
if [[ $funcstack[1] == _ccdesk ]]; then _ccdesk "$@"; else compdef _ccdesk ccdesk; fi`;
}

function fishLines({ path, next, flags, takesFiles }: Position): string[] {
  const here = `complete -c ccdesk -n ${fishQuote(`__ccdesk_at "${path}"`)}`;
  const first = `complete -c ccdesk -n ${fishQuote(`__ccdesk_at "${path}" first`)}`;
  const valueOptions = (value?: Value): string => {
    return value === undefined ? "" : value === "file" ? " -r -F" : ` -x -a ${fishQuote(value.join(" "))}`;
  };
  return [
    ...next.map(({ text, meaning }) => `${first} -a ${fishQuote(text)} -d ${fishQuote(meaning)}`),
    ...flags.map(({ text, meaning, value }) =>
      `${here} -l ${text.slice(2)}${valueOptions(value)} -d ${fishQuote(meaning)}`
    ),
    ...takesFiles ? [`${here} -F`] : [],
  ];
}

function fish(grammar: Position[]): string {
  const valued = grammar.flatMap(({ path, flags }) =>
    flags.flatMap(({ text, value }) => value ? `${path}${text}` : [])
  );
  return `# Completion of ccdesk for fish. Made by: ccdesk completions fish
function __ccdesk_at --argument-names position first
    # Many conditions ask about one command line.
    set -l line (commandline -pc | string collect)
    if test "$line" != "$__ccdesk_line"
        set -g __ccdesk_line $line
        set -g __ccdesk_position ''
        set -g __ccdesk_first first
        set -l skip 1
        for word in (commandline -opc)
            set -l further (string trim -- "$__ccdesk_position $word")
            if test $skip = 1
                set skip 0
            else if contains -- "$__ccdesk_position$word" ${valued.map(fishQuote).join(" ")}
                set skip 1
            else if contains -- "$further" ${grammar.map(({ path }) => fishQuote(path)).join(" ")}
                set __ccdesk_position $further
            else if not string match -q -- '--?*' $word
                set __ccdesk_first ''
            end
        end
    end
    test "$position" = "$__ccdesk_position"; and contains -- "$first" '' $__ccdesk_first
end
complete -c ccdesk -f
${grammar.flatMap(fishLines).join("\n")}`;
}

export const SHELLS = { bash, zsh, fish };
