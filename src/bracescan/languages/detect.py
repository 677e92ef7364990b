"""Detects a file's language from its name, then its extension, then its shebang."""

import os

from bracescan.errors import UsageError
from bracescan.languages.registry import LANGUAGES

_MAX_SHEBANG_LENGTH = 256
# The interpreters of each value also run, or are commonly named in, the files of its key.
_COMPATIBLE_LANGUAGES = {"javascript": "typescript", "typescript": "javascript", "zsh": "bash"}
# Any other unknown program may be a launcher, such as `uv` or `nix-shell`, and so is no evidence of a language.
_UNSUPPORTED_INTERPRETERS = frozenset(
    "awk gawk mawk sed bc dc expect tclsh wish csh tcsh rc nu elvish xonsh raku perl6 osascript swipl".split()  # noqa: SIM905
)

_LANGUAGE_BY_NAME_PATTERN = {name: language for language, spec in LANGUAGES.items() for name in spec.file_names}
LANGUAGE_BY_FILE_NAME = {
    name: language for name, language in _LANGUAGE_BY_NAME_PATTERN.items() if not name.endswith("*")
}
_LANGUAGE_BY_PREFIX = {
    name[:-1]: language for name, language in _LANGUAGE_BY_NAME_PATTERN.items() if name.endswith("*")
}
LANGUAGE_BY_EXTENSION = {extension: language for language, spec in LANGUAGES.items() for extension in spec.extensions}
LANGUAGE_BY_INTERPRETER = {name: language for language, spec in LANGUAGES.items() for name in spec.interpreters}


def detect_language_by_name(name: str) -> str | None:
    """Returns the language for file `name`. An extension overrides a name prefix: `Dockerfile.py` is Python."""
    _, dot, extension = name.rpartition(".")
    language = LANGUAGE_BY_FILE_NAME.get(name) or (LANGUAGE_BY_EXTENSION.get(extension.lower()) if dot else None)
    return language or next(
        (candidate for prefix, candidate in _LANGUAGE_BY_PREFIX.items() if name.startswith(prefix)), None
    )


def detect_language_by_shebang(header: bytes) -> str | None:
    return LANGUAGE_BY_INTERPRETER.get(_parse_interpreter(header))


def reconcile_language(language: str, header: bytes) -> str | None:
    """Returns the language of a script whose name gives `language`, or None if its interpreter is not supported."""
    interpreter = _parse_interpreter(header)
    if not interpreter or not LANGUAGES[language].interpreters:  # A template keeps the first line of its output.
        return language
    if interpreter not in LANGUAGE_BY_INTERPRETER:
        return None if interpreter in _UNSUPPORTED_INTERPRETERS else language
    other = LANGUAGE_BY_INTERPRETER[interpreter]
    if other == _COMPATIBLE_LANGUAGES.get(language):
        return language
    # A polyglot starts as a shell script that runs the real interpreter on itself.
    is_polyglot = other == "bash" and b"exec" in header and (b"$0" in header or b"${0" in header)
    return language if is_polyglot else other


def detect_other_engines(language: str, text: bytes) -> list[str]:
    """Returns the template engines whose tags `text` has, if `language` is an engine whose blocks it lacks."""
    if not LANGUAGES[language].block_pattern:
        return []
    import re

    engines = [
        name for name, spec in LANGUAGES.items() if spec.block_pattern and re.search(spec.block_pattern.encode(), text)
    ]
    return [] if language in engines else engines


def _parse_interpreter(header: bytes) -> str:
    line = header[:_MAX_SHEBANG_LENGTH].removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0]
    if not line.startswith(b"#!"):
        return "zsh" if line.startswith(b"#compdef") else ""
    for argument in line[2:].decode("latin-1").split():
        program = argument.removeprefix("-S").rpartition("/")[2]
        if program not in ("", "env") and not program.startswith("-") and "=" not in argument:
            return program if program in (*LANGUAGE_BY_INTERPRETER, "perl6") else program.rstrip("0123456789.-")
    return ""


def detect_language(path: str | os.PathLike[str]) -> str | None:
    """Returns the language of the file at `path`, or None. Reads the file only if its name is inconclusive."""
    language = detect_language_by_name(os.path.basename(path))
    if language is None and os.path.isfile(path):
        with open(path, "rb") as file:
            return detect_language_by_shebang(file.read(_MAX_SHEBANG_LENGTH))
    return language


def resolve_language_name(name: str) -> str:
    """Returns the language for `name`: a case-insensitive language name, extension or interpreter."""
    key = name.lower().removeprefix(".")
    language = key if key in LANGUAGES else LANGUAGE_BY_EXTENSION.get(key) or LANGUAGE_BY_INTERPRETER.get(key)
    if language is None:
        raise UsageError(f"unknown language {name!r}; `bracescan --list-languages` shows them")
    return language
