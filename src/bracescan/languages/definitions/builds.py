"""Make and CMake."""

from bracescan._native.lexer.delimiters import Block, Category
from bracescan.languages.common.blocks import KeywordSyntax
from bracescan.languages.common.comments import create_line_comment_rule
from bracescan.languages.common.literals import (
    BACKSLASH_ESCAPES,
    CLOSER_BY_OPENER,
    LINE_CONTINUATION,
    create_raw_string_rule,
    create_string_rule,
)
from bracescan.languages.grammar import (
    CODE,
    COMMENT,
    FILE_START_DISTANCE,
    LINE_END,
    STATEMENT_LEVEL,
    GrammarVariant,
    Language,
    LexErrorType,
    Mode,
    Rule,
    abandon,
    close_pair,
    continue_pair,
    create_missing_closer_error,
    create_unchecked_fallback,
    create_unterminated_error,
    enter,
    escape_pattern,
    leave,
    open_pair,
    skip,
)

_ESCAPED_DOLLAR = skip(r"\$\$")
_ESCAPED_BACKSLASH = skip(r"\\\\")
# The first statement is not a command, even one that lacks its `(`, and no line starts with a typical command.
_NON_CMAKE_TRIGGER = (
    r"""(?i)\A(?=(?:\s+|#(?!\[=*\[)[^\n]*)*(?:[<\[]|(?![#@"(]|\w+\s*\(|[^()]*\)).))"""
    r"(?:[^(]+|(?<!^\h*(?:set|include|end[a-z]+|(?:add|find|target|cmake)_\w+)\h*)\()*\z"
)


def create_patch_fallback(name: str) -> GrammarVariant:
    """Returns the fallback for a diff that is named after the file it changes, such as Makefile.patch."""
    return create_unchecked_fallback(name, r"^@@ -\d", max_distance=4096)


def _create_make_reference_rules(*rules: Rule) -> list[Rule]:
    """Returns reference rules. Make pairs only the bracket kind that opened a reference, and has no quoting."""
    references = [_ESCAPED_DOLLAR]
    for kind in "({":
        end = CLOSER_BY_OPENER[kind]
        body = Mode(CODE, [leave(escape_pattern(end), closes=kind), *rules], brackets=kind + end)
        body.error_type = create_missing_closer_error("reference", end)
        references.append(enter(escape_pattern("$" + kind), body, opens=kind))
    return references


def _create_make_define_rule() -> Rule:
    """Returns the rule for a `define`, which may contain others. An unclosed reference ends at the `endef`."""
    body = Mode(CODE, error_type=LexErrorType("unbalanced-directive", "missing `endef` for this `define`"))
    define = enter(r"(?<![^\s])(?=define\h)(?<=(?<!\\\r?\n)^ *(?:(?:override|export)\h+)*)define\h+(?![:+?]?=)", body)
    body.add_rules(
        define, leave(r"(?<![^\s])endef\b(?<=^\h*endef)"), *_create_make_reference_rules(abandon(r"(?=\n\h*endef\b)"))
    )
    return define


def _create_make_conditional_rules() -> list[Rule]:
    """A directive may be indented with a tab, like a recipe, in which `if` and `else` are the shell's."""
    block = Block(Category.CONDITIONAL, "endif")
    keywords = KeywordSyntax(r"^\s", before=r"(?<=(?<!\\\r?\n)^\h*)", after=r"(?![\w./-]|\h*[:+?]?=)")
    automake_if = r"if(?<=^if)(?=\h+!?\w+\h*(?:$|#))"
    return keywords.create_rules(block, f"ifn?(?:eq|def) {automake_if}", r"else(?<=^\x20*else)", "endif")


def _create_cmake_block_rules() -> list[Rule]:
    rules, line_start = [], r"(?<=(?:^|\))\h*)"
    for name in ("if", "foreach", "while", "function", "macro", "block"):
        block = Block(Category.KEYWORD_BLOCK, f"end{name}()")
        opener, closer = (rf"(?i)(?<![^\s)])(?={word}){line_start}{word}" for word in (name, f"end{name}"))
        rules += [
            open_pair(rf"{opener}(?=\h*\()", block),
            open_pair(rf"{opener}(?!\w+\h*\()", block, within=STATEMENT_LEVEL),  # Its `(` is missing.
            close_pair(rf"{closer}(?:\h*\([\w\h]*\)|(?!\w+\h*\())", block),
        ]
        if name == "if":
            rules.append(continue_pair(rf"(?i)(?<![^\s)])(?=els){line_start}else(?:if)?(?=\h*\()", block))
    return rules


def define_make() -> Language:
    """Returns Make. A recipe is shell code only after expansion, so only its references are checked."""
    single_line_rules = (_ESCAPED_BACKSLASH, LINE_CONTINUATION, abandon(LINE_END))
    comment = enter("#", Mode(COMMENT, single_line_rules))
    condition = Mode(
        CODE, [*single_line_rules], brackets="()", error_type=create_missing_closer_error("condition", ")")
    )
    condition.add_rules(leave(r"\)", closes="("))
    rules = [
        skip(r"\\[\\#]"),
        comment,
        *_create_make_reference_rules(*single_line_rules),
        enter(r"(?<=^ *(?:else\h+)?ifn?eq\h*)\(", condition, opens="("),
        _create_make_define_rule(),
        *_create_make_conditional_rules(),
    ]
    return Language("make", Mode(CODE, rules), create_patch_fallback("make"))


def define_cmake() -> Language:
    variable = Mode(CODE, error_type=create_missing_closer_error("reference", "}"))
    reference = enter(r"\$(?:ENV|CACHE)?\{", variable, opens="{")
    variable.add_rules(leave(r"\}", closes="{"), reference, *BACKSLASH_ESCAPES)
    variable.add_rules(abandon(r"""(?=["\r\n]|[\h)\]](?![^\n"${}]{0,80}\}))"""))
    rules = [
        enter(r"#\[(=*)\[", Mode(COMMENT, error_type=create_unterminated_error("comment", "]]")), until=r"\]\1\]"),
        create_line_comment_rule("#"),
        create_raw_string_rule(r"(?<=[\s(])\[(=*)\[", r"\]\1\]", "bracket argument", "]]"),
        create_string_rule('"', reference, multiline=True),
        *BACKSLASH_ESCAPES,
        reference,
        *_create_cmake_block_rules(),
    ]
    # The extension is also used for the input of configure_file(), and for patches.
    foreign_text = create_unchecked_fallback("cmake", r"(?<=^\h*)#\h*cmakedefine|\Adiff --git |\A#![^\n]*(?<=sh\s*)")
    return Language(
        "cmake",
        Mode(CODE, rules, brackets="()"),
        foreign_text,
        create_unchecked_fallback("cmake", _NON_CMAKE_TRIGGER, FILE_START_DISTANCE),
        create_patch_fallback("cmake"),
    )
