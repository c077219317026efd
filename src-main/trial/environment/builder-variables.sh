# Exports what a distribution's builder sets, for a build and for its tests. A value that the image sets is kept.
# Without these, tools count the machine's cores, and start more jobs than the sandbox's memory can hold.
# MAKEFLAGS is not among them: builders run make in parallel only where the recipe asks for it.
# GNU's nproc answers with OMP_NUM_THREADS.
for patchcourt_name in OMP_NUM_THREADS RPM_BUILD_NCPUS CMAKE_BUILD_PARALLEL_LEVEL CARGO_BUILD_JOBS GOMAXPROCS \
  MESON_NUM_PROCESSES MESON_TESTTHREADS PYTHON_CPU_COUNT PYTEST_XDIST_AUTO_NUM_WORKERS; do
  eval "export $patchcourt_name=\"\${$patchcourt_name:-$PATCHCOURT_JOBS}\""
done
case $DEB_BUILD_OPTIONS in
  *parallel=*) ;;
  *) export DEB_BUILD_OPTIONS="${DEB_BUILD_OPTIONS:+$DEB_BUILD_OPTIONS }parallel=$PATCHCOURT_JOBS" ;;
esac
# LC_ALL would override a test that sets LANG for one command. Older macOS has no C.UTF-8.
if [ -d /System/Library ]; then export LANG="${LANG:-en_US.UTF-8}"; else export LANG="${LANG:-C.UTF-8}"; fi
