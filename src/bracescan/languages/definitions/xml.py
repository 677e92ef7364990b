"""XML, in which every element must be closed."""

from functools import cache

from bracescan._native.lexer.hooks import tags
from bracescan.languages.common.literals import create_string_rule
from bracescan.languages.common.tags import (
    CDATA,
    EMPTY_ELEMENT,
    END_OF_TAG,
    QUOTES,
    UNTERMINATED_TAG,
    XML_COMMENT,
    create_attribute_value_mode,
    create_end_tag_rule,
    create_tag_mode,
)
from bracescan.languages.grammar import (
    CODE,
    FILE_START_DISTANCE,
    PROSE,
    STRING,
    Language,
    LexErrorType,
    Mode,
    Rule,
    abandon,
    create_fallback,
    create_unchecked_fallback,
    enter,
    leave,
    report,
    skip,
)
from bracescan.languages.templates.markup import create_template_fallback

# Illustrator exports a layer name such as `<Group>` unescaped, which is valid in an SVG that is inlined in HTML.
_LAYER_NAME = r'''(?<=\s(?:data-name|id)=)"<[\w ]+>"'''


@cache
def _create_root(*attribute_rules: Rule) -> Mode:
    missing_quote = abandon("(?=<)", hook=tags.MISSING_QUOTE)
    tag_mode = create_tag_mode(
        END_OF_TAG,
        EMPTY_ELEMENT,
        *attribute_rules,
        *(enter(quote, create_attribute_value_mode(quote, missing_quote)) for quote in QUOTES),
    )
    instruction = Mode(PROSE, [leave(r"\?>")], error_type=LexErrorType("broken-tag", "missing `?>`", closer="?>"))
    declaration = Mode(CODE, [END_OF_TAG], brackets="()[]", error_type=UNTERMINATED_TAG)
    prolog = (
        XML_COMMENT,
        enter("<!", declaration),
        enter(r"<\?xml(?=\s)", Mode(CODE, [leave(r"\?>"), *tag_mode.rules[2:]], error_type=instruction.error_type)),
        enter(r"<\?", instruction),
    )
    declaration.add_rules(*prolog, *(create_string_rule(quote, multiline=True, escapes=False) for quote in QUOTES))
    rules = (
        enter(r"<(?=[A-Za-z_:\x80-\xff])", tag_mode, hook=tags.START_XML),
        create_end_tag_rule(tags.END_XML, "</"),
        CDATA,
        *prolog,
        report("<", LexErrorType("broken-tag", "this `<` starts no tag; in text it is written `&lt;`")),
    )
    return Mode(PROSE, rules, is_scope=True)


def define_xml() -> Language:
    """Returns XML. Other formats also use extensions such as .config and .props, but do not start with a tag."""
    return Language(
        "xml",
        _create_root(),
        create_template_fallback("xml", _create_root()),
        create_fallback(
            lambda: Language("xml", _create_root(skip(_LAYER_NAME, STRING))),
            rf"{_LAYER_NAME}(?=(?:[^<]+|<(?!/svg>))*<)",
        ),
        create_unchecked_fallback("xml", r"\A\s*[^\s<](?![^<>\n]{0,500}>)", FILE_START_DISTANCE),
    )
