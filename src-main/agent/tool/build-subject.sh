# A tool's build_subject: runs the case's build command, with the tool's own variables, such as CC and CFLAGS.
# Arguments: the source folder, the command, what to say if a program is not found, the suite's folder in the source, the
# folder that holds the suite's files, and the paths of those files.
source=$1 command=$2 hint=$3 folder=$4 originals=$5
shift 5
cd "$source" || exit
# The judge builds before it brings the suite's files, and a build may take every file that it finds.
for file do [ ! -f "$originals/$file" ] || rm -f "./$folder/$file"; done
sh -c "$command" </dev/null
status=$?
[ "$status" -ne 127 ] || printf '%s\n' "$hint" >&2
for file do
  target=./$folder/$file
  [ -f "$originals/$file" ] || continue
  [ -d "${target%/*}" ] || mkdir -p "${target%/*}"
  cp "$originals/$file" "$target"
done
exit $status
