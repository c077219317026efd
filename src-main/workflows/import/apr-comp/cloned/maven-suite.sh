# Runs one of the benchmark's scripts, which lie beside this file.
# The import adds a last line, which calls one of these functions with the script's name.
# A tool's run_test reaches the source through a link, while Maven's home lies beside the source itself.
cd -P . || exit
export PATCHCOURT_TASK="${PWD%/*}"
export MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$PATCHCOURT_TASK/home"

# For a script that leaves Surefire's reports.
run() { bash "${0%/*}/$1"; }

# JUnit's own runner writes no report, so all that the script runs is one test.
run_as_one_test() {
  run "$1"
  status=$?
  [ "$status" -eq 0 ] && outcome='' || outcome='<failure/>'
  echo "<testsuite><testcase name=\"generated tests\">$outcome</testcase></testsuite>" >"$PATCHCOURT_REPORT"
  return "$status"
}
