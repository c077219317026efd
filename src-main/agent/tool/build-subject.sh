# A tool's build_subject: runs the case's build command, with the tool's own variables, such as CC and CFLAGS.
# Arguments: the source folder, the command, the suite's folder in the source, the folder that holds the suite's files,
# and the paths of those files.
source=$1 command=$2 folder=$3 originals=$4
shift 4
cd "$source" || exit
# The judge builds before it brings the suite's files, and a build may take every file that it finds.
for file do [ ! -f "$originals/$file" ] || rm -f "./$folder/$file"; done
sh -c "$command" </dev/null
status=$?
for file do
  target=./$folder/$file
  [ -f "$originals/$file" ] || continue
  [ -d "${target%/*}" ] || mkdir -p "${target%/*}"
  cp "$originals/$file" "$target"
done
exit $status
