# Builds the task with the benchmark's own scripts, which lie beside this file. Run it in the source folder.
# Arguments: the folder in which the image has Maven's dependencies, or nothing; and then the scripts.
dependencies=$1
shift
# The scripts start as many jobs as `nproc` says, which is the whole machine's count unless OMP_NUM_THREADS is set.
export PATCHCOURT_TASK="${PWD%/*}" OMP_NUM_THREADS=2
if [ -n "$dependencies" ]; then
  [ -d "$dependencies" ] || { echo "This image has no $dependencies, which holds what Maven needs offline." >&2; exit 127; }
  # `mvn install` writes into the repository, and the image is read-only.
  home=$PATCHCOURT_TASK/home
  export MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$home"
  if [ ! -d "$home/.m2" ]; then
    mkdir -p "$home/.m2" && cp -R "$dependencies/maven" "$home/.m2/repository" || exit 1
    echo '<settings><offline>true</offline><interactiveMode>false</interactiveMode></settings>' >"$home/.m2/settings.xml"
    ln -s "$dependencies/all-dependencies.jar" "$PATCHCOURT_TASK"
  fi
fi
for script; do bash "${0%/*}/$script" || exit; done
