"""Julia."""

from bracescan.languages.common.blocks import END_BLOCK, KeywordSyntax
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import create_block_comment_rule, create_line_comment_rule
from bracescan.languages.common.literals import create_string_mode, create_string_rule
from bracescan.languages.grammar import STATEMENT_LEVEL, STRING, Language, Rule, close_pair, enter, open_pair, skip

_KEYWORDS = KeywordSyntax(r"\w.@", before=r"(?<!(?<![\w)\]]):)", after=r"(?!\w|!(?!=))")
_OPERAND_POSITION = r"(?<=(?:[(\[{,;=?]|->|=>|&&|\|\||\h[-+*/:]|@[\w.]+)\g)"
# In a matrix, an `if` block may follow another element. A generator's `if` has no indented body, but its
# condition may continue on the next line.
_IF_WITH_BODY = r"if(?=(?<=(?=(\h*))^\h*if)[^\n]*\n\1\h(?<![(\[,&|]\g)(?!(?:\s+|#[^\n]*)*\.?[&|]))"


def _create_block_rules() -> list[Rule]:
    """In brackets, `for` and `if` may be clauses of a generator, and `begin` and `end` may be indexes."""
    create_pattern = _KEYWORDS.create_pattern
    return [
        *_KEYWORDS.create_rules(
            END_BLOCK,
            r"function macro module baremodule struct let quote try do while typegroup(?=\h*$) abstract(?=\h+type\b) "
            r"primitive(?=\h+type\b) begin(?!\h*(?:[-+*:,\])]|\xc3\xb7))",
            "else(?:if)? catch finally",
        ),
        *(open_pair(create_pattern(word), END_BLOCK, within=STATEMENT_LEVEL) for word in ("for", "if")),
        *(open_pair(create_pattern(word, _OPERAND_POSITION), END_BLOCK) for word in ("for", "if")),
        open_pair(create_pattern(_IF_WITH_BODY, r"(?<=^\h*)"), END_BLOCK),
        close_pair(create_pattern("end"), END_BLOCK, within=STATEMENT_LEVEL),
        close_pair(create_pattern(r"end(?=\h*$)", r"(?<=^\h*)(?<![,\[]\g)"), END_BLOCK),
    ]


def define_julia() -> Language:
    interpolation_mode = create_interpolation_mode("(")
    interpolation = enter(r"\$\(", interpolation_mode, opens="(")
    quotes = ('"""', '"', "```", "`")
    root = create_code_mode(
        create_block_comment_rule("#=", "=#", nested=True),
        create_line_comment_rule("#"),
        skip(r"(?<![\w)\]}'.])'(?:[^'\\\n][\x80-\xbf]{0,3}|\\[^\n][^'\s]{0,10})'", STRING),
        *(enter(rf"(?<=\w){quote}", create_string_mode(quote, multiline=True)) for quote in quotes),
        *(create_string_rule(quote, interpolation, multiline=True) for quote in quotes),
        *_create_block_rules(),
    )
    return Language("julia", copy_rules(root, interpolation_mode))
