# Sets $written to the bytes that this shell and its ended children have written, without starting a process.
# Fails where the kernel does not count them. Call it only after the shell has written something.
count_writes() { { read -r _ && read -r _ written; } 2>/dev/null </proc/self/io && [ "$written" -gt 0 ]; }
