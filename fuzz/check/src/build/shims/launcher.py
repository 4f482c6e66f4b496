"""Runs a solution. Whatever data file it opens is this run's input, or a scratch file."""

import builtins
import io
import os
import sys
import types

# Importing `typing` would take longer than most runs do.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

real_open = io.open


class Redirect:
    """Not a function, which pathlib would bind as a method of its own."""

    def __call__(self, file: "Any", mode: str = "r", *args: "Any", **options: "Any") -> "Any":
        if isinstance(file, int) or str(file).endswith((".py", ".pyc")):
            return real_open(file, mode, *args, **options)
        # pathlib's opener ignores the name that it is given.
        options.pop("opener", None)
        if any(letter in mode for letter in "wax"):
            name = f"{hash(os.path.normpath(file)):x}"
            file = os.path.join(os.environ["BANRYE_OUTPUT"], name)
            mode = "ab" if "b" in mode else "a"
        else:
            file = os.environ["BANRYE_INPUT"]
        return real_open(file, mode, *args, **options)


def stay(_folder: object) -> None:
    """The author's folders do not exist here, and no path depends on them."""


def describe(text: str) -> None:
    """Prints the interpreter, its version, and the first line that Python 3.7 would refuse."""
    import ast
    import platform

    print(sys.executable)
    print(platform.python_implementation(), platform.python_version())
    try:
        ast.parse(text, feature_version=(3, 7))
    except SyntaxError as error:
        print(error.lineno)
    except TypeError:
        # This is 3.7 or older, and has compiled it.
        pass


if sys.argv[1] == "--trivial":
    print("#1 0")
    sys.exit()
_, copy, home = sys.argv
sys.argv = [copy]
with real_open(copy, encoding="utf-8") as source:
    text = source.read()
code = compile(text, copy, "exec")
if home == "--describe":
    describe(text)
else:
    # Modules beside the original are found, as they are when its author runs it.
    sys.path[0] = home
    vars(builtins)["open"] = vars(io)["open"] = Redirect()
    vars(os)["chdir"] = stay
    solution = types.ModuleType("__main__")
    solution.__file__ = sys.argv[0]
    launcher, sys.modules["__main__"] = sys.modules["__main__"], solution
    exec(code, vars(solution))  # noqa: S102
