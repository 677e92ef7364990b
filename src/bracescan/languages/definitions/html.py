"""HTML, with embedded scripts and style sheets."""

from functools import cache

from bracescan._native.lexer.hooks import tags
from bracescan.languages.common.code_modes import create_code_mode
from bracescan.languages.common.tags import (
    CDATA,
    COMMENT_IN_TAG,
    EMPTY_HTML_ELEMENT,
    END_OF_TAG,
    HTML_COMMENTS,
    HTML_DECLARATION,
    START_TAG,
    TAG_NAME_END,
    create_attribute_lookahead,
    create_end_tag_rule,
    create_tag_mode,
    get_plain_attribute_rules,
)
from bracescan.languages.compile import load_language
from bracescan.languages.definitions import css, javascript
from bracescan.languages.grammar import (
    CODE,
    COMMENT,
    PROSE,
    TOP_LEVEL,
    Language,
    LexErrorType,
    Mode,
    Rule,
    abandon,
    enter,
    leave,
    report,
    skip,
    switch,
)
from bracescan.languages.templates.markup import create_engine_dialects, create_template_fallback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bracescan._native.lexer.tables import Hook

NON_ELEMENT_RULES = (*HTML_COMMENTS, CDATA, HTML_DECLARATION)
UNCHECKED_CONTENT = Mode(PROSE)

_CAPTURED_END = r"</\1"
_JAVASCRIPT_TYPE = r"(?:module|(?:x-)?(?:java|ecma|j)script|jsx?|babel)"
# Wrappers that hide a script from legacy browsers and from XML parsers.
_SCRIPT_WRAPPER_RULES = (skip(r"<!--[^\n]*", COMMENT), skip(r"<!\[CDATA\[|(?<=\s)\]\]>", COMMENT))
# Inside a wrapper comment, an end tag with a matching start tag does not end the script.
_NESTED_SCRIPT_IN_COMMENT = r">(?=\s*<!--(?:[^<]+|<(?!/?script))*<script(?:[^-]+|-(?!->))*-->\s*</script)"
_CODE_IN_TAG = abandon(r"(?=\r?\n\s*(?:(?:import|export|const|let|var|function)\h+[\w{*]|\.[\w-]+\h*\{))")
# A browser shows such a tag as text. Without this rule, inserting the quote would pass as a repair of the tag.
_QUOTE_BEFORE_NAME = report(
    r"""<["'](?=[A-Za-z][\w.:-]*["']?\s+[\w.:@-]+=["'])""",
    LexErrorType("broken-tag", "a quote precedes this tag's name"),
)
_NESTED_START_TAG = report(
    r"(?<=^\h*)(?<![=?:&|]\g|=>\g)<(?:script|style)(?=[\s>])",
    LexErrorType("missing-end-tag", "the script or style before this one is never ended"),
    within=TOP_LEVEL,
)


def create_embedded_mode(language: str, root: Mode, *rules: Rule) -> Mode:
    return create_code_mode(
        *rules, _NESTED_START_TAG, *root.rules, language=language, angle_rules=tuple(root.angle_rules)
    )


def create_type_lookahead(value: str, attribute: str = "(?:type|lang)") -> str:
    return create_attribute_lookahead(rf"""{attribute}\s*=\s*["']?(?:(?:text|application)/)?{value}""")


def create_raw_tag_mode(content: Mode, attributes: tuple[Rule, ...], end: str = _CAPTURED_END) -> Mode:
    """Returns the start tag mode of a raw text element, whose `content` extends to the first `end`."""
    after_start_tag = Mode(CODE, [enter(">", content, until=rf"(?i)(?={end}{TAG_NAME_END})"), leave("(?=<)")])
    if content.language == "javascript":
        after_start_tag.rules.insert(0, enter(_NESTED_SCRIPT_IN_COMMENT, content, until=rf"(?<=-->\s*)(?={end})"))
    return create_tag_mode(switch("(?=>)", after_start_tag), EMPTY_HTML_ELEMENT, *attributes, _CODE_IN_TAG)


def create_raw_element_rule(
    pattern: str, content: Mode, start_hook: Hook, attributes: tuple[Rule, ...], end: str = _CAPTURED_END
) -> Rule:
    return enter(pattern, create_raw_tag_mode(content, attributes, end), hook=start_hook)


@cache
def _get_embedded_contents() -> tuple[tuple[str, str, Mode], ...]:
    """Returns (element name, attribute look-ahead, content mode) tuples. The first match applies."""
    script = create_embedded_mode("javascript", javascript.create_jsx_root(), *_SCRIPT_WRAPPER_RULES)
    has_lang_attribute = create_type_lookahead(r"\w", "lang")
    return (
        ("script", "(?=(?: setup)?>)", script),  # The most common case; needs no attribute search.
        (
            "script",
            create_type_lookahead(r"(?:ts|typescript)\b"),
            create_embedded_mode("typescript", javascript.create_plain_root()),
        ),
        ("script", create_type_lookahead(r"tsx\b"), create_embedded_mode("tsx", javascript.define_tsx().root)),
        (
            "script",
            create_type_lookahead(r"(?:(?:\w+\+)?json|importmap)\b"),
            create_embedded_mode("json", load_language("json").root),
        ),
        (
            "script",
            create_type_lookahead(rf"(?!{_JAVASCRIPT_TYPE}\b)[^\s\"'>]", "(?:type|lang|language)"),
            UNCHECKED_CONTENT,
        ),
        ("script", "", script),
        (
            "style",
            create_type_lookahead(r"(?:scss|postcss|pcss)\b"),
            create_embedded_mode("scss", css.create_scss_root()),
        ),
        ("style", create_type_lookahead(r"sass\b"), create_embedded_mode("sass", css.create_sass_root())),
        ("style", create_type_lookahead(r"less\b"), create_embedded_mode("less", css.create_less_root())),
        (
            "style",
            rf"(?={has_lang_attribute}|{create_type_lookahead(r'[a-z]', 'type')})(?!{create_type_lookahead('css')})",
            UNCHECKED_CONTENT,
        ),
        ("style", "", create_embedded_mode("css", css.create_css_root(), skip(r"(?<=^\h*)//[^\n{}]*$", COMMENT))),
    )


def create_script_and_style_rules(start_hook: Hook, attributes: tuple[Rule, ...], flags: str = "") -> list[Rule]:
    return [
        create_raw_element_rule(
            rf"{flags}<{name}{TAG_NAME_END}{condition}", content, start_hook, attributes, f"</{name}"
        )
        for name, condition, content in _get_embedded_contents()
    ]


@cache
def _create_root() -> Mode:
    attributes = get_plain_attribute_rules()
    tag_mode = create_tag_mode(END_OF_TAG, EMPTY_HTML_ELEMENT, *attributes, COMMENT_IN_TAG)
    rules = (
        *create_script_and_style_rules(tags.START_HTML, attributes, "(?i)"),
        *(
            create_raw_element_rule(
                rf"(?i)<{name}{TAG_NAME_END}", UNCHECKED_CONTENT, tags.START_HTML, attributes, f"</{name}"
            )
            for name in ("textarea", "title", "xmp")
        ),
        enter(START_TAG, tag_mode, hook=tags.START_HTML),
        create_end_tag_rule(tags.END_HTML),
        *NON_ELEMENT_RULES,
        _QUOTE_BEFORE_NAME,
        skip(r"\z", hook=tags.FINISH_HTML),
    )
    return Mode(PROSE, rules, is_scope=True)


def define_html() -> Language:
    generic_variant = create_template_fallback("html", _create_root())
    return Language("html", _create_root(), *create_engine_dialects(_create_root(), generic_variant), generic_variant)
