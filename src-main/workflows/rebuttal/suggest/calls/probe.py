# Makes the calls of a search, and fails with their answers. The imports go above this text and the calls below it.
import ast as _ast
import signal as _signal
import typing as _typing
import unittest as _unittest

CALLS: "list[_typing.Callable[[], object]]" = []
_CPU_SECONDS = 1
_MOST_TIMEOUTS = 3
_LONGEST_ANSWER = 2000
_NO_ANSWER = "!"


class _Timeout(BaseException):
    pass


def _interrupt(*_: object) -> None:
    raise _Timeout


def _literal(value: object) -> str:
    """Equal values get the same text. Raises for a value that a test cannot compare exactly."""
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{_literal(key)}: {_literal(item)}" for key, item in value.items())) + "}"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(_literal, value))) + "}" if value else "set()"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_literal, value)) + (",)" if len(value) == 1 else ")")
    if value is None or type(value) in (bool, int, str, bytes):
        return ascii(value)
    raise TypeError


def _answer(value: object) -> str:
    if isinstance(value, float):
        # This raises for an infinity and for NaN.
        return repr(_ast.literal_eval(repr(value)))
    text = _literal(value)
    return text if len(text) <= _LONGEST_ANSWER else _NO_ANSWER


class ProbeTest(_unittest.TestCase):
    def test_calls(self) -> None:
        _signal.signal(_signal.SIGVTALRM, _interrupt)
        answers = []
        timeouts = 0
        for call in CALLS:
            try:
                _signal.setitimer(_signal.ITIMER_VIRTUAL, _CPU_SECONDS)
                answers.append(_answer(call()))
            except (Exception, SystemExit, _Timeout) as error:
                answers.append(_NO_ANSWER)
                timeouts += isinstance(error, _Timeout)
            finally:
                _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)
            if timeouts == _MOST_TIMEOUTS:
                break
        self.fail("patchcourt-answers:" + "\n".join(answers).encode().hex() + ":end")
