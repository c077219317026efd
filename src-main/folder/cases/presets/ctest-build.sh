# A build folder that came with the source would belong to another machine.
rm -rf cmake-build && cmake -S . -B cmake-build && cmake --build cmake-build
