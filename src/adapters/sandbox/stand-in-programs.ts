import { mkdirSync, writeFileSync } from "node:fs";
import { DELEGATED_PROGRAMS } from "../../domain/agent/sandbox/roles";
import { shellWord } from "../../domain/text/words";

/**
 * The broker's client, for bash 3.2 and later. It sends the call on a first connection, and gets back `here` (run the
 * program in this sandbox) or an id for one more connection per stream. The exit code comes last on the first one.
 */
const CLIENT = String.raw`
here() {
  local program
  while IFS= read -r program; do
    [ "$program" -ef "$0" ] || exec "$program" "$@"
  done < <(type -ap "$name")
  echo "$name: command not found" >&2
  exit 127
}
case $1 in $FIRST_WORDS) ;; *) here "$@" ;; esac
[ -n "$AKAN_SANDBOX" ] || here "$@"
broker=/dev/tcp/127.0.0.1/@{AKAN_SANDBOX% *} key=@{AKAN_SANDBOX#* }
exec 6<>"$broker" || exit 126
variables=()
for variable in $(compgen -e); do variables+=("$variable=@{!variable}"); done
[ /dev/fd/1 -ef /dev/fd/2 ] && errors=merged || errors=apart
printf '%s\0' $((5 + $# + @{#variables[@]} + 1)) "$key" "$errors" "$PWD" $(($# + 1)) "$name" "$@" "@{variables[@]}" "" >&6
read -r id input <&6 || exit 126
if [ "$id" = here ]; then exec 6>&-; here "$@"; fi
exec 7<>"$broker" 8<>"$broker"
printf '%s\0' 2 "$id" out >&7
printf '%s\0' 2 "$id" err >&8
copiers=
if [ "$errors" = apart ]; then cat <&8 >&2 6>&- 7>&- & copiers=$!; fi
cat <&7 6>&- 8>&- & copiers="$copiers $!"
exec 7>&- 8>&-
if [ "$input" = input ]; then
  { printf '%s\0' 2 "$id" in; exec cat; } <&0 >"$broker" 2>/dev/null 6>&- & feeder=$!
fi
read -r code <&6
wait $copiers
[ -z "$feeder" ] || kill "$feeder" 2>/dev/null
exit "@{code:-126}"
`.replaceAll("@{", "${");

/** Writes a stand-in for each of `names`, for a folder that goes first on the shell's PATH. */
export function writeStandIns(folder: string, bash: string, names: readonly string[]): void {
  mkdirSync(folder);
  for (const name of names) {
    const firstWords = DELEGATED_PROGRAMS[name]?.join("|") || "*";
    const script = `#!${bash}\nname=${shellWord(name)}${CLIENT.replace("$FIRST_WORDS", firstWords)}`;
    writeFileSync(`${folder}/${name}`, script, { mode: 0o700 });
  }
}
