"""The closer text and the rule names of each kind of delimiter."""

from itertools import chain, islice
from typing import NamedTuple

from bracescan._native.lexer.delimiters import Block, Category, get_block, get_category
from bracescan._native.lexer.scanner import TokenList, TokenRecord
from bracescan._native.lexer.tokens import TokenType
from bracescan.languages.common.literals import CLOSER_BY_OPENER
from bracescan.patterns import compile_lazily

DIRECTIVE_RULE = "unbalanced-directive"

_MAX_EXAMPLE_DISTANCE = 2000  # in tokens
_LAST_WORD = compile_lazily(r"(?:\w[\w./-]*)?\Z")
_WORD = compile_lazily(r"\w+")


class DelimiterRules(NamedTuple):
    missing_closer: str
    extra_closer: str
    wrong_closer: str
    missing_opener: str


_DIRECTIVE_RULES = DelimiterRules(*[DIRECTIVE_RULE] * 4)
_RULES_BY_CATEGORY = {
    Category.BRACKET: DelimiterRules("missing-closer", "extra-closer", "wrong-closer", "missing-opener"),
    Category.TAG: DelimiterRules("missing-end-tag", "extra-end-tag", "wrong-end-tag", "extra-end-tag"),
    Category.KEYWORD_BLOCK: DelimiterRules(
        "missing-end-keyword", "extra-end-keyword", "wrong-end-keyword", "extra-end-keyword"
    ),
    Category.TEMPLATE_BLOCK: _DIRECTIVE_RULES,
    Category.CONDITIONAL: _DIRECTIVE_RULES,
}


def get_delimiter_rules(token: TokenRecord) -> DelimiterRules:
    return _RULES_BY_CATEGORY[get_category(token.kind)]


def is_tag(token: TokenRecord) -> bool:
    return get_category(token.kind) == Category.TAG


def is_block(token: TokenRecord) -> bool:
    return get_block(token.kind) is not None


def get_token_text(token_list: TokenList, token: TokenRecord) -> str:
    return token_list.text[token.start : token.end].decode("utf-8", "replace").strip()


def get_closer_text(token_list: TokenList, opener: TokenRecord, pairs: tuple[str, ...]) -> str:
    opener_text = get_token_text(token_list, opener)
    if is_tag(opener):
        return f"</{opener_text.strip('<>')}>"
    if block := get_block(opener.kind):
        return _find_example_closer(token_list, opener) or _format_closer(block, opener_text)
    return {pair[0]: pair[1] for pair in pairs}.get(opener_text) or CLOSER_BY_OPENER.get(chr(opener.kind), "")


def _split_opener(opener_text: str) -> tuple[str, str]:
    """Returns the text before the last word, and that word."""
    prefix = _LAST_WORD.sub("", opener_text, count=1)
    return prefix, opener_text[len(prefix) :]


def _format_closer(block: Block, opener_text: str) -> str:
    prefix, name = _split_opener(opener_text)
    closer = block.closer.upper() if name.isupper() and "<" not in block.closer else block.closer
    return closer.replace("<prefix>", prefix).replace("<name>", name)


def _find_example_closer(token_list: TokenList, opener: TokenRecord) -> str | None:
    """Returns the one-word closer of a nearby opener with the same text, so that a repair follows the file's style."""
    opener_text, index = get_token_text(token_list, opener), token_list.find_token_index(opener.start)
    before, after = range(index - 1, -1, -1), range(index + 1, len(token_list))
    for other_index in chain(islice(before, _MAX_EXAMPLE_DISTANCE), islice(after, _MAX_EXAMPLE_DISTANCE)):
        other = token_list[other_index]
        is_same_kind = other.kind == opener.kind and other.type == TokenType.OPENER and other.partner >= 0
        if is_same_kind and get_token_text(token_list, other) == opener_text:
            closer = get_token_text(token_list, token_list[other.partner])
            if len(_WORD.findall(closer)) == 1 and closer.startswith(_split_opener(opener_text)[0]):
                return closer
    return None
