"""PHP. A bracket may open in one `<?php ?>` block and close in another.

The text between blocks is output. PHP can print any tag, so only its scripts and style sheets are checked.
"""

from bracescan._native.lexer.delimiters import Block, Category
from bracescan.languages.common.blocks import create_parentheses_pattern
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import create_c_comment_rules
from bracescan.languages.common.literals import create_string_rule, create_word_after_string_rule
from bracescan.languages.definitions import css, javascript
from bracescan.languages.definitions.html import create_embedded_mode
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    LINE_END,
    PROSE,
    STRING,
    Language,
    Mode,
    Rule,
    close_pair,
    continue_pair,
    create_dialect,
    create_unterminated_error,
    enter,
    leave,
    open_pair,
    skip,
    switch,
)

_BLOCK_HEADER_END = r"(?<=\)\h?):\h*(?:\?>|$|/|#)"
_WORD_OPERATORS = "and|x?or|as|instanceof|AND|X?OR|AS"
_BLADE_TRIGGER = (
    r"(?<=\s)@(?:(?:extends|section|if|foreach|forelse|unless|can|push|pushOnce|props)\h?\(|end[a-z]+\b)(?<!\*\h*@\w+)"
)
_BLADE_SYNTAX = _BLADE_TRIGGER + r"|\{(?:\{|!!)\h*(?:\$|[\w:\\]+\()|<x-"
# A file with Blade's syntax and no PHP block, whose strings could hold that syntax.
_BLADE_ONLY_TRIGGER = rf"\A(?=(?:[^<]+|<(?!\?))*\z)(?:[^@{{<]+|(?!{_BLADE_SYNTAX}).)*."
_HEREDOC_END = r"\n\h*\1(?!\w)"


def _create_static_element_rule(element: str, language: str, root: Mode) -> Rule:
    """Returns the rule for a script or style `element` in the output that contains no PHP or Blade syntax."""
    start = rf"""(?<=^\h*)<{element}(?: type="text/{language}")?>"""
    content = rf"(?:[^<{{@]+|<(?!\?|/{element}|%)|\{{(?![{{!%$\w])|@(?=media|keyframes|font-face))*"
    return enter(rf"{start}(?={content}</{element})", create_embedded_mode(language, root), until=f"</{element}")


def _create_block_rules() -> list[Rule]:
    """Returns the rules for the alternative syntax, as in `if (...):` and `endif;`."""
    quoted = r"""'(?:[^'\\]|\\.){0,2000}'|"(?:[^"\\]|\\.){0,2000}\"|/\*(?:[^*]|\*(?!/)){0,2000}\*/|//[^\n]*"""
    header = r"(?=\s*" + create_parentheses_pattern(7, rf"""[^()'"/]{{1,500}}|{quoted}|/""") + r"\s*:)"
    rules: list[Rule] = []
    for name in ("if", "foreach", "for", "while", "switch", "declare"):
        block = Block(Category.KEYWORD_BLOCK, f"end{name};")
        opener, closer = (_create_keyword_pattern(word) for word in (name, f"end{name}"))
        rules += open_pair(opener + header, block), close_pair(rf"{closer}(?:\h*;|(?=\s*(?:\?>|/|#|;|\z)))", block)
        if name == "if":
            rules.append(
                continue_pair(_create_keyword_pattern("else(?:if)?") + rf"(?:{header}|(?=\s*:))", block, within=block)
            )
    return rules


def _create_keyword_pattern(word: str) -> str:
    return rf"(?i)(?<![\w$>\\])(?={word}\b)(?<!::|\b(?:function|const|case)\h+){word}"


def _create_script_mode() -> Mode:
    interpolation_mode = create_interpolation_mode()
    interpolations = (enter(r"\{(?=\$)", interpolation_mode, opens="{"), enter(r"\$\{", interpolation_mode, opens="{"))
    heredoc_body = Mode(STRING, [skip(r"\\[\\$]"), *interpolations], error_type=create_unterminated_error("heredoc"))
    comment_body = Mode(COMMENT, [leave(LINE_END), leave(r"(?=\?>)")])
    script = create_code_mode(
        *create_c_comment_rules(),
        enter("//", comment_body),
        enter(r"#(?!\[)", comment_body),
        create_string_rule("'", create_word_after_string_rule("'", _WORD_OPERATORS), multiline=True),
        create_string_rule('"', create_word_after_string_rule('"', _WORD_OPERATORS), *interpolations, multiline=True),
        create_string_rule("`", *interpolations, multiline=True, label="command"),
        enter(r"<<<\h*'(\w+)'\h*$", Mode(STRING, error_type=heredoc_body.error_type), until=_HEREDOC_END),
        enter(r'<<<\h*"?(\w+)"?\h*$', heredoc_body, until=_HEREDOC_END),
    )
    return copy_rules(script, interpolation_mode)


def _create_root(*block_rules: Rule) -> Mode:
    script = _create_script_mode()
    output = Mode(PROSE, [switch(r"(?i)<\?(?:php\b|=|(?=[\s$])|(?=(?:if|echo|foreach)\b))", script)], is_scope=True)
    output.add_rules(
        _create_static_element_rule("script", "javascript", javascript.create_jsx_root()),
        _create_static_element_rule("style", "css", css.create_css_root()),
        skip(r"<!--(?:[^<-]+|<(?!\?)|-(?!->))*-->|\{\{--(?:[^<-]+|<(?!\?)|-(?!-\}\}))*--\}\}", COMMENT),
    )
    script.add_rules(
        *block_rules,
        switch(r"(?<=\?)>", output),
        switch(r"(?i)(?<=\b__halt_compiler\h*\(\h*\)\h*);", Mode(PROSE, is_scope=True)),
    )
    return output


def _create_blade_root(blade_rules: tuple[Rule, ...]) -> Mode:
    root = _create_root(*_create_block_rules())
    # Directives are compiled inside HTML comments too.
    root.rules[:0] = (*blade_rules, skip(r"<(?=!--(?:[^@-]|-(?!->)){0,5000}@)"))
    return root


def _define_blade() -> Language:
    from bracescan.languages.templates.blade import define_blade

    return define_blade(_create_blade_root, _create_script_mode())


def define_php() -> Language:
    blocks = create_dialect(lambda: Language("php", _create_root(*_create_block_rules())), _BLOCK_HEADER_END)
    return Language(
        "php",
        _create_root(),
        create_dialect(_define_blade, _BLADE_ONLY_TRIGGER, FILE_START_DISTANCE),
        create_dialect(_define_blade, _BLADE_TRIGGER),
        blocks,
    )
