# The resident shell, which runs one script after another. Arguments: the path of the image's sh, which each order
# uses, and the path of the copy from which this shell runs. It needs newline.sh.
#
# For each script:
#   judge: three lines: the previous script's end mark as a password, a new end mark, and the order to evaluate
#   shell: "."
#   judge: an empty line, and then the script's input
#   shell: the script's output; the end mark on both streams; the status, and "alone" if no process was left behind
# No code under test has seen the password, so input that a script left unread cannot pass for an order.
# The variables have a prefix so that they replace none that a script would inherit.
exec 3>&2 2>/dev/null
# Go on only if the kernel really hides this process from its own user.
rm "$2" && [ -e /proc/self/environ ] && [ ! -r /proc/self/environ ] || exit
unset patchcourt_mark patchcourt_word patchcourt_order patchcourt_limits

# The code under test can change this shell's limits, priority and CPUs, and the next script would inherit them.
limits() {
  # shellcheck disable=SC3045 # dash, bash and BusyBox all have these options.
  { ulimit -S -a; ulimit -H -a; }
  read -r line </proc/self/stat
  # shellcheck disable=SC2086 # Splits the line into its fields.
  set -- $line
  echo "nice ${19} policy ${41}"
  while read -r line; do case $line in Cpus_allowed:*) echo "$line"; break ;; esac; done </proc/self/status
}
patchcourt_limits=$(limits)
printf .

while read -r patchcourt_word && [ "$patchcourt_word" = "$patchcourt_mark" ]; do
  read -r patchcourt_mark && IFS= read -r patchcourt_order && [ "$(limits)" = "$patchcourt_limits" ] || exit
  # Open the pipes anew for each script, which could otherwise change the flags (such as non-blocking) of this shell's.
  exec 4</proc/self/fd/0 5>/proc/self/fd/1 6>/proc/self/fd/3 || exit
  # Wait until the judge confirms the ready signal. The script shares the pipe, and could otherwise read the signal first.
  printf . && read -r patchcourt_word || exit
  (exec <&4 >&5 2>&6 3>&- 4<&- 5>&- 6>&-; eval "$patchcourt_order")
  patchcourt_word=$?
  kill -9 -1 || patchcourt_word="$patchcourt_word alone"
  exec 4<&- 5>&- 6>&-
  # shellcheck disable=SC2059 # The mark is a format: it holds an octal escape.
  printf "$patchcourt_mark" >&3
  printf "$patchcourt_mark%s\n" "$patchcourt_word"
done
