#!/bin/sh
# The command by which an agent asks for a build. It is plain sh, so that it works in any image.
# It leaves a named pipe in the mailbox, and the companion writes the answer there: an exit status, and then the log.
pipe="${0%/*}/../../patchcourt-mailbox/$$-$(date +%s%N)"
mkfifo "$pipe" || exit 2
{ read -r status; cat; } <"$pipe"
rm -f "$pipe"
exit "${status:-2}"
