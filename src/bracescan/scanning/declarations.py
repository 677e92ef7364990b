"""Applies the git attributes that matter only to a file that is not clean."""

from bracescan._native.lexer.scanner import TokenList
from bracescan.discovery.attributes import ENCODING, override_classification, read_attributes
from bracescan.discovery.batch import ScanRoot
from bracescan.discovery.defaults import UNKNOWN_LANGUAGE
from bracescan.encoding import declare_encoding, get_wide_codec, is_utf8
from bracescan.languages.compile import get_table
from bracescan.languages.detect import detect_language_by_name, detect_other_engines
from bracescan.syntax.source import Source


def apply_attributes(
    scan_root: ScanRoot, label: str, language: str, data: bytes, pairs: tuple[str, ...]
) -> tuple[str, bytes]:
    """Returns the language to check the file in, and `data` with its `working-tree-encoding`.

    `linguist-language` is often set only to change GitHub's statistics or highlighting, so the language that the name
    or the template tags indicate wins if it has fewer errors.
    """
    path = scan_root.get_absolute_path(label)
    name_language = detect_language_by_name(path.rpartition("/")[2])
    candidates = [name_language] if name_language else detect_other_engines(language, data)
    alternatives = [candidate for candidate in candidates if candidate != language]
    if not alternatives and is_utf8(data) and b"\0" not in data:
        return language, data
    attributes = read_attributes(path, scan_root.base)
    data = declare_encoding(data, attributes.get(ENCODING))
    if alternatives and override_classification(attributes, (None, UNKNOWN_LANGUAGE))[0] == language:
        text = Source(data).text
        language = min(language, *alternatives, key=lambda candidate: _count_errors(text, candidate, pairs))
    return language, data


def is_declared_wide_text(scan_root: ScanRoot, label: str) -> bool:
    """Returns whether the file's `working-tree-encoding` is UTF-16 or UTF-32, with an explicit byte order."""
    attributes = read_attributes(scan_root.get_absolute_path(label), scan_root.base)
    return get_wide_codec(attributes.get(ENCODING) or "") is not None


def _count_errors(text: bytes, language: str, pairs: tuple[str, ...]) -> int:
    token_list = TokenList(text, get_table(language, pairs))
    return token_list.unmatched_count + token_list.error_count
