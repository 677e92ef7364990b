"""Razor: HTML in which `@` starts C#, and C# in which a tag starts HTML."""

from bracescan._native.lexer.hooks import tags
from bracescan.languages.common.code_modes import copy_rules, create_code_mode, create_interpolation_mode
from bracescan.languages.common.comments import create_block_comment_rule
from bracescan.languages.common.tags import (
    CDATA,
    END_OF_TAG,
    HTML_COMMENTS,
    HTML_DECLARATION,
    START_TAG,
    TAG_NAME,
    TAG_NAME_END,
    create_attribute_rules,
    create_end_tag_rule,
    create_tag_mode,
)
from bracescan.languages.definitions.csharp import define_csharp
from bracescan.languages.grammar import (
    CODE,
    COMMENT,
    LINE_END,
    PROSE,
    TOP_LEVEL,
    Language,
    Mode,
    Rule,
    create_fallback,
    create_missing_closer_error,
    enter,
    leave,
    skip,
    switch,
)

_COMMENT = create_block_comment_rule("@*", "*@")
# `dotnet new` removes these, and accepts a missing `#endif*@`.
_TEMPLATE_CONDITIONAL = enter(r"@\*#if\b", Mode(COMMENT, [leave(r"\*@")]))
_EMPTY_ELEMENT = skip("/>", hook=tags.SELF_CLOSING_HTML)  # Unlike in HTML, `/>` ends an unquoted value.
_DIRECTIVE = r"(?<=^\h*|\A)@(?:model|inject|inherits|implements|typeparam|attribute|using(?!\h+\()|page|rendermode)\h"
_STATEMENT = (
    r"@(?=\{|(?:if|for|foreach|while|switch|lock|await\h+foreach)[\s(]|(?:await\h+)?using\s*\("
    r"|(?:code|functions|do|try)\s*\{|helper\h+\w+\h*\()"
)
_STATEMENT_END = r"(?<=[};])(?!(?:\s|//[^\n]*|@\*[^*]*\*@)*(?:else\s*(?:if\b|[{/]|@\*)|(?:catch|finally|while)\s*[({]))"
# In C#, `<` after an operand on the same line is a comparison or starts type arguments.
_ELEMENT_IN_CODE = (
    rf"(?<![\w)\]<]\h*)(?={START_TAG})"
    rf"|(?<=@[\w.]+\h*|\)\h*)(?=<[A-Za-z][\w.-]*(?:\h*/?>(?!\()|\h+[\w@:-]+=[\"']))"
)
# The rest of a start tag that has attributes and is not self-closing.
_OPEN_TAG_ATTRIBUTES = r"""\s(?:[^<>"']+|"[^"]*"|'[^']*')*(?<!/)>"""
# The `partial` tag helper needs no end tag.
_VOID_PARTIAL = rf"<partial(?={_OPEN_TAG_ATTRIBUTES}(?!(?:[^<]+|<(?!/?partial\b))*</partial))"
# SVG's `<text x="0">`, whose end tag must not end Razor's `<text>`.
_SVG_TEXT = rf"<text(?={_OPEN_TAG_ATTRIBUTES})"
# Part of a page, or upper-case tag names.
_HTML_TRIGGER = r"</?(?:html|body)\b|<(?<!\w.)/?[A-Z]+\d?[\s>]"
# Tags that are text to the parser or are in a template conditional, so their counterparts have no match.
_EMITTED_TAG_TRIGGER = r"@:[^\n<]{0,200}<|Raw\h*\([^\n<]{0,200}</?\w|</?@|@\*#if\b"


def _create_transition_rules(statement: Mode, parentheses: Mode, index: Mode, directive: Mode) -> tuple[Rule, ...]:
    """Returns the rules for `@` in markup. After a word, as in an email address, only `@(` and `@{` start code."""
    implicit_expression = Mode(
        CODE,
        [
            skip(r"[?!]?\.\w+"),
            enter(r"!?\(", parentheses, opens="("),
            enter(r"[?!]?\[", index, opens="["),
            leave("(?=.)"),
        ],
    )
    return (
        skip("@@", PROSE),
        _TEMPLATE_CONDITIONAL,
        _COMMENT,
        enter(_DIRECTIVE, directive),
        enter(rf"(?:(?<!\w)|(?=@\{{)){_STATEMENT}", statement),
        enter(r"@\(", parentheses, opens="("),
        enter(r"(?<![^\W_])@(?:await\h+)?\w+", implicit_expression),
    )


def _create_root(is_html: bool = False, checks_outer_tags: bool = True) -> Mode:
    """Returns the markup mode. With `is_html`, tag names are case-insensitive and the file may be a fragment."""
    start_hook, end_hook, finish_hook = (
        (tags.START_HTML, tags.END_HTML, tags.FINISH_HTML)
        if is_html
        else (tags.START_COMPONENT, tags.END_COMPONENT, tags.FINISH_COMPONENT)
    )
    statement = create_code_mode(leave(_STATEMENT_END, within=TOP_LEVEL))
    directive = create_code_mode(leave(LINE_END, within=TOP_LEVEL))
    parentheses, index = create_interpolation_mode("("), create_interpolation_mode("[")
    unopened_block = create_code_mode()  # A block without its `{` stays code, so that its `}` is unmatched.
    transitions = (
        enter(r"^@(?:code|functions)?(?=\h*$)(?!\s*\{)", unopened_block),
        *_create_transition_rules(statement, parentheses, index, directive),
    )

    attributes = (*transitions, *create_attribute_rules(*transitions))
    raw_text = Mode(PROSE, [leave(rf"(?i)(?=</\1{TAG_NAME_END})"), *transitions])
    raw_element = rf"(?i)<(script|style|textarea){TAG_NAME_END}"
    raw_tag = create_tag_mode(switch(">", raw_text), _EMPTY_ELEMENT, *attributes)
    text_rules = (*transitions, *HTML_COMMENTS, CDATA, skip(rf"</?!{TAG_NAME}", PROSE), HTML_DECLARATION)

    def create_markup_mode(end_of_tag: Rule) -> Mode:
        tag_mode = create_tag_mode(end_of_tag, _EMPTY_ELEMENT, *attributes)
        rules = (
            *text_rules,
            enter(raw_element, raw_tag, hook=start_hook),
            enter(_VOID_PARTIAL, tag_mode),
            enter(START_TAG, tag_mode, hook=start_hook),
            create_end_tag_rule(end_hook),
        )
        return Mode(PROSE, rules, is_scope=True)

    element = create_markup_mode(skip(">", hook=tags.END_START_TAG))
    # The tags in `<text>` need not balance.
    text_element = Mode(
        PROSE, [leave("</text>"), *text_rules], error_type=create_missing_closer_error("text", "</text>")
    )
    text_rule = enter("<text>", text_element)
    text_element.add_rules(text_rule, enter(_SVG_TEXT, text_element))
    code = create_code_mode(
        _COMMENT,
        enter("@:", Mode(PROSE, [leave(LINE_END), *transitions])),
        text_rule,
        enter(_ELEMENT_IN_CODE, element),
        *HTML_COMMENTS,
        leave(f"(?=</{TAG_NAME}>)"),  # Markup resumes, so a missing closer is a single error.
        *define_csharp().root.rules,
    )
    for mode in (statement, unopened_block, directive, parentheses, index):
        mode.language = "csharp"
        copy_rules(code, mode)

    unpaired_tag_rules = (*text_rules, enter(raw_element, raw_text))
    section = Mode(PROSE, [leave(r"\}", closes="{"), *unpaired_tag_rules], brackets="{}")
    root = Mode(
        PROSE, [skip(r"@section\h+\w+", CODE), enter(r"(?<=@section\h+\w+\s*)\{", section, opens="{")], is_scope=True
    )
    if checks_outer_tags:
        return root.add_rules(*create_markup_mode(END_OF_TAG).rules, skip(r"\z", hook=finish_hook))
    return root.add_rules(*unpaired_tag_rules)


def define_razor() -> Language:
    """Returns Razor components, in which `<Input>` is not `<input>`, with fallbacks for the looser HTML of views."""
    return Language(
        "razor",
        _create_root(),
        create_fallback(lambda: Language("razor", _create_root(is_html=True)), _HTML_TRIGGER),
        create_fallback(lambda: Language("razor", _create_root(checks_outer_tags=False)), _EMITTED_TAG_TRIGGER),
    )
