"""Rust, Go, Swift, Dart and Zig."""

from bracescan.languages.common.angles import GENERIC_RULES
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import C_COMMENTS, NESTED_C_COMMENTS, SHEBANG, create_line_comment_rule
from bracescan.languages.common.extended_strings import create_extended_string_rules
from bracescan.languages.common.literals import (
    CHARACTER_LITERAL,
    create_raw_string_rule,
    create_strict_string_rules,
    create_string_mode,
    create_string_rule,
    create_word_after_string_rule,
)
from bracescan.languages.definitions.c import create_conditional_rules
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    STRING,
    Language,
    Mode,
    Rule,
    create_dialect,
    create_unterminated_error,
    enter,
    skip,
)

_DART_WORDS_AFTER_STRING = "r|as|is|in|if|else|when|show|hide|deferred"
_SWIFT_WORDS_AFTER_STRING = "as|is|in|else|where"
_ZIG_WORDS_AFTER_STRING = "and|or|orelse|catch|else|fn|var|const|threadlocal|align|addrspace|linksection|callconv"
_RUST_FRONT_MATTER_TRIGGER = r"\A(?:#![^\n]*)?\s*---"
# `x!/2` and `Unit<T>/2` are divisions, so these operators need white space before a regex.
_SWIFT_OPERAND_POSITION = r"(?<=(?:[(,=:\[{;]|\b(?:return|try|await|case|in|if|guard|while|where))\g|[?&|>]\g\s|^\h*)"
# With an unmatched `)`, the slashes are prefix operators, as in `scope(/Action.load).map(/Action.save)`.
_SWIFT_REGEX = r"/(?![\s),])(?!(?:[^/\\\n()\[]|\\.|\([^/\\\n()]*\))*\))(?:[^/\\\n]|\\.)+(?<!\h)/"


def _define_cargo_script(root: Mode) -> Language:
    from bracescan.languages.definitions.configuration import create_toml_root

    manifest = create_code_mode(*create_toml_root().rules, language="toml")
    manifest.error_type = create_unterminated_error("front matter", "---")
    front_matter = enter(r"(?<=\A\g)(-{3,})[^\n]*", manifest, until=r"\n\1\h*$")
    return Language("rust", create_code_mode(front_matter, *root.rules, angle_rules=GENERIC_RULES))


def define_rust() -> Language:
    root = create_code_mode(
        *NESTED_C_COMMENTS,
        skip(r"\A#!(?!\s*\[)[^\n]*", COMMENT),
        create_raw_string_rule(r'(?<=\b[bc]?r(#*))"', until=r'"\1'),
        create_string_rule('"', multiline=True),
        CHARACTER_LITERAL,
        angle_rules=GENERIC_RULES,
    )
    return Language(
        "rust",
        root,
        create_dialect(lambda: _define_cargo_script(root), _RUST_FRONT_MATTER_TRIGGER, FILE_START_DISTANCE),
    )


def define_go() -> Language:
    raw_literal = create_string_rule("`", multiline=True, escapes=False, label="raw string")
    return Language(
        "go",
        create_code_mode(
            *C_COMMENTS, *create_strict_string_rules('"'), create_string_rule("'", label="rune literal"), raw_literal
        ),
    )


def define_swift() -> Language:
    interpolation_mode = create_interpolation_mode("(")
    root = create_code_mode(
        *NESTED_C_COMMENTS,
        SHEBANG,
        *create_extended_string_rules(
            '"', interpolation_mode, create_word_after_string_rule('"', _SWIFT_WORDS_AFTER_STRING)
        ),
        create_raw_string_rule("(#+)/", until=r"/\1", label="regex"),
        skip(_SWIFT_OPERAND_POSITION + _SWIFT_REGEX, STRING),
        skip(r"`[^`\n]+`", STRING),
        *create_conditional_rules(NESTED_C_COMMENTS, false_pattern="(?!)"),
        angle_rules=GENERIC_RULES,
    )
    return Language("swift", copy_rules(root, interpolation_mode))


def define_dart() -> Language:
    interpolation_mode = create_interpolation_mode()
    interpolation = enter(r"\$\{", interpolation_mode, opens="{")
    strings: list[Rule] = []
    for quote in ('"""', "'''", '"', "'"):
        multiline = len(quote) > 1
        strings.append(enter(r"(?<=\br)" + quote, create_string_mode(quote, multiline=multiline, escapes=False)))
        end_rules = [] if multiline else [create_word_after_string_rule(quote, _DART_WORDS_AFTER_STRING)]
        strings.append(create_string_rule(quote, interpolation, *end_rules, multiline=multiline))
    return Language(
        "dart",
        copy_rules(
            create_code_mode(*NESTED_C_COMMENTS, SHEBANG, *strings, angle_rules=GENERIC_RULES), interpolation_mode
        ),
    )


def define_zig() -> Language:
    root = create_code_mode(
        create_line_comment_rule("//"),
        skip(r"\\\\[^\n]*", STRING),  # a line of a multiline string
        *create_strict_string_rules('"', _ZIG_WORDS_AFTER_STRING),
        create_string_rule("'", label="character literal"),
    )
    return Language("zig", root)
