# For a suite that leaves several reports. $reports is a pattern for `grep -E` over the source's files, or nothing.

# Follows no link, so that a patch cannot point the place of the reports at files of its own.
list_reports() { [ -z "$reports" ] || find . -type f | LC_ALL=C grep -a -E -e "$reports"; }

# What matches before the command runs is not the command's: the source, a patch or the build has put it there.
# If such a file cannot be deleted, no report in the source is read.
clear_reports() {
  list_reports | while IFS= read -r file; do rm -f "$file" || { chmod u+w "${file%/*}"; rm -f "$file"; }; done
  [ -z "$(list_reports)" ] || reports=''
}

# gather_reports FILE BYTES: joins all reports in FILE, which the command may have written, or made a folder of reports.
gather_reports() {
  [ -n "$reports" ] || [ -d "$1" ] || return 0
  { find "$1" -type f \( -path "$1" -o -name '*.xml' -o -name '*.tap' \); list_reports; } | LC_ALL=C sort |
    while IFS= read -r file; do cat "$file" && echo; done | head -c $(($2 + 1)) >"$1.all"
  remove "$1" && mv "$1.all" "$1"
}
