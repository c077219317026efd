# Runs the benchmark's scripts that lie beside this file, and writes one JUnit report.
# The import adds a last line, which calls one of these functions with the script's name.
export PATCHCOURT_TASK="${PWD%/*}"
export MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$PATCHCOURT_TASK/home"
scripts=${0%/*}

report_surefire() {
  find . -type d -name surefire-reports -prune -exec rm -rf {} +
  bash "$scripts/$1"
  status=$?
  {
    echo '<testsuites>'
    # Each report repeats all of Java's properties.
    find . -path '*/surefire-reports/TEST-*.xml' | sort | while read -r report; do
      sed -e 's/^<?xml[^>]*>//' -e '/^ *<property .*\/>$/d' "$report"
    done
    echo '</testsuites>'
  } >"$PATCHCOURT_REPORT"
  return "$status"
}

# JUnit's own runner writes no report, so all that the script runs is one test.
report_status() {
  bash "$scripts/$1"
  status=$?
  [ "$status" -eq 0 ] && outcome='' || outcome='<failure/>'
  echo "<testsuite><testcase name=\"generated tests\">$outcome</testcase></testsuite>" >"$PATCHCOURT_REPORT"
  return "$status"
}
