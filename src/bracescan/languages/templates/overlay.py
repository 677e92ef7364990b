"""Template tags over a host language: Jinja, Liquid, Go, Mustache, ERB and similar engines."""

from functools import cache

from bracescan._native.lexer.delimiters import Block, Category
from bracescan.languages.common.blocks import create_parentheses_pattern
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    PROSE,
    GrammarVariant,
    Language,
    Mode,
    Rule,
    close_pair,
    continue_pair,
    create_fallback,
    create_unchecked_fallback,
    enter,
    leave,
    open_pair,
    overlay_rules,
    skip,
)

_QUOTED = r"""'[^'\n]{0,500}'|"(?:[^"\\\n]|\\.){0,500}"|`[^`]{0,2000}`"""
_EXPRESSION_SUFFIX = rf"(?:{_QUOTED}|[^{{}}]|\{{[^{{}}]{{0,500}}\}}){{0,2000}}\}}\}}"
_STATEMENT_SUFFIX = r"(?:[^%]|%(?!\})){0,4000}%\}"
_SCRIPTLET_SUFFIX = r"(?:[^%]|%(?!>)){0,4000}%>"
_STATEMENT_START = r"\{%[-+~]?\s*"
_EXPRESSION_START = r"\{\{[-~]?\s*"
_SCRIPTLET_START = r"<%[-_]?\s*"


def _create_balanced_pattern(depth: int) -> str:
    """Returns a pattern for text whose quotes are paired, and whose brackets nest at most `depth` deep."""
    nested = rf"|[(\[{{]{_create_balanced_pattern(depth - 1)}[)\]}}]" if depth else ""
    return rf"""(?:[^()\[\]{{}}'"`]{{1,500}}|{_QUOTED}{nested}){{0,200}}"""


_EXPRESSION = skip(r"\{\{(?!\{)" + _EXPRESSION_SUFFIX, PROSE)
# In code, `{{` may be two of the host's braces, so skipping must not hide an error between them.
_BALANCED_EXPRESSION = skip(rf"\{{\{{(?!\{{){_create_balanced_pattern(4)}\}}\}}", PROSE)

# Tags that are skipped as a unit. A malformed tag is lexed as the host language.
TEMPLATE_TAG_RULES = (
    skip(r"\{#[-\s](?:[^#]|#(?!\})){0,4000}#\}", COMMENT),
    skip(_EXPRESSION_START + r"(?:/\*(?:[^*]|\*(?!/)){0,4000}\*/[\s-]*|![^}]{0,4000})\}\}", COMMENT),
    skip(r"\{\{\{[\w\s.()]+\}\}\}", PROSE),
    _EXPRESSION,
    skip(r"\{%" + _STATEMENT_SUFFIX, PROSE),
    skip("<%" + _SCRIPTLET_SUFFIX, PROSE),
)


def _create_block_rules(prefix: str, suffix: str, closer: str, start: str, middle: str, end: str) -> tuple[Rule, ...]:
    block, tag_mode = (
        Block(Category.TEMPLATE_BLOCK, closer, has_exclusive_branches=True),
        Mode(PROSE, [leave(rf"\A{suffix}")]),
    )
    return (
        enter(rf"{prefix}(?:{start})(?={suffix})", tag_mode, opens=block),
        continue_pair(rf"{prefix}(?:{middle}){suffix}", block),
        close_pair(rf"{prefix}(?:{end}){suffix}", block),
    )


# Conditionals, whose branches may each open a pair that is closed once after them. Must precede TEMPLATE_TAG_RULES.
TEMPLATE_BLOCK_RULES = (
    *_create_block_rules(
        _STATEMENT_START,
        _STATEMENT_SUFFIX,
        "<prefix>end<name> %}",
        start=r"(?:\w+:\s*)?(if|for|unless|case)(?=\b|not\b)",  # Stencil has `ifnot`, and labels on loops.
        middle=r"(?:else|elif|elsif|elseif|when|empty)\b",
        end=r"end(if|for|unless|case)\b",
    ),
    *_create_block_rules(
        _EXPRESSION_START,
        _EXPRESSION_SUFFIX,
        "{{ end }}",
        start=r"(?:if|for|range|with|define|block)\s|[#^]",
        middle=r"(?:else|elif)\b",
        end=r"end(?:if|for)?[\s~-]*(?=\}\})|/\w",
    ),
    *_create_block_rules(
        _SCRIPTLET_START,
        _SCRIPTLET_SUFFIX,
        "<% end %>",
        start=r"(?:if|unless|case)\b(?![^%]{0,300}(?<=(?:\{|\bend)[\s_-]*))|[^%]{1,300}(?<=\bdo\s*(?:\|[^|]*\|)?[\s-]*)",
        middle=r"(?:else|elsif|when)\b",
        end=r"end\b",
    ),
)

# Syntax that no programming language has outside string literals.
_TEMPLATE_TRIGGER = (
    r"\{%[-+~]?\s*(?:if|ifnot|for|set|raw|macro|include|block|extends|unless|assign)\b"
    r"|\{\{[-~]?\s*(?:cookiecutter\.|end(?:if|for)\}\}|(?:if|range|with|define|template|include)\s)"
    r"|\{\{~?\s*[#^/]\w[\w.() ~-]*\}\}"
    r"|<%[-=_]?\h[^%\n]{1,200}%>"
)
_LINE_DIRECTIVE_TRIGGER = r"(?<=^\h*)#(?:set|if|foreach)\h*\(\h*!?\$|(?<=^\h*/{2,4}\h?)#else\b"
# YASnippet files and the output of `git format-patch` may have any extension.
_FOREIGN_TEXT_TRIGGER = r"\A(?:# -\*- mode: snippet|From [\da-f]{40,64} Mon Sep 17 )"
_TEMPLATE_AWARE_LANGUAGES = (
    "html",
    "xml",
    "jinja",
    "liquid",
    "handlebars",
    "erb",
    "ejs",
    "eex",
    "heex",
    "go-template",
    "salt",
)


@cache
def overlay_template_rules(root: Mode, tracks_blocks: bool = True) -> Mode:
    """Returns a copy of `root` that recognizes template tags in every mode."""
    rules = (*TEMPLATE_BLOCK_RULES, *TEMPLATE_TAG_RULES) if tracks_blocks else TEMPLATE_TAG_RULES
    code_rules = tuple(_BALANCED_EXPRESSION if rule is _EXPRESSION else rule for rule in rules)
    return overlay_rules(root, lambda mode: code_rules if mode.brackets else rules)


def _overlay_line_directives(root: Mode) -> Mode:
    """Returns a copy of `root` with the directives of Velocity and the conditional comments of `dotnet new`."""
    arguments = r"\h*" + create_parentheses_pattern(4, r"""[^()'"]{1,500}|'[^']{0,500}'|"[^"]{0,500}\"""")
    velocity = Block(Category.TEMPLATE_BLOCK, "#end", has_exclusive_branches=True)
    dotnet = Block(Category.TEMPLATE_BLOCK, "//#endif", has_exclusive_branches=True)
    rules = (
        skip(r"(?<=^\h*)##[^\n]*|#\*(?:[^*]|\*(?!#)){0,4000}\*#", COMMENT),
        skip(rf"#\{{?set\}}?{arguments}", PROSE),
        open_pair(rf"#\{{?(?:if|foreach|macro|define)\}}?{arguments}", velocity),
        continue_pair(rf"#\{{?elseif\}}?{arguments}|#else\b|#\{{else\}}", velocity),
        close_pair(r"#end\b|#\{end\}", velocity),
        open_pair(r"/{2,4}\h?#if\b[^\n]*", dotnet),
        continue_pair(r"/{2,4}\h?#el(?:se|if|seif)\b[^\n]*", dotnet),
        close_pair(r"/{2,4}\h?#endif\b", dotnet),
    )
    return overlay_rules(root, lambda mode: () if mode.text == COMMENT else rules)


def create_template_variants(name: str, root: Mode) -> tuple[GrammarVariant, ...]:
    """Returns fallbacks for an unbalanced template. The second covers blocks that TEMPLATE_BLOCK_RULES mislexes."""
    if name in _TEMPLATE_AWARE_LANGUAGES:
        return ()
    return (
        create_fallback(lambda: Language(name, overlay_template_rules(root)), _TEMPLATE_TRIGGER),
        create_fallback(lambda: Language(name, overlay_template_rules(root, tracks_blocks=False)), _TEMPLATE_TRIGGER),
        create_fallback(lambda: Language(name, _overlay_line_directives(root)), _LINE_DIRECTIVE_TRIGGER),
        create_unchecked_fallback(name, _FOREIGN_TEXT_TRIGGER, FILE_START_DISTANCE),
    )
