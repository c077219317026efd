/* What differs between machines, and so could show which of them ran the compiler. */
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

struct record { char sign; unsigned low : 3; long double wide; __int128 large; };

const struct record first = { (char)-1, 5, 1.0L / 3, (__int128)LONG_MAX * 7 };
const char text[] = "\xff\u00e9" __VERSION__;
const int character = '\377', wide_character = L'\xffff';
_Thread_local atomic_long calls;

double folded(void) { return sin(0.7) + pow(2.5, 0.3) + (float)1e-42; }

long double total(int count, ...) {
  va_list values;
  long double sum = 0;
  va_start(values, count);
  while (count--) sum += va_arg(values, struct record).wide;
  va_end(values);
  return sum + atomic_fetch_add(&calls, 1);
}

void scale(float *restrict to, const float *from) {
  for (int at = 0; at < 64; at++) to[at] += from[at] * 3;
}

int fixed_frame(const char *name) {
  char line[70000];
  return snprintf(line, sizeof line, "%s", name) + puts(line);
}

int variable_frame(int size) {
  char line[size];
  memset(line, size, size);
  return puts(line) / 7;
}

int main(int count, char **arguments) {
  switch (count) {
    case 1: return fixed_frame(*arguments);
    case 2: return variable_frame(**arguments);
    case 3: return total(1, first);
    default: return first.large % count;
  }
}
