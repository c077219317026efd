# What the build and the suite of the junit preset share. Classes go where Maven puts them.
# shellcheck disable=SC2034 # The other two files read these variables.
# Java 17 takes the encoding of files and of their names from the locale.
export LC_ALL=C.UTF-8

# Prints those of the paths that exist, each followed by a colon.
class_path() { for entry; do [ ! -e "$entry" ] || printf '%s:' "$entry"; done; }

# JUnit comes before the program, so that a patch cannot replace its classes. The other libraries come after, since
# the image may hold a released version of the very program. The patterns leave out the links with a version's name.
jars=/usr/share/java
junit=$(class_path "$jars"/junit4.jar "$jars"/junit-*[a-z].jar "$jars"/hamcrest.jar "$jars"/opentest4j.jar)
libraries=$(class_path lib/*.jar)${CLASSPATH:+$CLASSPATH:}$(class_path "$jars"/*.jar).

# compile FOLDER JAVAC-OPTIONS...: compiles the files that the standard input lists into FOLDER, which starts empty.
compile() {
  into=$1
  shift
  rm -rf "$into" && mkdir -p "$into" && sort | sed 's/[\\"]/\\&/g; s/.*/"&"/' >"$into.list" || return
  [ -s "$into.list" ] || { echo 'There is no .java file to compile.' >&2; return 1; }
  javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-XX:MaxRAMPercentage=60 -J-Xss16m \
    -g -nowarn -proc:none -encoding UTF-8 -d "$into" "$@" "@$into.list"
}
