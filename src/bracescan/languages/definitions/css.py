"""CSS, SCSS, Sass and Less."""

from functools import cache

from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import C_COMMENTS, create_c_comment_rules
from bracescan.languages.common.literals import create_string_mode, create_string_rule
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    STRING,
    Language,
    Mode,
    Rule,
    create_fallback,
    enter,
    leave,
    skip,
)

_ESCAPE = skip(r"\\.")
# A bundle's first statement, after any comments.
_JAVASCRIPT_TRIGGER = (
    r"\A(?:\s+|/\*(?:[^*]|\*(?!/)){0,5000}\*/|//[^\n]*){0,100}"
    r"""(?:;?[!(](?:function\b|\([\w$,\h]*\)\h*=>)|["']use strict["']|(?:var|let|const)\h+[\w$]+\h*=)"""
)


def _create_unquoted_url_rule(*rules: Rule) -> Rule:
    """Returns the rule for `url(...)`, which has no comments. If `)` is missing, it ends with the declaration."""
    url = Mode(STRING, [*rules, _ESCAPE, leave(r"\)", closes="("), leave(r"(?<=[;{}]\r?)(?=\n(?!\s*\)))")])
    url.add_rules(enter(r"\(", url, opens="("))
    return enter(r"""(?i)(?<=(?<![\w-])(?:url|url-prefix))\((?!["'$])(?!\s+["'])""", url, opens="(")


@cache
def create_css_root() -> Mode:
    return create_code_mode(
        *create_c_comment_rules(),
        create_string_rule('"'),
        create_string_rule("'"),
        _ESCAPE,
        _create_unquoted_url_rule(),
    )


@cache
def create_scss_root() -> Mode:
    interpolation_mode = create_interpolation_mode()
    interpolation = enter(r"#\{", interpolation_mode, opens="{")
    strings = (create_string_rule(quote, interpolation) for quote in "\"'")
    return copy_rules(
        create_code_mode(*C_COMMENTS, *strings, _ESCAPE, _create_unquoted_url_rule(interpolation)), interpolation_mode
    )


@cache
def create_sass_root() -> Mode:
    """Returns the Sass root, in which a comment at the start of a line includes the lines indented under it."""
    comment = enter(r"(?<=^(\h*))/[/*]", Mode(COMMENT), until=r"(?=\n(?!\1\h|\h*$))")
    return create_code_mode(comment, *create_scss_root().rules)


@cache
def create_less_root() -> Mode:
    escapes = (enter(f"(?<=~){quote}", create_string_mode(quote, multiline=True)) for quote in "\"'")
    javascript = create_string_rule("`", multiline=True, escapes=False, label="JavaScript")
    return create_code_mode(
        *C_COMMENTS,
        *escapes,
        create_string_rule('"'),
        create_string_rule("'"),
        javascript,
        _ESCAPE,
        _create_unquoted_url_rule(),
    )


def _define_script() -> Language:
    from bracescan.languages.definitions.javascript import create_plain_root

    return Language("css", create_plain_root())


def define_css() -> Language:
    """Returns CSS, with fallbacks for the `//` comments that build tools accept, and for JavaScript in a .css file."""
    return Language(
        "css",
        create_css_root(),
        create_fallback(lambda: Language("css", create_scss_root()), r"(?<=[\s;{}])//"),
        create_fallback(_define_script, _JAVASCRIPT_TRIGGER, FILE_START_DISTANCE),
    )


def define_scss() -> Language:
    return Language("scss", create_scss_root())


def define_sass() -> Language:
    return Language("sass", create_sass_root())


def define_less() -> Language:
    return Language("less", create_less_root())
