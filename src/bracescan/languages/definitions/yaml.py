"""YAML. A quote or bracket is a delimiter only at the start of a node; elsewhere it is part of a plain scalar."""

from functools import cache

from bracescan._native.lexer.hooks import yaml as yaml_hooks
from bracescan._native.lexer.hooks import yaml_indentation
from bracescan.languages.common.block_indent import BAD_BLOCK_INDENT
from bracescan.languages.common.comments import create_line_comment_rule
from bracescan.languages.common.literals import BACKSLASH_ESCAPES, TEXT_AFTER_SCALAR, create_invalid_end_rule
from bracescan.languages.grammar import (
    CODE,
    LINE_END,
    STRING,
    TOP_LEVEL,
    GrammarVariant,
    Language,
    LexErrorType,
    Mode,
    Rule,
    abandon,
    close_pair,
    create_dialect,
    create_fallback,
    create_unchecked_fallback,
    create_unterminated_error,
    enter,
    leave,
    overlay_rules,
    report,
    skip,
    switch,
)
from bracescan.languages.templates import go_template
from bracescan.languages.templates.overlay import overlay_template_rules

TEMPLATE_TRIGGER = r"\{[{%#]|<%"
_HELM_TRIGGER = r"(?=\{\{)(?<=^[\h-]*(?:[\w./-]+:\h+)?)" + go_template.HELM_TRIGGER
# A definition may contain any language, and each branch may open a pair that is closed once after them.
FRAGMENT_TRIGGER = r"(?:\{\{|\{%)-?\s*(?:define|macro)\s|(?<=(?:[\[{,]|^\h*[\]}])\s*)(?:\{[{%]|<%)-?\s*els?(?:e|if)\b"
_WORKFLOW_TRIGGER = r"""\n(?:on|runs|"on"|'on'):"""
_PIPELINE_TRIGGER = r"\n {1,4}(?:before_|after_)?script:"
_MAX_TRIGGER_DISTANCE = 32 << 10

_COMMENT = create_line_comment_rule(r"(?<=\s)#")
# The specification requires white space before a comment, but libyaml does not after a flow collection.
_COMMENT_AFTER_FLOW = create_line_comment_rule(r"(?<=[\]}])(?<=\s\p[\]}])(?<!\}\}|%\})#")
_AFTER_SCALAR = rf"\h*(?:$|[,:\]}}#]|{TEMPLATE_TRIGGER})"
BLOCK_HEADER = r"(?<=\s)[|>][-+\d]{0,2}(?=\h*$|\h+#|\h*\{[{%])"
_FLOW_NODE_START = r"(?<=[\[{,?:]\g(?:[&!]+[^\s&!\[{,]*\s+)*)"
# A line that cannot be in a flow collection. Ending the collection there limits a missing closer to one error.
_BLOCK_LINE = r"(?<![,\[{])(?=\n(?:---\s|\h*(?:- )?[\w.-]+:\s))(?<![,\[{?]\g)"
_LINE_END_IN_KEY = r"(?<=[\w\h\r])(?=\n)(?<=[{,][\w\s.-]+)\n"
_TAG_LINE_END = skip(r"(?<=(?:[^}]\}\}|%[}>])[\h\r]*)\n\s*")


def _create_quoted_scalar_mode(quote: str, content: str, *escapes: Rule) -> Mode:
    """Returns a multiline scalar mode. A missing `quote` is detected by text directly after the next one, an opener."""
    error_type = create_unterminated_error("string", quote)
    unquoted = rf"[^\n{quote}]*"
    continuation_lines = Mode(STRING, [*escapes, leave(quote)], error_type=error_type)
    return Mode(STRING, escapes, error_type=error_type).add_rules(
        leave(rf"{quote}(?=[\r\n,:])"),
        abandon(
            rf"(?={quote}(?!{_AFTER_SCALAR}|\h(?:{unquoted}{quote}{unquoted}{quote})*{unquoted}$){unquoted}{quote})"
        ),
        create_invalid_end_rule(rf"{quote}(?!{_AFTER_SCALAR}|\h*[$@%<\[])", TEXT_AFTER_SCALAR),  # unless a placeholder
        leave(quote),
        switch(rf"\n(?=(?:{content})*{quote}{_AFTER_SCALAR})", continuation_lines),
        abandon(LINE_END),
    )


def create_block_context_mode(
    block_scalar: Rule, tag_patterns: tuple[str, ...] = (), flow_rules: tuple[Rule, ...] = ()
) -> Mode:
    """Returns the block context mode. `tag_patterns` match template tags that a quoted scalar contains as a unit."""
    scalars = {
        '"': _create_quoted_scalar_mode('"', "|".join([*tag_patterns, r'[^"\\{]+|\{|\\.']), *BACKSLASH_ESCAPES),
        "'": _create_quoted_scalar_mode("'", "|".join([*tag_patterns, r"[^'{]+|\{|''"]), skip("''")),
    }
    flow_rules += (
        _COMMENT,
        create_line_comment_rule(r"(?<=\])#"),
        skip(_LINE_END_IN_KEY, within="{"),
        leave(_BLOCK_LINE),
        *(enter(_FLOW_NODE_START + quote, mode) for quote, mode in scalars.items()),
    )
    sequence = Mode(CODE, [leave(r"\]", closes="["), *flow_rules], brackets="[]{}")
    mapping = Mode(
        CODE, [leave(r"\}", closes="{"), skip(_LINE_END_IN_KEY, within=TOP_LEVEL), *flow_rules], brackets="[]{}"
    )
    return Mode(CODE, is_scope=True, language="yaml").add_rules(
        _COMMENT,
        _COMMENT_AFTER_FLOW,
        *(enter(rf"(?<=\s){quote}", scalar, hook=yaml_hooks.START) for quote, scalar in scalars.items()),
        enter(r"(?<=\s)\[", sequence, opens="[", hook=yaml_hooks.START),
        enter(r"(?<=\s)\{", mapping, opens="{", hook=yaml_hooks.START),
        block_scalar,
        skip(r"""(?<=\s)["'\[\]{}]""", hook=yaml_hooks.CONTINUATION),
        close_pair(r"\](?=[\s,\]}])", "[", hook=yaml_hooks.UNMATCHED_CLOSER),
        close_pair(r"\}(?=[\s,\]}])", "{", hook=yaml_hooks.UNMATCHED_CLOSER),
        skip(
            r"\z",
            hook=yaml_indentation.TEMPLATE_END if tag_patterns else yaml_indentation.DOCUMENT_END,
            error_type=BAD_BLOCK_INDENT,
        ),
    )


@cache
def create_root() -> Mode:
    return create_block_context_mode(skip(BLOCK_HEADER, STRING, hook=yaml_hooks.BLOCK_SCALAR))


@cache
def create_template_host() -> Mode:
    """Returns a root in which a tag may have any indentation, also in a block scalar, and replace any node part."""
    lines = Mode(STRING, [leave(rf"(?=\n(?!\I |\h*(?:$|#|{TEMPLATE_TRIGGER})))")])
    block_scalar = enter(BLOCK_HEADER, lines, hook=yaml_hooks.BLOCK_HEADER)
    return create_block_context_mode(block_scalar, (r"\{[{%][^}]{0,500}\}",), (_TAG_LINE_END,))


def create_templated_root() -> Mode:
    return overlay_template_rules(create_template_host(), tracks_blocks=False)


def _create_helm_values_root() -> Mode:
    """Returns the root for chart values: plain YAML with actions only in scalars. Any other action is an error."""
    action = report(r"\{\{", LexErrorType("extra-opener", "an action outside a template"))
    return Mode(CODE, [action, *create_root().rules], is_scope=True)


def _define_helm_chart() -> Language:
    from bracescan.languages.templates import engines

    actions = engines.create_go_action_rules()
    chart = overlay_rules(create_template_host(), lambda _: actions)
    return Language(
        "yaml",
        chart,
        create_fallback(lambda: Language("yaml", _create_helm_values_root())),
        create_fallback(lambda: Language("yaml", engines.define_go_template().root), FRAGMENT_TRIGGER),
    )


def create_template_fallbacks(trigger_pattern: str) -> tuple[GrammarVariant, ...]:
    return (
        create_fallback(lambda: Language("yaml", create_templated_root()), trigger_pattern),
        create_unchecked_fallback("yaml", FRAGMENT_TRIGGER),
    )


def _define_workflow() -> Language:
    from bracescan.languages.definitions.pipelines import define_workflow

    return define_workflow()


def _define_pipeline() -> Language:
    from bracescan.languages.definitions.pipelines import define_pipeline

    return define_pipeline()


def define_yaml() -> Language:
    return Language(
        "yaml",
        create_root(),
        create_dialect(_define_helm_chart, _HELM_TRIGGER),
        create_dialect(_define_workflow, _WORKFLOW_TRIGGER, _MAX_TRIGGER_DISTANCE),
        create_dialect(_define_pipeline, _PIPELINE_TRIGGER, _MAX_TRIGGER_DISTANCE),
        *create_template_fallbacks(TEMPLATE_TRIGGER),
    )
