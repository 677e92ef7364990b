"""Erlang and Elixir."""

from bracescan.languages.common.blocks import END_BLOCK, KeywordSyntax, create_parentheses_pattern
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import SHEBANG, create_line_comment_rule
from bracescan.languages.common.delimited import ESCAPE
from bracescan.languages.common.literals import (
    create_missing_quote_rule,
    create_raw_string_rule,
    create_string_rule,
    create_word_after_string_rule,
)
from bracescan.languages.grammar import (
    STRING,
    Language,
    Mode,
    Rule,
    abandon,
    create_dialect,
    create_fallback,
    create_unterminated_error,
    enter,
    leave,
    open_pair,
    skip,
)

# A sigil's brackets do not nest.
_SIGIL_END = r"""(?=[)\]}>/|'"`#])\M"""

_ERLANG_KEYWORDS = KeywordSyntax(r"\w@?#", before=r"(?<!^\h*-)", after=r"(?![\w@])")
_ELIXIR_KEYWORDS = KeywordSyntax(r"\w@:", before=r"(?<!(?<!\.)\.)", after=r"(?![\w?!]|:(?!:))")
_ELIXIR_WORDS_AFTER_STRING = "do|end|else|rescue|catch|after|when|in|not|and|or"
# A reference, as in `fun name/1`, and a type, as in `fun((A) -> B)`, have no `end`.
_ERLANG_FUN = (
    r"fun(?!\s+(?:[\w@?]+|'[^'\n]*'|\?\w+\([^()]*\))\s*[:/]"
    rf"|\s*(?!{create_parentheses_pattern(4)}\s*->)\(\s*(?:\(|\.\.\.|\)(?!\s*(?:-|when\b|%))))"
)
# Before OTP 27, `maybe` is an atom.
_ERLANG_MAYBE = r"""maybe(?=(?:\s+|%[^\n]*)+(?!(?:end|when|of|after|catch|andalso|orelse)\b)[\w{\[?<#("'])"""
# The end of a macro that holds half a block, as in `-define(TRY, try).`
_ERLANG_PARTIAL_BLOCK_MACRO = r"(?<=(?:\b(?:begin|try|receive|if|of|after|catch)|->|;|,\s*end)\s*)\)\."
# A macro that an expression follows without an operator, as in `?TRY f()`, can only be the start of a block.
_ERLANG_OPENING_MACRO = (
    rf"(?<=^\h*)\?\w+(?=(?:{create_parentheses_pattern(4)}|(?!\())(?:\s+|%[^\n]*)+"
    r"(?!(?:end|of|when|after|catch|else|(?:and|or)(?:also|else)?|b?xor|band|bor|bs[lr]|div|rem)\b)[\w{\[])"
)


def _create_sigil_rule(pattern: str, *rules: Rule) -> Rule:
    return enter(pattern, Mode(STRING, [*rules, leave(_SIGIL_END)], error_type=create_unterminated_error("sigil")))


def define_erlang() -> Language:
    delimiter = r"""([(\[{</|'"`#])"""
    control_escape = skip(r"\\\^.")
    root = create_code_mode(
        create_line_comment_rule("%"),
        SHEBANG,
        skip(r"\$(?:\\\^.|\\.|.)", STRING),
        create_raw_string_rule(r'("{3,})(?=\h*$)', until=r"\n\h*\1", label="string"),
        _create_sigil_rule(rf'~[BS](?!"""){delimiter}'),
        _create_sigil_rule(rf'~[bs]?(?!"""){delimiter}', ESCAPE),
        create_string_rule('"', control_escape, multiline=True),
        create_string_rule("'", control_escape, multiline=True, label="atom"),
        *_ERLANG_KEYWORDS.create_rules(
            END_BLOCK, f"begin case if receive try {_ERLANG_FUN} {_ERLANG_MAYBE}", closers="end"
        ),
        *_ERLANG_KEYWORDS.create_ambiguous_middles(END_BLOCK, "of after catch else"),
    )
    blockless_rules = [rule for rule in root.rules if not rule.pair_kind]
    return Language(
        "erlang",
        root,
        create_fallback(lambda: Language("erlang", create_code_mode(*blockless_rules)), _ERLANG_PARTIAL_BLOCK_MACRO),
        create_fallback(
            lambda: Language("erlang", create_code_mode(open_pair(_ERLANG_OPENING_MACRO, END_BLOCK), *root.rules)),
            _ERLANG_OPENING_MACRO,
        ),
    )


def _create_heredoc_rules(prefix: str, *rules: Rule) -> list[Rule]:
    return [
        enter(
            prefix + quotes,
            Mode(
                STRING, [*rules, leave(rf"(?<=^\h*){quotes}")], error_type=create_unterminated_error("heredoc", quotes)
            ),
        )
        for quotes in ('"""', "'''")
    ]


def create_elixir_root(*rules: Rule) -> Mode:
    interpolation_mode = create_interpolation_mode()
    interpolation = enter(r"#\{", interpolation_mode, opens="{")
    delimiter = r"""([(\[{</|'"])"""
    root = create_code_mode(
        *rules,
        create_line_comment_rule("#"),
        skip(r"(?<!\w)\?(?:\\.|.)", STRING),
        *_create_heredoc_rules("~[A-Z][A-Z0-9]*"),
        *_create_heredoc_rules("(?:~[a-z])?", ESCAPE, interpolation),
        _create_sigil_rule("~[A-Z][A-Z0-9]*" + delimiter, ESCAPE),
        _create_sigil_rule("~[a-z]" + delimiter, ESCAPE, interpolation),
        create_string_rule(
            '"',
            abandon('(?=""")'),
            create_missing_quote_rule(_ELIXIR_WORDS_AFTER_STRING),
            create_word_after_string_rule('"', _ELIXIR_WORDS_AFTER_STRING),
            interpolation,
            multiline=True,
        ),
        create_string_rule("'", interpolation, multiline=True),
        *_ELIXIR_KEYWORDS.create_rules(END_BLOCK, "do fn", "else rescue catch after", "end"),
    )
    return copy_rules(root, interpolation_mode)


def _define_elixir_with_heex() -> Language:
    from bracescan.languages.templates.heex import define_elixir_with_heex

    return define_elixir_with_heex()


def define_elixir() -> Language:
    return Language("elixir", create_elixir_root(), create_dialect(_define_elixir_with_heex, '~H"""'))
