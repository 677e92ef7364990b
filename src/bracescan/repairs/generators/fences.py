"""Generates the edit for a Markdown code fence that is unterminated."""

import re

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate
from bracescan.syntax.tokens import LexError

FENCE_RULE = "unterminated-fence"

_MAX_PRECEDING_TOKEN_COUNT = 200
_MAX_BODY_SIZE = 1 << 16
_OPENER = compile_lazily(rb"(`{3,}|~{3,})[ \t]*([^\r\n]*)")
_PARAGRAPH_BREAK = compile_lazily(rb"\r?\n(?:[ \t>]*\r?\n)+[ \t>]*")
_PROSE = compile_lazily(
    rb"""
    \#{2,6}\ \S                                # a heading; one `#` more often starts a comment
    | </[A-Z] | ::: | !!!\  | ===\ " | \[//\]  # an element, an admonition, a tab or a comment
    | [`~]{3}                                  # another fence
    | [A-Z][\w ]+:\r?$
    | (?:[-*>]\ |\d+\.\ )? [*_\[]*             # a sentence, possibly in a list
      (?: [\xc3-\xef] | `[^`\n]+` | [A-Z][a-z']*[*_,]*\ (?:[^\s=]+\ ){2}[^\n]*+(?<![;{(])(?<![;{(]\r) )
    """,
    re.MULTILINE | re.VERBOSE,
)
_CLOSER = compile_lazily(rb"^[ \t>]*(`+|~+)[ \t]*\r?$", re.MULTILINE)


def locate_unterminated_fence(token_list: TokenList, error: LexError) -> EditCandidate:
    text, opener = token_list.text, _OPENER.match(token_list.text, error.start)
    assert opener
    end, message = error.end, error.message
    if end < len(text) and (nested := _create_longer_fence(text, opener, error)):
        return nested
    # After a missing closer, each later fence without an info string has the opposite role.
    index = token_list.find_token_index(error.start)
    for token in (token_list[other] for other in range(index - 1, max(-1, index - _MAX_PRECEDING_TOKEN_COUNT), -1)):
        previous = _OPENER.match(text, token.start) if token.type == TokenType.STRING_SPAN else None
        if previous is None:
            continue
        if opener[2] or _starts_paragraph(text, opener.start()):
            break
        closer_start = text.rfind(b"\n", 0, token.end) + 1
        if not _starts_paragraph(text, closer_start):
            break
        opener, end = previous, closer_start
    if not opener[2] and not text[opener.end() : end].strip():
        line_start, line_end = text.rfind(b"\n", 0, opener.start()) + 1, text.find(b"\n", opener.end()) + 1
        return EditCandidate(FENCE_RULE, line_start, line_end or len(text), b"", message=message)
    return _create_closer(text, opener, end, message)


def _starts_paragraph(text: bytes, offset: int) -> bool:
    """Returns whether the line before that of `offset` is blank or introduces a sample."""
    line_start = text.rfind(b"\n", 0, offset) + 1
    previous_line = text[text.rfind(b"\n", 0, max(0, line_start - 1)) + 1 : line_start].strip(b" \t\r\n>")
    return not previous_line or previous_line.endswith(b":")


def _create_longer_fence(text: bytes, opener: re.Match[bytes], error: LexError) -> EditCandidate | None:
    """A sample of Markdown that contains a fence needs a longer one around it."""
    if not opener[2].startswith((b"md", b"markdown")):
        return None
    depth = 1
    for line in re.compile(rb"^[ \t>]*(%b)([^\r\n]*)" % opener[1], re.MULTILINE).finditer(
        text, error.end, error.end + _MAX_BODY_SIZE
    ):
        depth += 1 if line[2].strip() else -1
        if depth == 0:
            marker = opener[1][:1]
            longer = marker + text[opener.start() : line.end(1)] + marker
            message = "this code fence needs to be longer than the one inside it"
            return EditCandidate(FENCE_RULE, opener.start(), line.end(1), longer, message=message)
    return None


def _create_closer(text: bytes, opener: re.Match[bytes], end: int, message: str) -> EditCandidate:
    """Completes a short or misplaced closer, or else inserts one before the first paragraph of prose."""
    fence, start = opener[1], opener.end()
    end = min(end, start + _MAX_BODY_SIZE)
    indent = re.sub(rb"[^\t>]", b" ", text[text.rfind(b"\n", 0, opener.start()) + 1 : opener.start()])
    breaks = (match for match in _PARAGRAPH_BREAK.finditer(text, start, end) if _PROSE.match(text, match.end()))
    prose = next(breaks, None)
    code_end = start + len(text[start : prose.start() if prose else end].rstrip())
    if (short := _CLOSER.search(text, start, code_end)) and short[1] != fence:
        return EditCandidate(FENCE_RULE, short.start(1), short.end(1), fence, opener.start(), message)
    if text.endswith(fence, start, code_end):
        offset = code_end - len(fence)
        return EditCandidate(FENCE_RULE, offset, offset, b"\n" + indent, opener.start(), message)
    return EditCandidate(FENCE_RULE, code_end, code_end, b"\n" + indent + fence, opener.start(), message)
