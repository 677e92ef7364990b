"""HTML and XML that contain the tags of any template engine."""

from bracescan._native.lexer.hooks import tags
from bracescan.languages.common.tags import UNTERMINATED_TAG
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    PROSE,
    GrammarVariant,
    Language,
    Mode,
    Rule,
    create_dialect,
    create_fallback,
    enter,
    leave,
    overlay_rules,
    skip,
)
from bracescan.languages.templates import engines
from bracescan.languages.templates.overlay import TEMPLATE_TAG_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bracescan._native.lexer.tables import Hook

    type RuleFactory = Callable[[Hook | None], tuple[Rule, ...]]

_OUTSIDE_CODE_SAMPLE = r"(?![^<]{0,5000}</(?:code|pre|textarea)>)"
_TWIRL_TRIGGER = r"\A(?:\s+|@\*(?:[^*]|\*(?!@)){0,5000}\*@|@import\h[^\n]*){0,100}@(?:this)?\("


def _create_pattern_through(end: str) -> str:
    """Returns a pattern that matches through the first `end`, which must start with an escaped character."""
    return rf"(?:[^{end[:2]}]{{1,2000}}|(?!{end}).){{0,500}}{end}"


_ARGUMENTS = r"\((?:[^()]{1,500}|\((?:[^()]{1,500}|\([^()]{0,500}\)){0,50}\)){0,50}\)"
_AT_KEYWORD = r"(?:if|else|elseif|for|foreach|switch|match|case|defer|unless|section|include|using|model|end[a-z]+)\b"
_ACTION_KEYWORD = r"(?:if|else|elif|for|end\w*|pass|range|with|define|block|template|partial|include|form_start)\b"
_RAW_BLOCKS = "(?:comment|raw|verbatim|highlight|schema|javascript|stylesheet)"

# Statements that can select, repeat or include markup.
_STATEMENTS = (
    rf"\{{%-?\s*({_RAW_BLOCKS})\b" + _create_pattern_through(r"\{%-?\s*end\1"),
    r"\{%" + _create_pattern_through(r"\%\}"),
    rf"\{{\{{(?=[-~]?\s*(?:[#^/>]|{_ACTION_KEYWORD}))" + _create_pattern_through(r"\}\}"),
    "<%" + _create_pattern_through(r"\%>"),
    r"<\?(?!xml)" + _create_pattern_through(r"\?>"),
    r"\[%" + _create_pattern_through(r"\%\]"),  # Template Toolkit
    r"""</?[#@]\w(?:[^>"(]|"[^"]{0,500}"|""" + _ARGUMENTS + "){0,1000}>",  # FreeMarker
)
_STATEMENTS_IN_TEXT = (
    r"(?<![\w&])#(?:\{?(?:else|end)\b|(?:if|elseif|foreach|set|parse|macro)\h*" + _ARGUMENTS + ")",  # Velocity
    rf"(?<!\w)@{_AT_KEYWORD}(?:\h*{_ARGUMENTS})?",  # Razor, Blade, Angular
    r"\{(?:/?(?:if|foreach|section|block)|else|elseif|include)\b[^{}\n]{0,500}\}",  # Smarty
    r"<!--\s*#(?:include|if|else|elif|elseif|endif)\b" + _create_pattern_through(r"\-->"),  # server-side includes
    r"(?<=^\h*)%\h*(?:if|else|elif|for|end\w*|\})[^\n]*",  # Mako, Mojolicious
    r"\}\s*else\b",  # Razor, Twirl
    r"(?<=\n)\$(?:if|for|else|endif|endfor)\b",  # Pandoc
)
# Server-side elements in HTML, which may occur at any position and need no end tag.
_SERVER_ELEMENT = r"</?(?:[a-z]+:[a-z]|TMPL_|tmpl_|dtml-|cf(?:if|else|set|output|include)|MT[A-Z])"
_SERVER_TAG = _SERVER_ELEMENT + r"""(?:[^>"]{1,500}|"[^"]{0,2000}"){0,100}>"""
_VALUE_RULES = (
    skip(r"\{\{!--" + _create_pattern_through(r"\--~?\}\}"), COMMENT),
    skip(r"\{\{--" + _create_pattern_through(r"\--\}\}"), COMMENT),
    skip(r"\{#" + _create_pattern_through(r"\#\}"), COMMENT),
    skip(r"<#--" + _create_pattern_through(r"\-->"), COMMENT),
    skip(r"@\*" + _create_pattern_through(r"\*@"), COMMENT),
    *TEMPLATE_TAG_RULES,
    skip(rf"(?<!\w)@[\w.]*(?:{_ARGUMENTS}[\w.]*){{1,9}}|@\{{[^{{}}\n]{{1,300}}\}}", PROSE),  # Razor, Twirl
    skip(r"\$\{[^{}\n]{1,300}\}", PROSE),
)
_ELSE = r"(?:\{[{%]|<%|<\?php)[-_~\s}]*el(?:se|if|sif)"
_BRANCHING_SCRIPT = rf"<(script|style)\b(?=(?:[^{{<]{{1,2000}}|(?!{_ELSE}|</\1).){{0,2000}}{_ELSE})(?![^<>]*/>)"
_PLACEHOLDER = r"\{[{%]|<[%?]|\$\{"
# The start of a tag whose `>` is in a variable: one that a capture ends in, or one with a computed name.
_PARTIAL_TAG = (
    r"<(?=/?[A-Za-z](?:[^<>{]{1,500}|\{(?!%-?\s*end(?:capture|set)\b)){0,100}\{"
    r"|\w+\{\{[^<>]{0,2000}</\w+\{\{)"
)
_TEMPLATE_TRIGGER = (
    r"\{[{%#]|<[%#]|<\?(?!xml)(?:php|=|\s)|\[%|<!--\s*#(?:include|if)|</?[\w.:-]*\$\{|\{/(?:if|foreach|block)\}"
    r"|#end\b|#set\h*\(|@\*|@[\w.]*[({]|\$endif\$"
    rf"|(?<=\s)@{_AT_KEYWORD}|\n\h*%\h*(?:end|\}})|=\"[^\"\n<>]{{0,200}}\$\{{[^}}\"\n]{{0,200}}\"\w"
)


def _add_template_rules(
    name: str, root: Mode, text_rules: tuple[Rule, ...], inner_rules: tuple[Rule, ...], has_fragments: bool = True
) -> Mode:
    end_hook, finish_hook = (tags.END_HTML, tags.FINISH_HTML) if name == "html" else (tags.END_XML, tags.FINISH_XML)
    dynamic_names = (
        skip(rf"</?(?={_PLACEHOLDER})", PROSE),
        skip(rf"</(?=[\w.:-]+\h*(?:{_PLACEHOLDER}))", hook=end_hook),
    )
    # Branches may each contain the start of a tag, and share its end.
    next_start_tag = leave(r"(?<=[}>]\s*)(?=<[A-Za-z])")

    # The branches in a script need not balance individually.
    branching_script = enter(_BRANCHING_SCRIPT, Mode(PROSE, inner_rules), until=r"</\1\s*>")

    def get_first_rules(mode: Mode) -> tuple[Rule, ...]:
        if mode is root:
            return (*text_rules, *dynamic_names, branching_script)
        return (*inner_rules, next_start_tag) if mode.error_type is UNTERMINATED_TAG else inner_rules

    markup = overlay_rules(root, get_first_rules)
    markup.rules = [rule for rule in markup.rules if rule.pattern != r"\z"]
    return markup.add_rules(skip(r"\z", hook=finish_hook if has_fragments else tags.FINISH_COMPONENT))


def _define_generic_template(name: str, root: Mode) -> Language:
    statement_patterns = (*_STATEMENTS, _SERVER_TAG) if name == "html" else _STATEMENTS
    statement_rules = (
        skip(pattern, PROSE, hook=tags.TEMPLATE_STATEMENT) for pattern in (*statement_patterns, *_STATEMENTS_IN_TEXT)
    )
    skip_rules = (skip(pattern, PROSE) for pattern in statement_patterns)
    return Language(
        name, _add_template_rules(name, root, (*statement_rules, *_VALUE_RULES), (*skip_rules, *_VALUE_RULES))
    )


def create_template_fallback(name: str, root: Mode) -> GrammarVariant:
    """Returns the fallback for an unbalanced file that contains the tags of any engine."""
    return create_fallback(
        lambda: _define_generic_template(name, root),
        f"{_TEMPLATE_TRIGGER}|{_SERVER_ELEMENT}" if name == "html" else _TEMPLATE_TRIGGER,
    )


def add_engine_rules(
    root: Mode, create_rules: RuleFactory, *, has_fragments: bool = True, has_conditional_tags: bool = True
) -> Mode:
    """Returns HTML's `root` with an engine's tags.

    With `has_fragments`, another file may close an element. With `has_conditional_tags`, a statement may repeat or
    omit a start tag or an end tag.
    """
    text_rules = create_rules(tags.TEMPLATE_STATEMENT if has_conditional_tags else None)
    return _add_template_rules("html", root, text_rules, create_rules(None), has_fragments)


def _define_twirl(root: Mode) -> Language:
    from bracescan.languages.templates.twirl import create_twirl_rules

    return Language("html", add_engine_rules(root, create_twirl_rules))


def create_engine_dialects(root: Mode, generic_variant: GrammarVariant) -> tuple[GrammarVariant, ...]:
    """Returns dialects for HTML in which a line identifies the engine, so the engine's tags are checked too."""
    custom_syntax = create_fallback(generic_variant.build, engines.NON_JINJA_TRIGGER)

    def create_partial_tag_rules(hook: Hook | None) -> tuple[Rule, ...]:
        return (*([skip(_PARTIAL_TAG, PROSE)] if hook else []), *engines.create_jinja_rules(hook))

    partial_tags = create_fallback(
        lambda: Language("html", add_engine_rules(root, create_partial_tag_rules)), r"\{%-?\s*end(?:capture|set)\b"
    )
    return (
        create_dialect(
            lambda: Language("html", add_engine_rules(root, engines.create_jinja_rules), custom_syntax, partial_tags),
            engines.JINJA_TRIGGER + _OUTSIDE_CODE_SAMPLE,
        ),
        create_dialect(
            lambda: Language("html", add_engine_rules(root, engines.create_go_action_rules)),
            engines.GO_TRIGGER + _OUTSIDE_CODE_SAMPLE,
        ),
        create_dialect(lambda: _define_twirl(root), _TWIRL_TRIGGER, FILE_START_DISTANCE),
    )
