"""Defers compiling a module's regular expressions: a broken file loads dozens, and uses a few."""

import re


class _LazyPattern[T: (str, bytes)]:
    def __init__(self, pattern: T, flags: int) -> None:
        self._arguments: tuple[T, int] = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def compile_lazily[T: (str, bytes)](pattern: T, flags: int = 0) -> re.Pattern[T]:
    """Returns an object with the attributes of the compiled `pattern`. The functions of `re` do not accept it."""
    return _LazyPattern(pattern, flags)  # type: ignore[return-value]
