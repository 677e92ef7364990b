"""Patterns and bounds for enumerating the edit positions in a line."""

from bracescan.patterns import compile_lazily

WORD_OR_PUNCTUATION = compile_lazily(rb"\w+|[^\s\w\x80-\xff]")
QUOTE = compile_lazily(rb"\"\"\"|'''|[\"'`]")
LINE = compile_lazily(rb"([ \t]*)([^\r\n]*)(\r?\n|\Z)")

_MAX_LINE_RADIUS = 400


def get_line_window(text: bytes, offset: int) -> tuple[int, int]:
    """Returns the span of the line at `offset`, without its line ending and within _MAX_LINE_RADIUS bytes."""
    lower_bound, upper_bound = max(0, offset - _MAX_LINE_RADIUS), min(len(text), offset + _MAX_LINE_RADIUS)
    end = text.find(b"\n", offset, upper_bound)
    end = upper_bound if end < 0 else end
    return text.rfind(b"\n", lower_bound, offset) + 1 or lower_bound, end - text.endswith(b"\r", 0, end)


def get_indent(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip(b" \t"))]
