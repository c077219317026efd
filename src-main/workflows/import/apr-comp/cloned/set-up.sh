# Runs a task's set-up, and leaves in out/ the buggy tree, the fixed tree and what Maven fetched.
# The working folder has the task's scripts in setup/, and the local clones in clones/.
#
# Arguments:
#   1    the working folder
#   2, 3 the commit to check out and the commit of the fix; both may be empty
#   4-6  the scripts that configure, build, and run one test
#   7, 8 for Maven: the folder `target` of the faulty module, and a failing test; else both are empty
# Then two for each address: the address, and the clone that stands in for it.
work=$1 checkout=$2 fix=$3 configure=$4 build=$5 run_test=$6 target=$7 failing_test=$8
shift 8
exec </dev/null 2>&1
# With SKIP_PO, GNU's `bootstrap` fetches no translations. `nproc` answers with OMP_NUM_THREADS.
export PATCHCOURT_TASK="$work" HOME="$work/home" GIT_TERMINAL_PROMPT=0 SKIP_PO=t OMP_NUM_THREADS=2
export MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME"
src=$work/src out=$work/out fix_patch=$work/dev-patch/fix.patch
mkdir -p "$HOME/.m2/repository" "$out" || exit 1

fail() { printf '\nSet-up failed: %s\n' "$1"; exit 1; }
has() { [ -f "$work/setup/$1" ]; }
run() { echo "Running $*"; (cd "$work/setup" && bash "$@"); }

use_clones() {
  git config --global protocol.file.allow always
  while [ $# -gt 0 ]; do
    mkdir -p "$work/clones/$2.git/refs"
    git config --global --add "url.$work/clones/$2.insteadOf" "$1"
    shift 2
  done
  # Maven copies from a mirror only what it needs.
  [ ! -d "$work/clones/maven" ] || echo "<settings><mirrors><mirror><id>central</id><mirrorOf>*</mirrorOf>
    <url>file://$work/clones/maven</url></mirror></mirrors></settings>" >"$HOME/.m2/settings.xml"
}

# The fix's entry in a change log often says what to change.
reverse_change_logs() {
  for name in ChangeLog 'CHANGELOG.md' CHANGES 'CHANGES.md' NEWS 'NEWS.d/**' UPGRADING; do
    git diff "$fix^" "$fix" -- ":(glob)**/$name" | git apply -R
  done 2>/dev/null
}

# The set-up leaves the fix as a .patch, and `patch` leaves the fixed file as an .orig.
remove_history() {
  git ls-files -z --others -- '*.patch' '*.diff' '*.orig' '*.rej' '*~' | xargs -0 rm -f
  find . \( -name .git -o -name autom4te.cache \) -prune -exec rm -rf {} +
  rm -rf "$work"/clones/*.git
}

# keep NAME: formats the source as the benchmark does before tools see it, and copies it without what Maven built.
keep() {
  if has transform_subject; then run transform_subject || fail 'transform_subject could not format the source.'; fi
  find "$src" -name pom.xml | while read -r pom; do rm -rf "${pom%/*}/target"; done
  cp -a "$src" "$out/$1" || fail 'There is no room for the source.'
}

build() {
  if has "$configure"; then run "$configure" || fail "$configure failed."; fi
  run "$build" || fail "$build failed."
}

# Only the buggy source is ever built, so that no jar holds the fix. Surefire fetches its runner when a test first runs.
keep_dependencies() {
  run "$run_test" "$failing_test" 1800
  mkdir "$out/dependencies"
  if has compress_deps; then
    run compress_deps "$src/$target" && mv "$work/all-dependencies.jar" "$out/dependencies"
    [ -f "$out/dependencies/all-dependencies.jar" ] || fail 'compress_deps failed.'
  fi
  # With these files, Maven would refuse offline what came from another repository than the one that it would ask.
  find "$HOME/.m2/repository" \( -name _remote.repositories -o -name '*.lastUpdated' -o -name '*.sha1' \) -delete
  mv "$HOME/.m2/repository" "$out/dependencies/maven"
}

for tool in bash git patch; do command -v "$tool" >/dev/null || fail "The image has no $tool."; done
use_clones "$@"
# The script goes on after errors and ends with its last command's status, so its work is checked instead.
run setup_subject "$checkout" "$fix" || echo $? >"$out/status"
{ [ -d "$src/.git" ] && cd "$src"; } || fail 'Nothing was cloned.'
for commit in $checkout $fix; do
  git cat-file -e "$commit^{commit}" || fail "The clone lacks the commit $commit."
done
[ -z "$checkout" ] || [ "$(git rev-parse HEAD)" = "$(git rev-parse "$checkout^{commit}")" ] ||
  fail "The commit $checkout was not checked out."
[ -s "$fix_patch" ] || fail 'It left no dev-patch/fix.patch.'
[ -z "$fix" ] || reverse_change_logs
remove_history

cp -a "$src" "$work/buggy" || fail 'There is no room for the source.'
# The status tells nothing: `patch` also fails on binary files, which the set-up could not reverse either.
patch -f -p1 --no-backup-if-mismatch -r "$work/rejected" <"$fix_patch"
[ ! -s "$work/rejected" ] || fail 'The fix does not apply to the source that the set-up left.'
keep fixed
cd "$work" && rm -rf "$src" && mv buggy "$src"
keep source

if [ -n "$target" ] || [ -f "$out/status" ]; then build; fi
if [ -n "$target" ]; then keep_dependencies; fi
