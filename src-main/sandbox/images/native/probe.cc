// Templates, exceptions, virtual calls and the library's headers. Larger headers would take long under emulation.
#include <cstdlib>
#include <exception>
#include <limits>
#include <typeinfo>

namespace {
struct Failure : std::exception {
  const char *what() const noexcept override { return typeid(*this).name(); }
};

template <typename Number> constexpr Number third() { return std::numeric_limits<Number>::max() / 3; }
} // namespace

long double measure(int count) {
  static const long double first = std::strtold("0.1", nullptr);
  auto check = [count] { if (count < third<char>()) throw Failure(); };
  try {
    check();
  } catch (const std::exception &error) {
    return *error.what();
  }
  return first + third<long double>();
}
