"""Generates terminators for strings, comments and heredocs."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.lexical_heuristics import find_runaway_comments, find_runaway_strings
from bracescan.languages.common.literals import MIRRORED_OPENER
from bracescan.languages.grammar import LexErrorType
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import NO_OFFSET, EditCandidate
from bracescan.repairs.positions import LINE, QUOTE, get_line_window
from bracescan.syntax.tokens import LexError

STRING_RULE, COMMENT_RULE = "unterminated-string", "unterminated-comment"
STRING_MESSAGE, COMMENT_MESSAGE = "unterminated string", "unterminated comment"
ESCAPE_MESSAGE = "unescaped quote inside a string"
MISTYPED_QUOTE_MESSAGE = "the closing quote differs from the opening quote"

_MAX_LINE_COUNT = 80
_UNESCAPED_QUOTE = compile_lazily(rb"""\\.|(["'`]|\xe2\x80[\x98\x99\x9c\x9d])""")
_TYPOGRAPHIC_OPENER = compile_lazily(rb'(\xe2\x80[\x9c\x9d])[^"\xe2]*\Z')
_STRING_FOLLOWER = compile_lazily(rb"[\s,;:)\]}+%]|\.[^./]|\Z")
_STRING_PIECE = compile_lazily(rb"\w+|[\x80-\xff]+|[ \t]+|\\?.", re.DOTALL)
_MIRROR_TABLE = bytes.maketrans(b"([{<", b")]}>")


def generate_quote_edits(
    text: bytes, offset: int, message: str = STRING_MESSAGE, closer: bytes | None = None
) -> Iterator[EditCandidate]:
    """Yields insertions, deletions and replacements of `closer`, or of each kind of quote, in the line at `offset`."""
    start, end = get_line_window(text, offset)
    yield from _generate_quote_replacements(text, offset, end)
    if text.startswith(b'"', offset) and (opener := _TYPOGRAPHIC_OPENER.search(text, start, offset)):
        yield EditCandidate(STRING_RULE, *opener.span(1), b'"', offset, MISTYPED_QUOTE_MESSAGE)
    quotes = list(QUOTE.finditer(text, start, end))
    for quote in dict.fromkeys([closer] if closer else [match[0] for match in quotes]):
        quote_offsets = [match.start() for match in quotes if match[0] == quote] or [offset]
        for piece in _STRING_PIECE.finditer(text, start, end):
            partner = max((other for other in quote_offsets if other < piece.end()), default=NO_OFFSET)
            yield EditCandidate(STRING_RULE, piece.end(), piece.end(), quote, partner, message)
            if piece[0].startswith(b"f") and text.find(b"{", piece.start(), end) >= 0:  # a format string's prefix
                yield EditCandidate(STRING_RULE, piece.start() + 1, piece.start() + 1, quote, message=message)
        for position in quote_offsets if text.startswith(quote, quote_offsets[0]) else ():
            yield EditCandidate(STRING_RULE, position, position + len(quote), b"", message=f"stray `{quote.decode()}`")


def generate_quote_escapes(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    """Yields the edit that escapes the inner quotes of a string whose first one, at `error.end`, precedes a word."""
    start, quote = error.end - 1, text[error.end - 1 : error.end]
    matches = _UNESCAPED_QUOTE.finditer(text, start, get_line_window(text, start)[1])
    offsets = [match.start() for match in matches if match[1] == quote]
    is_apostrophe = quote == b"'" and text[start - 1 : start].isalpha()
    for count in range(1, len(offsets)):
        if (is_apostrophe or count % 2 == 0) and _STRING_FOLLOWER.match(text, offsets[count] + 1):
            pieces = (text[left:right] for left, right in pairwise([*offsets[:count], offsets[count - 1]]))
            escaped = b"".join(b"\\" + piece for piece in pieces)
            yield EditCandidate(STRING_RULE, start, offsets[count - 1], escaped, error.start, ESCAPE_MESSAGE)
            return


def generate_scalar_quoting(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    """Yields the edit that puts the rest of the line, from `error.start` to any comment, in YAML's single quotes."""
    end = error.end + len(text[error.end : get_line_window(text, error.start)[1]].partition(b" #")[0].rstrip())
    quoted = b"'%s'" % text[error.start : end].replace(b"'", b"''")
    yield EditCandidate(STRING_RULE, error.start, end, quoted, message=error.message)


def _generate_quote_replacements(text: bytes, start: int, line_end: int) -> Iterator[EditCandidate]:
    """Yields the opening quote at `start` in place of the next quote, if that is of another kind, as in `'abc"`."""
    opener = QUOTE.match(text, start)
    quote = next((match for match in _UNESCAPED_QUOTE.finditer(text, start + 1, line_end) if match[1]), None)
    if not opener or not quote or quote[1] == opener[0] or quote.start() == opener.end():
        return
    if text.count(quote[1], start, line_end) % 2 and _STRING_FOLLOWER.match(text, quote.end()):
        yield EditCandidate(STRING_RULE, *quote.span(), opener[0], start, MISTYPED_QUOTE_MESSAGE)


def generate_terminators(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    """Yields the edits that end the unterminated literal or comment of `error`."""
    prefix = text[max(0, error.start - 16) : error.start]
    hash_count = len(prefix) - len(prefix.rstrip(b"#"))  # of a raw string
    closer = _get_closer(error.type, text[error.start - hash_count : error.content_start])
    if not closer.isascii():
        return
    is_quote = len(closer) == 1 and error.type.rule == STRING_RULE and not closer.isalnum()
    if is_quote or closer in (b'"""', b"'''"):
        yield from generate_quote_edits(text, error.start, error.message, closer)
    if closer and (not is_quote or closer == b"`"):
        yield from _generate_line_terminators(text, error.start, error.end, closer, error.type.rule, error.message)


def generate_runaway_terminators(token_list: TokenList, max_offset: int) -> Iterator[EditCandidate]:
    """Yields terminators for literals and comments that end, but probably at the next one's terminator."""
    text = token_list.text
    for start in find_runaway_strings(token_list, max_offset):
        yield from generate_quote_edits(text, start)
        if quote := re.match(rb"\w{0,2}(\"\"\"|'''|`)", text[start : start + 5]):
            end = token_list[token_list.find_token_index(start)].end
            yield from _generate_line_terminators(text, start, end, quote[1], STRING_RULE, STRING_MESSAGE)
    for start, end in find_runaway_comments(token_list, 2):
        yield from _generate_line_terminators(text, start, end, text[end - 2 : end], COMMENT_RULE, COMMENT_MESSAGE)


def _generate_line_terminators(
    text: bytes, start: int, end: int, closer: bytes, rule: str, message: str
) -> Iterator[EditCandidate]:
    """Yields `closer` at the end of each line, on a line of its own, and in place of a misspelling."""
    is_word = closer[-1:].isalnum() or closer.endswith(b"_")
    padding = b" " if rule == COMMENT_RULE else b""
    for line in islice(LINE.finditer(text, get_line_window(text, start)[0], end), _MAX_LINE_COUNT):
        line_indent, content, newline = line.groups()
        content_start, content_end = line.span(2)
        if not content:
            continue
        for offset in () if is_word else {content_end, content_start + len(content.rstrip(b";,)"))}:
            yield EditCandidate(rule, offset, offset, padding + closer, start, message)
        for indent in dict.fromkeys([b"" if is_word else line_indent, line_indent]):
            yield EditCandidate(rule, content_end, content_end, (newline or b"\n") + indent + closer, start, message)
        if line.start() > start and (word := content.rstrip(b";,")) and _is_misspelling(word, closer):
            yield EditCandidate(rule, content_start, content_start + len(word), closer, start, message)
            yield EditCandidate(rule, line.start(), content_start + len(word), closer, start, message)


def _is_misspelling(word: bytes, closer: bytes) -> bool:
    return abs(len(word) - len(closer)) <= 3 and len(set(word.lower()) - set(closer.lower())) <= 1 < len(word)


def _get_closer(error_type: LexErrorType, opener: bytes) -> bytes:
    if error_type.closer and MIRRORED_OPENER not in error_type.closer:
        return error_type.closer.encode()
    if opener.startswith(b"<<") and (words := re.findall(rb"\w+", opener)):
        return bytes(words[-1])
    pieces = re.findall(rb"\w+|.", re.sub(rb"^[A-Za-z%]+", b"", opener.strip()), re.DOTALL)
    return b"".join(reversed(pieces)).translate(_MIRROR_TABLE)
