"""Generates insertions, deletions and replacements of one delimiter, from the native edit search."""

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.features import Feature
from bracescan._native.repair.search import EditSearch
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import NO_OFFSET, EditCandidate
from bracescan.syntax.delimiters import get_delimiter_rules

_MAX_TAG_SIZE = 4000
_SCRIPTLET = compile_lazily(rb"<%[-_]? ?(.*?) ?[-_]?%>")
_TRIMMING_TAG = compile_lazily(rb"\{%[^%]{0,400}-%\}")
_WORD_LINE = compile_lazily(rb"\s*(\w+)\r?\n")


def create_candidate(search: EditSearch, index: int, token_list: TokenList) -> EditCandidate:
    """Converts result `index` of the last run of `search` over `token_list`."""
    score, edit_type, start, end, replacement, partner = search.get_candidate(index)
    removed = token_list.text[start:end]
    # The kind is that of the partner, or else of the deleted delimiter.
    offset = end - len(removed.lstrip()) if partner == NO_OFFSET else partner
    rules = get_delimiter_rules(token_list[token_list.find_token_index(offset)])
    if removed in (b")", b"]", b"}") and len(replacement) > 1 and replacement.startswith(removed):  # `}` to `}}`
        edit_type, start, replacement = Feature.ADDS_CLOSER, end, replacement[1:]
    if b"<%" in replacement:
        replacement = _adapt_scriptlets(token_list.text, start, partner, replacement)
    elif replacement.rstrip().endswith(b" %}") and _TRIMMING_TAG.match(token_list.text, partner):
        replacement = replacement.replace(b" %}", b" -%}")
    elif start == end and (misspelling := _find_misspelled_closer(token_list.text, start, replacement)):
        edit_type, (start, end), replacement = Feature.SWAPS_CLOSER, misspelling, replacement.strip()
    rule = {
        Feature.ADDS_CLOSER: rules.missing_closer,
        Feature.ADDS_OPENER: rules.missing_opener,
        Feature.DROPS_CLOSER: rules.extra_closer,
        Feature.DROPS_OPENER: "extra-opener",
    }.get(edit_type, rules.wrong_closer)
    return EditCandidate(rule, start, end, replacement, partner, score=score)


def _find_misspelled_closer(text: bytes, offset: int, closer_line: bytes) -> tuple[int, int] | None:
    """Returns the span of the word on the line at `offset`, if that is the closer with its letters transposed."""
    closer, word = _WORD_LINE.fullmatch(closer_line), _WORD_LINE.match(text, offset)
    return word.span(1) if closer and word and word[1] != closer[1] and sorted(word[1]) == sorted(closer[1]) else None


def _adapt_scriptlets(text: bytes, offset: int, opener_offset: int, closers: bytes) -> bytes:
    """Inside a tag, `closers` lose their own tags. Elsewhere they trim white space if the opener's tag does."""
    if _find_tag_start(text, offset) >= 0:
        return _SCRIPTLET.sub(rb"\1", closers)
    if text.startswith(b"<%_", _find_tag_start(text, opener_offset)):
        return _SCRIPTLET.sub(rb"<%_ \1 _%>", closers)
    return closers


def _find_tag_start(text: bytes, offset: int) -> int:
    """Returns the offset of the `<%` that is open at `offset`, or -1."""
    start = text.rfind(b"<%", max(0, offset - _MAX_TAG_SIZE), offset)
    return -1 if start < 0 or text.find(b"%>", start, offset) >= 0 else start
