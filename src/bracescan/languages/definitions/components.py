"""Vue, Svelte and Astro: HTML with expressions, in which `<Input>` is a component and not `<input>`."""

from bracescan._native.lexer.delimiters import Block, Category
from bracescan._native.lexer.hooks import tags
from bracescan.languages.common.code_modes import copy_rules
from bracescan.languages.common.literals import create_string_rule
from bracescan.languages.common.tags import (
    COMMENT_IN_TAG,
    EMPTY_HTML_ELEMENT,
    END_OF_TAG,
    HTML_COMMENTS,
    QUOTES,
    START_TAG,
    TAG_NAME,
    TAG_NAME_END,
    create_attribute_rules,
    create_attribute_value_mode,
    create_end_tag_rule,
    create_tag_mode,
    get_plain_attribute_rules,
)
from bracescan.languages.definitions import javascript, jsx
from bracescan.languages.definitions.html import (
    NON_ELEMENT_RULES,
    UNCHECKED_CONTENT,
    create_embedded_mode,
    create_raw_element_rule,
    create_raw_tag_mode,
    create_script_and_style_rules,
    create_type_lookahead,
)
from bracescan.languages.grammar import (
    BRACKETS,
    CODE,
    COMMENT,
    PROSE,
    TOP_LEVEL,
    Language,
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
    skip,
    switch,
)

_UNMATCHED_BRACE = close_pair(r"\}", "{")


def _add_typescript_rules(mode: Mode, root: Mode | None = None) -> Mode:
    mode.language = "typescript"
    copy_rules(root or javascript.create_plain_root(), mode)
    return mode


def _create_vue_expression_rule(quote: str) -> Rule:
    """Returns the rule for a directive value, which ends at `quote` even inside a comment."""
    comment = enter("//", Mode(COMMENT, [leave(rf"(?=[\n{quote}])")]))
    value = create_attribute_value_mode(quote, comment, abandon(rf"(?=</{TAG_NAME}>)", hook=tags.MISSING_QUOTE))
    expression = Mode(CODE, value.rules, brackets=BRACKETS, error_type=value.error_type)
    return enter(f"(?<==){quote}", _add_typescript_rules(expression))


def _create_vue_directive_rules() -> tuple[Rule, Rule]:
    directive = Mode(CODE, [*map(_create_vue_expression_rule, QUOTES), leave(r"\s"), leave(r"""(?=[<>/"'])""")])
    return enter(r"(?<=\s)[:@#]", directive), enter(r"(?<=\s)v-", directive)


def _create_vue_root(has_expressions: bool) -> Mode:
    start_hook, plain_rules = tags.START_VUE, get_plain_attribute_rules()
    directives = _create_vue_directive_rules() if has_expressions else ()
    custom_block = create_raw_element_rule(
        rf"(?<![ \t])<(?!template{TAG_NAME_END})(?=[A-Za-z])({TAG_NAME})", UNCHECKED_CONTENT, start_hook, plain_rules
    )
    custom_block.within = TOP_LEVEL.encode()
    other_language = "<template" + create_type_lookahead(r"(?!html)\w", "lang")
    root = Mode(PROSE, create_script_and_style_rules(start_hook, plain_rules), is_scope=True).add_rules(
        create_raw_element_rule(other_language, UNCHECKED_CONTENT, start_hook, plain_rules, "</template"),
        create_raw_element_rule(
            rf"<(textarea){TAG_NAME_END}", UNCHECKED_CONTENT, start_hook, (*directives, *plain_rules)
        ),
        custom_block,
        enter(START_TAG, create_tag_mode(END_OF_TAG, EMPTY_HTML_ELEMENT, *directives, *plain_rules), hook=start_hook),
        create_end_tag_rule(tags.END_VUE),
        *NON_ELEMENT_RULES,
    )
    if not has_expressions:
        return root
    # The second brace of `{{` is lexed as part of the expression, which ends at `}}` even inside a comment.
    expression = jsx.create_child_expression_mode().add_rules(skip(r"//(?:[^\n}]|\}(?!\}))*", COMMENT))
    return root.add_rules(enter(r"\{(?=\{)", _add_typescript_rules(expression), opens="{"))


def define_vue() -> Language:
    """Returns Vue. The fallback covers `v-pre`, under which expression syntax is plain text."""
    return Language(
        "vue",
        _create_vue_root(True),
        create_fallback(lambda: Language("vue", _create_vue_root(False)), r"(?<=\sv)-pre[\s>]"),
    )


def _create_svelte_block_rules() -> tuple[Rule, ...]:
    end_rules = (leave(r"\}", within=TOP_LEVEL + "(["), abandon(rf"(?=</{TAG_NAME}>|\{{[/:#][a-z]+[\s}}])"))
    block_header = _add_typescript_rules(
        Mode(CODE, end_rules, brackets=BRACKETS, error_type=create_missing_closer_error("block tag", "}"))
    )
    block, closer = Block(Category.TEMPLATE_BLOCK, "{/<name>}"), r"\{\s*/(if|each|await|key|snippet)\b"
    return (
        enter(r"\{\s*#([a-z]+)", block_header, opens=block),
        continue_pair(r"\{\s*:[a-z]+", block, block_header),
        close_pair(closer + r"\s*\}", block),
        close_pair(closer, block, block_header),
    )


def define_svelte() -> Language:
    start_hook = tags.START_COMPONENT
    value = enter(r"\{", _add_typescript_rules(jsx.create_attribute_expression_mode()), opens="{")
    attributes = (
        value,
        _UNMATCHED_BRACE,
        *create_attribute_rules(value),
        COMMENT_IN_TAG,
    )
    rules = (
        *create_script_and_style_rules(start_hook, (value, *get_plain_attribute_rules())),
        create_raw_element_rule(
            "<template" + create_type_lookahead(r"(?!html)\w", "lang"),
            UNCHECKED_CONTENT,
            start_hook,
            attributes,
            "</template",
        ),
        create_raw_element_rule(rf"<(textarea){TAG_NAME_END}", UNCHECKED_CONTENT, start_hook, attributes),
        enter(
            START_TAG,
            create_tag_mode(END_OF_TAG, skip("(?<!=)/>", hook=tags.SELF_CLOSING_HTML), *attributes),
            hook=start_hook,
        ),
        create_end_tag_rule(tags.END_COMPONENT),
        *NON_ELEMENT_RULES,
        *_create_svelte_block_rules(),
        enter(r"\{", _add_typescript_rules(jsx.create_child_expression_mode()), opens="{"),
        skip(r"\z", hook=tags.FINISH_COMPONENT),
    )
    return Language("svelte", Mode(PROSE, rules, is_scope=True))


def define_astro() -> Language:
    start_hook = tags.START_COMPONENT
    child, attribute, element = (
        jsx.create_child_expression_mode(),
        jsx.create_attribute_expression_mode(),
        Mode(PROSE, is_scope=True),
    )
    expression = javascript.create_script_mode(*HTML_COMMENTS, *jsx.create_element_start_rules(element))
    attributes = (
        enter(r"\{", _add_typescript_rules(attribute, expression), opens="{"),
        _UNMATCHED_BRACE,
        create_string_rule("`", multiline=True, label="template literal"),
        *get_plain_attribute_rules(),
    )
    markup_rules = (
        *create_script_and_style_rules(start_hook, attributes),
        create_end_tag_rule(tags.END_COMPONENT, "</"),
        *NON_ELEMENT_RULES,
        enter(r"\{", _add_typescript_rules(child, expression), opens="{"),
    )
    raw_directive = switch(
        rf"(?<=\sis)(?=:raw\b)(?<=<(?=({TAG_NAME}))[^<]*):raw", create_raw_tag_mode(UNCHECKED_CONTENT, attributes)
    )

    def create_start_tag_rule(end: Rule) -> Rule:
        return enter(
            "<(?=[A-Za-z>])", create_tag_mode(end, EMPTY_HTML_ELEMENT, raw_directive, *attributes), hook=start_hook
        )

    # In an expression, a void element may be the entire markup.
    element.add_rules(
        *markup_rules, create_start_tag_rule(skip(">", hook=tags.END_START_TAG)), *jsx.RETURN_TO_CODE_RULES
    )
    script = create_embedded_mode(
        "typescript", javascript.create_plain_root(), leave(r"(?<=^\h*)---|(?<=[\s;])---\h*$")
    )
    script.error_type = create_unterminated_error("front matter", "---")
    front_matter = enter(r"(?<=\A\g)---", script)
    page_rules = (
        front_matter,
        *markup_rules,
        create_start_tag_rule(END_OF_TAG),
        skip(r"\z", hook=tags.FINISH_COMPONENT),
    )
    return Language("astro", Mode(PROSE, page_rules, is_scope=True))
