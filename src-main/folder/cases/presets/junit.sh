# Compiles and runs tests for JUnit 3, 4 and 5, whatever their classes are called. It needs java.sh.
# shellcheck disable=SC2154
java_files() { find "$@" -name '*.java' ! -name module-info.java 2>/dev/null; }

# With no files of the case, the source's own tests run: those in a folder of tests, or else those among the program.
tests=$(java_files "./$PATCHCOURT_TESTS")
if [ -z "$(ls -A "./$PATCHCOURT_TESTS")" ]; then
  tests=$(java_files src/test test tests)
  [ -n "$tests" ] || tests=$(java_files .)
fi
program=target/classes:$(class_path src/main/resources src/test/resources "$PATCHCOURT_TESTS" src)
# The source's own tests may hold helpers. They are compiled only if a test uses them.
printf %s "$tests" |
  compile target/test-classes -sourcepath src/test/java:test -cp "$junit$program$libraries" || exit

# Java ignores the limit on the stack, and takes at most 1 GiB for it.
# shellcheck disable=SC3045 # dash, bash and BusyBox all have this option.
stack_kib=$(ulimit -s)
[ "$stack_kib" -le 1048576 ] 2>/dev/null || stack_kib=1048576
# One thread collects garbage, whatever the machine's size, and the heap leaves room for stacks and files.
# With reserved pages, the JVM examines every frame of a stack that has overflowed, which takes gigabytes for a large one.
# Extensions are not detected, since a patch could register one among its resources that swallows failures.
exec java -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=60 -XX:StackReservedPages=0 "-Xss${stack_kib}k" -ea \
  -cp "${junit}target/test-classes:$program$libraries" org.junit.platform.console.ConsoleLauncher \
  --scan-class-path target/test-classes --include-classname '.*' --reports-dir "$PATCHCOURT_REPORT" \
  --config junit.jupiter.extensions.autodetection.enabled=false \
  --details summary --disable-banner --disable-ansi-colors
