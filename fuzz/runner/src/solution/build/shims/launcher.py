"""Runs a solution. Whatever data file it opens is this run's input or output."""

import builtins
import io
import os
import sys
import types
from typing import Any

real_open = io.open


def redirect(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    if any(letter in mode for letter in "wax") and not isinstance(file, int):
        file, mode = os.environ["BANRYE_OUTPUT"], "ab" if "b" in mode else "a"
    elif not isinstance(file, int) and file != __file__ and file != sys.argv[0]:
        file = os.environ["BANRYE_INPUT"]
    return real_open(file, mode, *args, **options)


def stay(_folder: Any) -> None:
    """The author's folders do not exist here, and no path depends on them."""


del sys.argv[0]
with real_open(sys.argv[0], encoding="utf-8") as source:
    code = compile(source.read(), sys.argv[0], "exec")
if "--compile-only" not in sys.argv:
    vars(builtins)["open"] = vars(io)["open"] = redirect
    vars(os)["chdir"] = stay
    solution = types.ModuleType("__main__")
    solution.__file__ = sys.argv[0]
    launcher, sys.modules["__main__"] = sys.modules["__main__"], solution
    exec(code, vars(solution))  # noqa: S102
