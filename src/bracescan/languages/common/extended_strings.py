"""The strings of Swift and CUE, whose delimiters and escapes may be extended with any number of `#`."""

from bracescan.languages.common.literals import MIRRORED_OPENER, create_string_rule
from bracescan.languages.grammar import (
    LINE_END,
    STRING,
    Mode,
    Rule,
    abandon,
    create_unterminated_error,
    enter,
    leave,
    skip,
)

_LINE_START = r"(?<=^\h*)"  # Only here do three quotes end a multiline string.


def create_extended_string_rules(quote: str, interpolation_mode: Mode, *end_rules: Rule) -> tuple[Rule, ...]:
    """Returns rules for single and triple `quote` strings, in which `\\(` enters `interpolation_mode`.

    `end_rules` apply in a one-line string without `#`.
    """

    def create_raw_string_mode(end: str) -> Mode:
        rules = [enter(r"\\\1\(", interpolation_mode, opens="("), skip(r"\\\1."), leave(end + r"\1")]
        return Mode(STRING, rules, error_type=create_unterminated_error("raw string", MIRRORED_OPENER))

    interpolation = enter(r"\\\(", interpolation_mode, opens="(")
    return (
        enter(rf"(#+){quote * 3}(?=\h*$)", create_raw_string_mode(_LINE_START + quote * 3)),
        enter(f"(#+){quote}", create_raw_string_mode(quote).add_rules(abandon(LINE_END))),
        create_string_rule(quote * 3, interpolation, skip(rf"(?!{_LINE_START}){quote * 3}"), multiline=True),
        create_string_rule(quote, interpolation, *end_rules),
    )
