"""Prints where the module that the argument names would be loaded from. Fails if there is none."""

import importlib.util
import sys

spec = importlib.util.find_spec(sys.argv[1])
if spec is None:
    sys.exit(1)
print(spec.origin)
