"""Reads the git attributes that affect a scan: Linguist's overrides and `working-tree-encoding`."""

import os

from bracescan._native.filesystem.globs import Globs
from bracescan.discovery import defaults
from bracescan.discovery.file_types import read_attributes_text, read_info_attributes_text
from bracescan.languages import detect
from bracescan.languages.registry import LANGUAGES, PLAIN_TEXT
from bracescan.system.paths import get_parent_directory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bracescan.discovery.file_types import Classification

    type Attributes = dict[str, str | None]  # "true" if set, "false" if unset, None if reset with `!`

ENCODING = "working-tree-encoding"
_LANGUAGE, _VENDORED, _GENERATED = "linguist-language", "linguist-vendored", "linguist-generated"
# A pattern for every file sets the repository's language on GitHub, and says nothing about any one file.
_UNIVERSAL_PATTERNS = ("*", "*.*", "**", "**/*")
_LANGUAGE_ALIASES = {
    "c++": "cpp",
    "c#": "csharp",
    "f#": "fsharp",
    "shell": "bash",
    "makefile": "make",
    "cuda": "cpp",
    "objective-c++": "objective-c",
    "emacs-lisp": "elisp",
    "vim-script": "vim",
    "protocol-buffer": "proto",
    "json-with-comments": "json",
    "jupyter-notebook": "notebook",
    "html+erb": "erb",
    "html+razor": "razor",
}
# Linguist has more names for these than the registry has: TSQL, PLpgSQL, JSON5, HTML+PHP and others.
_LANGUAGES_WITH_DIALECTS = ("sql", "json", "php", "html", "xml", "yaml")


class AttributeFile:
    """The lines of one attributes file that have a relevant attribute."""

    def __init__(self, text: str, directory: str, ignores_case: bool = False) -> None:
        patterns = []
        self._attributes: list[Attributes] = []  # by pattern index
        for line in map(str.strip, text.split("\n")):
            fields = line[1:].split('"', 1) if line.startswith('"') else line.split(None, 1)
            if len(fields) < 2 or fields[0].startswith(("!", "[attr]")) or fields[0].endswith("/"):
                continue
            attributes = dict(map(_parse_attribute, fields[1].split()))
            if fields[0] in _UNIVERSAL_PATTERNS:
                attributes.pop(_LANGUAGE, None)
            if not attributes.keys().isdisjoint((ENCODING, _LANGUAGE, _VENDORED, _GENERATED)):
                patterns.append(os.fsencode(fields[0]))
                self._attributes.append(attributes)
        self.globs = Globs(patterns, directory, ignores_case)

    def update_attributes(self, attributes: Attributes, path: str) -> None:
        for index in reversed(self.globs.find_matching_lines(path)):
            attributes |= self._attributes[index]


def get_attributes(files: tuple[AttributeFile, ...], path: str) -> Attributes:
    """`files` are in order of ascending precedence: from the repository's root to `path`, then info/attributes."""
    attributes: Attributes = {}
    for file in files:
        file.update_attributes(attributes, path)
    return attributes


def read_attributes(path: str, base: str) -> Attributes:
    """Reads the files above `path`, up to its repository's root, or else up to `base`."""
    directory = get_parent_directory(path)
    files: tuple[AttributeFile, ...] = ()
    while directory.startswith(base):
        if text := read_attributes_text(directory):
            files = AttributeFile(text, directory), *files
        if os.path.lexists(directory + ".git"):
            files = *files, AttributeFile(read_info_attributes_text(directory), directory)
            break
        directory = get_parent_directory(directory)
    return get_attributes(files, path)


def override_skip_reason(attributes: Attributes, reason: str | None) -> str | None:
    """`reason` is the default for the file's directory."""
    if (reason, attributes.get(_VENDORED)) == (defaults.VENDORED, "false"):
        return None
    if (reason, get_generated_flag(attributes)) == (defaults.BUILD_OUTPUT, False):
        reason = None
    return reason or (None if attributes.get(_VENDORED) in (None, "false") else defaults.VENDORED)


def get_generated_flag(attributes: Attributes) -> bool | None:
    """Returns None if `linguist-generated` is unspecified."""
    value = attributes.get(_GENERATED)
    return None if value is None else value != "false"


def override_classification(attributes: Attributes, classification: Classification) -> Classification:
    name = (attributes.get(_LANGUAGE) or "").lower()
    if name in ("", "true", "false") or classification[1] == defaults.BINARY:
        return classification
    language = name if name in LANGUAGES else _LANGUAGE_ALIASES.get(name) or detect.LANGUAGE_BY_EXTENSION.get(name)
    language = language or next((other for other in _LANGUAGES_WITH_DIALECTS if other in name), None)
    return (language, None) if language and language != PLAIN_TEXT else (None, defaults.UNKNOWN_LANGUAGE)


def _parse_attribute(text: str) -> tuple[str, str | None]:
    if text.startswith(("-", "!")):
        return text[1:], "false" if text[0] == "-" else None
    name, _, value = text.partition("=")
    return name, value or "true"
