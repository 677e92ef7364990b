"""JSON, interface definitions and plain text."""

from bracescan.languages.common.angles import GENERIC_RULES
from bracescan.languages.common.code_modes import create_code_mode
from bracescan.languages.common.comments import C_COMMENTS, create_line_comment_rule
from bracescan.languages.common.literals import create_string_rule, create_word_after_string_rule
from bracescan.languages.grammar import (
    COMMENT,
    FILE_START_DISTANCE,
    TOP_LEVEL,
    Language,
    close_pair,
    create_dialect,
    create_fallback,
    open_pair,
    skip,
)


def _define_yaml() -> Language:
    from bracescan.languages.definitions.yaml import define_yaml

    return define_yaml()


def define_json() -> Language:
    """Returns JSON with JSONC comments and JSON5 single quotes, because both are often saved as .json."""
    url = skip(r"(?<=\w:)//")  # Outside a string only after a missing quote, which a comment would mask.
    string = create_string_rule('"', create_word_after_string_rule('"', word_start=r"/?\w"))
    root = create_code_mode(string, create_string_rule("'"), url, *C_COMMENTS, language="json")
    # .prettierrc, .eslintrc and similar files may be YAML.
    yaml = create_fallback(_define_yaml, r"\A(?:\s|#[^\n]*)*(?:---|[A-Za-z][\w-]*:\s)", FILE_START_DISTANCE)

    def define_commented_records() -> Language:
        """Returns JSON Lines with `#` lines between the records, which some loaders skip."""
        comment = skip(r"^#[^\n]*", COMMENT, within=TOP_LEVEL)
        return Language("json", create_code_mode(comment, *root.rules, language="json"))

    return Language("json", root, yaml, create_fallback(define_commented_records, "^#"))


def define_graphql() -> Language:
    block = create_string_rule('"""', skip(r'\\"""'), multiline=True, escapes=False, label="block string")
    return Language("graphql", create_code_mode(create_line_comment_rule("#"), block, create_string_rule('"')))


def _define_bash() -> Language:
    from bracescan.languages.definitions.shell import define_bash

    return define_bash()


def define_proto() -> Language:
    """Returns Protocol Buffers. OpenWrt's protocol handlers are shell scripts with the same extension."""
    return Language(
        "proto",
        create_code_mode(*C_COMMENTS, create_string_rule('"'), create_string_rule("'"), angle_rules=GENERIC_RULES),
        create_dialect(_define_bash, r"\A#!\h*/bin/(?:ba)?sh\b", FILE_START_DISTANCE),
    )


def define_thrift() -> Language:
    comments = (*C_COMMENTS, create_line_comment_rule("#"))
    return Language("thrift", create_code_mode(*comments, *map(create_string_rule, "\"'"), angle_rules=GENERIC_RULES))


def define_prisma() -> Language:
    return Language("prisma", create_code_mode(*C_COMMENTS, create_string_rule('"')))


def define_text() -> Language:
    return Language("text", create_code_mode(angle_rules=(open_pair("<", "<"), close_pair(">", "<"))))
