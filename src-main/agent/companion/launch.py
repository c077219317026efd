"""Runs a program that imports `survey`. The first two arguments are the text of survey.py and of the program.

They come as arguments, and not as files, so that the agent has no way to change them.
"""

import sys
import types

survey_text, program_text = sys.argv.pop(1), sys.argv.pop(1)
survey = sys.modules["survey"] = types.ModuleType("survey")
exec(compile(survey_text, "survey.py", "exec"), vars(survey))
exec(compile(program_text, "program.py", "exec"), {"__name__": "__main__"})
