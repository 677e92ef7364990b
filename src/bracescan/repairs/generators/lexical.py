"""Generates the edits that change how the text is lexed: quotes, terminators and the delimiters of interpolations."""

from collections.abc import Iterator
from itertools import islice

from bracescan._native.lexer.scanner import TokenList
from bracescan.languages.common.literals import TEXT_AFTER_SCALAR, WORD_AFTER_STRING
from bracescan.repairs.candidate import EditCandidate
from bracescan.repairs.generators import interpolations, literals, tags
from bracescan.repairs.positions import LINE, QUOTE
from bracescan.syntax.tokens import LexError, get_lexical_errors, get_unmatched_tokens

_MAX_ERROR_COUNT = 3
_MAX_TAG_LINE_COUNT = 20


def generate_lexical_candidates(token_list: TokenList, first_mismatch_offset: int) -> Iterator[EditCandidate]:
    """Yields the likeliest candidates first; some are yielded twice."""
    text, errors = token_list.text, get_lexical_errors(token_list)
    # One quote can cause any number of WORD_AFTER_STRING errors, so only the first is used.
    word_error = next((error for error in errors if error.type is WORD_AFTER_STRING), None)
    causes = [error for error in errors if error.type is not WORD_AFTER_STRING or error is word_error]
    for error in sorted(causes, key=lambda error: (error.end, -error.start))[:_MAX_ERROR_COUNT]:
        yield from _generate_for_error(text, error)
    yield from tags.generate_tag_corrections(token_list)
    yield from literals.generate_runaway_terminators(token_list, len(text) if errors else first_mismatch_offset)
    detection_offset = min([first_mismatch_offset, *(error.end for error in errors)])
    error_start = min([detection_offset, *(error.start for error in errors if error.end == detection_offset)])
    yield from interpolations.generate_interpolation_closers(token_list, error_start + 1, detection_offset + 1)
    for token in get_unmatched_tokens(token_list, _MAX_ERROR_COUNT):
        if token.end - token.start > 1 and (closer := interpolations.get_bracket_closer(token)):
            yield from interpolations.generate_line_closers(text, token.start, token.end, closer)
    if interpolations.is_stray_closer_in_text(token_list, first_mismatch_offset):
        yield from interpolations.generate_stray_closer_edits(text, first_mismatch_offset)
        yield from interpolations.generate_attribute_brace_edits(text, first_mismatch_offset)


def _generate_for_error(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    rule, closer = error.type.rule, error.type.closer
    if error.type is WORD_AFTER_STRING:
        yield from literals.generate_quote_escapes(text, error)
        yield from literals.generate_quote_edits(text, error.start, closer=text[error.end - 1 : error.end])
    elif error.type is TEXT_AFTER_SCALAR:
        yield from literals.generate_scalar_quoting(text, error)
    elif rule.startswith("unterminated"):
        yield from literals.generate_terminators(text, error)
    elif rule == "missing-closer" and closer:
        yield from interpolations.generate_line_closers(text, error.start, error.content_start, closer.encode())
    elif rule == "broken-tag":
        yield from _generate_tag_ends(text, error)
    elif rule == "extra-closer":
        yield from interpolations.generate_stray_closer_edits(text, error.start)


def _generate_tag_ends(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    end = error.start + len(text[error.start : error.end].rstrip())
    for closer in (b">", b"/>"):
        yield EditCandidate(error.type.rule, end, end, closer, error.start, error.message)
    for line in islice(LINE.finditer(text, error.start, error.end), _MAX_TAG_LINE_COUNT):
        if QUOTE.search(line[2]):
            yield from literals.generate_quote_edits(text, line.start(2))
        yield from interpolations.generate_attribute_brace_edits(text, line.start(2))
