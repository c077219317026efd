# Compiles the program: src/main/java if there is one, else every .java file that is not in a folder of tests.
# It needs java.sh.
# shellcheck disable=SC2154
if [ -d src/main/java ]; then program=src/main/java; else program=.; fi
find "$program" \( -path ./target -o -path ./test -o -path ./tests -o -path '*/src/test' \) -prune \
  -o -name '*.java' ! -name module-info.java -print |
  compile target/classes -sourcepath target/classes -cp "$junit$libraries"
