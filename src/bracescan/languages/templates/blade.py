"""Blade's directives and output tags, in the text between PHP blocks."""

from bracescan._native.lexer.delimiters import Block, Category
from bracescan.languages.common.blocks import create_parentheses_pattern
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    PROSE,
    Language,
    LexErrorType,
    Mode,
    Rule,
    abandon,
    close_pair,
    continue_pair,
    create_fallback,
    create_missing_closer_error,
    create_unterminated_error,
    enter,
    leave,
    open_pair,
    skip,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# All of these compile to `if`, so any of their closers ends any of them.
_CONDITIONS = "if|unless|isset|auth|guest|canany|cannot|can|env|production|error|session|once|hasSection|sectionMissing"
_NAMED_BLOCKS = "foreach|forelse|for|while|switch|pushOnce|pushIf|prependOnce|fragment"
_SINGLE_ARGUMENT = r"""(?=\h*\(\s*(?:'[^'\n]*'|"[^"\n]*"|[^,()'"\n]|\([^()\n]*\)){1,200}\s*\))"""
_DIRECTIVE = r"(?i)(?<![\w@])@"
_WORD_END = r"(?![\w-]|::|\.\w)"
_OTHER_DIRECTIVES = (
    r"include\w*|extends|yield|section|stack|push|prepend|empty|hasStack|case|default|break|continue|stop|show|php"
    r"|component|slot|props|aware|inject|use|each|csrf|method|lang|choice|json|js|class|style|vite|livewire\w*|media"
)
# Laravel Boost escapes the name of a directive in a code span before it compiles a guideline.
_QUOTED_DIRECTIVE = r"`@\w+\(?`"
# These start and end an output buffer at run time, so they need not nest with conditions.
_BUFFER_START = rf"@(?:push|prepend|section){_SINGLE_ARGUMENT}"
_BUFFER_END = r"@(?:endpush|endprepend|endsection|stop|show|append|overwrite)\b"
_CONDITIONAL_BUFFER_TRIGGER = (
    rf"(?i)@(?:if|unless|else)[^\n@]*\s*(?:{_BUFFER_START}\h*{create_parentheses_pattern(2)}|{_BUFFER_END})"
    r"\s*@(?:else|endif|endunless)"
)
# An application may redefine `@error` as an inline directive, which has no body and no `$message`.
_INLINE_ERROR = r"@error\h*\([^()\n]*\)(?<=^(\h*)@[^@\n]*)(?=\h*(?:\r?\n\h*$)*(?:\z|\r?\n(?!\1\h)|\r?\n\z))"
_INLINE_ERROR_TRIGGER = r"\A(?=(?:[^@]+|@(?!error\b))*@)(?:[^@$]+|(?!@enderror|\$message\b).)*\z"


def _create_custom_condition_pattern(is_indented: bool) -> str:
    """Returns a pattern for a condition from `Blade::if`, which only its `@endif` tells from other directives."""
    body_line = r"\1\h|\1@else|\h*$" + ("" if is_indented else r"|\1[^@]")
    multiline_body = rf"(?<=^(\h*)@\w+)(?=[^\n]*(?:\n(?={body_line})[^\n]*){{1,300}}\n\1@endif\b)"
    inline_body = r"(?=(?:[^@\n]+|@else){1,9}@endif\b)(?<=^[^@\n]*@\w+)"
    built_in_name = rf"end|else|(?:{_CONDITIONS}|{_NAMED_BLOCKS}|{_OTHER_DIRECTIVES})\b"
    return rf"{_DIRECTIVE}(?!{built_in_name})[a-z]\w*{_WORD_END}(?![=:])(?:{multiline_body}|{inline_body})"


def _create_named_block_rules() -> list[Rule]:
    """Each name has its own block, because a captured name is case-sensitive and a directive is not."""
    rules: list[Rule] = []
    for name in (*_NAMED_BLOCKS.split("|"), "push", "prepend"):
        closer_name = name if name.islower() else name[0].upper() + name[1:]  # as in `@endPushOnce`
        block = Block(Category.TEMPLATE_BLOCK, f"@end{closer_name}")
        arguments = _SINGLE_ARGUMENT if name in ("push", "prepend") else r"(?=\h*\()"
        rules += (
            open_pair(_DIRECTIVE + name + arguments, block),
            close_pair(rf"{_DIRECTIVE}end{name}\b", block),
        )
        if name == "forelse":
            rules.append(continue_pair(rf"{_DIRECTIVE}empty\b(?!\h*\()", block, within=block))
    return rules


def _create_block_rules(is_indented: bool) -> tuple[Rule, ...]:
    condition = Block(Category.TEMPLATE_BLOCK, "@endif")
    section = Block(Category.TEMPLATE_BLOCK, "@endsection")
    condition_start = rf"(?:{_CONDITIONS}){_WORD_END}(?![=:])|(?:empty|hasStack)(?=\h*\()"
    return (
        continue_pair(rf"{_DIRECTIVE}else(?:if)?\b", condition, within=condition),
        close_pair(rf"{_DIRECTIVE}end(?:{_CONDITIONS}|empty)\b", condition),
        open_pair(rf"{_DIRECTIVE}section{_SINGLE_ARGUMENT}", section),
        close_pair(rf"{_DIRECTIVE}(?:endsection|stop|show|append|overwrite){_WORD_END}(?!=)", section),
        *_create_named_block_rules(),
        open_pair(f"{_DIRECTIVE}(?:{condition_start})", condition),
        open_pair(_create_custom_condition_pattern(is_indented), condition),
    )


def _create_rules(php_mode: Mode, is_indented: bool) -> tuple[Rule, ...]:
    """With `is_indented`, a custom condition needs an indented body."""
    arguments = create_interpolation_mode("(")
    arguments.add_rules(abandon(r"(?=\n\h*(?:</?[a-z]|@end|@else|\{\{))"))
    copy_rules(php_mode, arguments)
    unended_block = LexErrorType("unbalanced-directive", "this block is never ended")

    def create_output_rule(start: str, end: str) -> Rule:
        content = rf"""(?:(?!{end}|{start}).|(?<=\h["']){start}){{0,5000}}"""  # A string may hold a tag for Vue.
        return enter(rf"{start}(?={content}{end})", create_code_mode(*php_mode.rules), until=end)

    tag_error = create_missing_closer_error("tag", "}}")
    unterminated_tag = Mode(PROSE, [leave(r"\}\}"), abandon(r"(?=\{\{|</|\n)")], error_type=tag_error)
    return (
        enter(r"\{\{--", Mode(COMMENT, error_type=create_unterminated_error("comment", "--}}")), until=r"--\}\}"),
        skip(r"@\{[{!]"),
        # A bracket may open in one `@php` block and close in another.
        enter(rf"{_DIRECTIVE}(verbatim|php(?!\h*\())\b", Mode(PROSE, error_type=unended_block), until=r"@end\1"),
        *_create_block_rules(is_indented),
        enter(r"(?<=(?<![\w@])@(?!media|supports|container|import|scope)\w+\h*)\(", arguments, opens="("),
        create_output_rule(r"\{\{(?!\{)", r"\}\}"),
        create_output_rule(r"\{!!", r"!!\}"),
        enter(r"\{\{(?=\h*[$\w])", unterminated_tag),
    )


def define_blade(create_root: Callable[[tuple[Rule, ...]], Mode], php_mode: Mode) -> Language:
    """`create_root` returns PHP's root with the given rules."""

    def define_variant(*first_rules: Rule, is_indented: bool = True) -> Language:
        return Language("php", create_root((*first_rules, *_create_rules(php_mode, is_indented))))

    buffer_directive = skip(f"(?i){_BUFFER_START}|{_BUFFER_END}", PROSE)
    return Language(
        "php",
        define_variant().root,
        create_fallback(lambda: define_variant(is_indented=False), _create_custom_condition_pattern(is_indented=False)),
        create_fallback(lambda: define_variant(buffer_directive), _CONDITIONAL_BUFFER_TRIGGER),
        create_fallback(lambda: define_variant(skip(_INLINE_ERROR, PROSE)), _INLINE_ERROR_TRIGGER, FILE_START_DISTANCE),
        create_fallback(lambda: define_variant(skip(_QUOTED_DIRECTIVE, PROSE)), _QUOTED_DIRECTIVE),
    )
