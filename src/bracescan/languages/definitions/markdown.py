"""Markdown. Front matter and fences are checked; fenced code is a literal, so conflict markers in it are examples."""

from bracescan._native.lexer.hooks import fences
from bracescan.languages.grammar import (
    CODE,
    COMMENT,
    FILE_START_DISTANCE,
    PROSE,
    STRING,
    GrammarVariant,
    Language,
    LexErrorType,
    Mode,
    create_dialect,
    create_fallback,
    enter,
    skip,
    switch,
)
from bracescan.languages.templates.overlay import overlay_template_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LINE_PREFIX = r"(?<=^[\h>*+\d.-]*)"
# The message order matches the error enum in ext/lexer/hooks/fences.pyx.
_UNTERMINATED_FENCE = LexErrorType(
    "unterminated-fence", "a code fence is never closed", "a code fence is not closed before the next one opens"
)
# The loaders of agent, skill and command files read these values as text, even if they are invalid YAML.
_TEXT_VALUE = (
    r"""(?<=^description):\h+[^\s"'\[{|>][^\n]*(?:\n\s*(?:<|user:|assistant:|Context:)[^\n]*)*"""
    r"|(?<=^argument-hint):(?:[^\n\[\]]+|\[(?:[^\n\[\]]+|\[[^\n\[\]]*\])*\])*$"
)
# Liquid removes its tags before Markdown is parsed, so they may share a line with a fence's closer.
_RAW_TAG = r"(?:\{%-?\h*(?:end)?raw\h*-?%\}\h*)?"
_LIQUID_FENCE = rf"^\h*```[^`\n]*(?:\n(?!\h*{_RAW_TAG}```)[^\n]*)*\n\h*{_RAW_TAG}```+\h*{_RAW_TAG}$"
FENCE_RULES = tuple(
    skip(pattern, STRING, hook=fences.FENCED_CODE, error_type=_UNTERMINATED_FENCE)
    for pattern in (rf"(?=```){_LINE_PREFIX}`+(?=[^`\n]*$)", rf"(?=~~~){_LINE_PREFIX}~+(?=[^~\n]*$)")
)


def _define_with_liquid_fallback(define_language: Callable[[Mode], Language], body: Mode) -> Language:
    """Returns `define_language(body)`, with a fallback for Liquid's raw tags beside a fence's closer."""
    language = define_language(body)
    liquid_body = Mode(PROSE, [skip(_LIQUID_FENCE, STRING), *body.rules], is_scope=body.is_scope)
    fallback = create_fallback(
        lambda: Language(language.name, define_language(liquid_body).root), r"raw\h*-?%\}\h*```|```\h*\{%"
    )
    return Language(language.name, language.root, *language.variants, fallback)


def _create_front_matter_dialect(
    name: str,
    body: Mode,
    fence: str,
    first_line: str,
    end: str,
    define_language: Callable[[str, Callable[[Mode], Mode]], Language],
) -> GrammarVariant:
    """Returns a front matter dialect. A `fence` without `first_line` or without `end` is a thematic break."""
    start = rf"\A{fence}\h*$"
    trigger_pattern = rf"{start}(?:\s|#[^\n]*)*{first_line}(?:[^\n]+|(?!{end})\n)*{end}"

    def define_with_body(body: Mode) -> Language:
        def create_document_mode(front_matter: Mode) -> Mode:
            return Mode(PROSE, [enter(start, front_matter, until=end), switch(r"\n(?!\A)", body)])

        return define_language(name, create_document_mode)

    return create_dialect(
        lambda: _define_with_liquid_fallback(define_with_body, body), trigger_pattern, FILE_START_DISTANCE
    )


def _define_with_yaml(name: str, create_document_mode: Callable[[Mode], Mode]) -> Language:
    from bracescan.languages.definitions import yaml

    template_fallback = create_fallback(
        lambda: Language(name, create_document_mode(yaml.create_templated_root())), yaml.TEMPLATE_TRIGGER
    )

    def define_prompt() -> Language:
        front_matter = Mode(
            CODE, [skip(_TEXT_VALUE, STRING), *yaml.create_root().rules], is_scope=True, language="yaml"
        )
        return Language(name, create_document_mode(front_matter))

    prompt_fallback = create_fallback(define_prompt, r"^(?:name|argument-hint|allowed-tools|alwaysApply):")
    return Language(name, create_document_mode(yaml.create_root()), template_fallback, prompt_fallback)


def _define_with_toml(name: str, create_document_mode: Callable[[Mode], Mode]) -> Language:
    from bracescan.languages.definitions.configuration import create_toml_root

    template_fallback = create_fallback(
        lambda: Language(name, create_document_mode(overlay_template_rules(create_toml_root(), tracks_blocks=False))),
        r"\{[{%]|<%",
    )
    return Language(name, create_document_mode(create_toml_root()), template_fallback)


def define_document(name: str, body: Mode) -> Language:
    """Returns a language of `body` after optional front matter."""
    dialects = (
        _create_front_matter_dialect(
            name, body, "---", r"""["']?[\w$.-]+["']?\h*:\s""", r"\n(?:---|\.\.\.)\h*$", _define_with_yaml
        ),
        _create_front_matter_dialect(name, body, r"\+\+\+", r"[\w\[]", r"\n\+\+\+\h*$", _define_with_toml),
    )
    return _define_with_liquid_fallback(lambda root: Language(name, root, *dialects), body)


def define_markdown() -> Language:
    html_blocks = (
        enter("^<!--", Mode(COMMENT), until="-->"),
        skip(r"(?=<pre[\h>])(?<=^\h*)<pre(?:[^<]+|(?!</?pre\b)<){0,2000}</pre>", PROSE),
    )
    return define_document("markdown", Mode(PROSE, [*FENCE_RULES, *html_blocks]))
