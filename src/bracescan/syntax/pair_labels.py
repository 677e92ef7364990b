"""Labels a pair with the keyword, name or tag that it belongs to: `if`, `render`, `<div>`."""

import re

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.patterns import compile_lazily
from bracescan.syntax.delimiters import is_tag

_MAX_STATEMENT_SIZE = 300
_MAX_LABEL_SIZE = 60
_CONTROL_KEYWORDS = frozenset(
    b"if else elif elsif elseif unless for foreach while until do loop switch match when select case try catch finally "
    b"with synchronized unsafe".split()
)
_DECLARATION_KEYWORDS = frozenset(
    b"class struct enum union interface trait impl namespace module mod object message service".split()
)
_NAME_PATTERN = rb"[A-Za-z_$@\x80-\xff][\w$\x80-\xff]*(?:-[A-Za-z]\w*)*[!?]?"
_NAME = compile_lazily(_NAME_PATTERN)
_TRAILING_NAME = compile_lazily(rb"(?<![\w$@\x80-\xff-])(%s)[\"']?\s*(?:[:=]\s*)?\Z" % _NAME_PATTERN)
_CALLED_NAME = compile_lazily(rb"(?<![\w$@\x80-\xff])(%s)\s*(?:<[^()]*>)?\(" % _NAME_PATTERN)


def get_pair_label(token_list: TokenList, index: int) -> str | None:
    """Returns the label of the opener token at `index`, or None if it has none."""
    opener, text = token_list[index], token_list.text
    start = opener.start
    label: bytes | None = None
    if is_tag(opener):
        label = b"<%s>" % text[start : opener.end].strip(b"<>")
    elif opener.end - start > 1:
        label = text[start : opener.end].strip()
    elif opener.kind == ord("{"):
        label = _get_block_label(_get_statement_prefix(token_list, index))
    elif name := _TRAILING_NAME.search(text[max(0, start - _MAX_LABEL_SIZE) : start].rpartition(b"\n")[2]):
        is_attached = text[start - 1] > ord(" ") or name[0].strip() != name[1]
        label = name[1] if is_attached or name[1] in _CONTROL_KEYWORDS else None
    return label.decode("utf-8", "replace") if label and len(label) <= _MAX_LABEL_SIZE else None


def _get_statement_prefix(token_list: TokenList, index: int) -> bytes:
    """Returns the line before the opener at `index` or, after parentheses, the line before their `(`."""
    text, opener_start = token_list.text, token_list[index].start
    lower_bound = max(0, opener_start - _MAX_STATEMENT_SIZE)
    end = lower_bound + len(text[lower_bound:opener_start].rstrip())
    for previous_index in range(index - 1, max(-1, index - 3), -1):
        token = token_list[previous_index]
        closes_parentheses = token.type == TokenType.CLOSER and token.kind == ord("(") and token.partner >= 0
        if closes_parentheses and b"\n" not in text[token.start : end][:_MAX_STATEMENT_SIZE]:
            end = token_list[token.partner].start + 1
            lower_bound = max(0, end - 1 - _MAX_STATEMENT_SIZE)
            break
    return text[max(lower_bound, text.rfind(b"\n", lower_bound, end) + 1) : end]


def _get_block_label(statement: bytes) -> bytes | None:
    statement = re.split(rb"[{}]", statement)[-1]
    words = _NAME.findall(statement.partition(b"(")[0])
    for word, next_word in zip(words, [*words[1:], b""], strict=False):
        if word in _CONTROL_KEYWORDS:
            return b"else if" if (word, next_word) == (b"else", b"if") else bytes(word)
        if word in _DECLARATION_KEYWORDS:
            return b" ".join([word, next_word]).strip()
    called_names = [name for name in _CALLED_NAME.findall(statement) if name not in (b"func", b"function")]
    if called_names:
        return bytes(called_names[0])
    name = _TRAILING_NAME.search(statement)
    return name[1] if name else None
