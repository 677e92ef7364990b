"""The Bourne shell family: sh, ksh, bash and zsh."""

from functools import cache

from bracescan._native.lexer.delimiters import Block, Category
from bracescan.languages.common.blocks import AFTER_COMMENT_LINE, LINE_GAP, KeywordSyntax, create_parentheses_pattern
from bracescan.languages.common.comments import create_line_comment_rule
from bracescan.languages.common.literals import BACKSLASH_ESCAPES, create_string_mode, create_string_rule
from bracescan.languages.grammar import (
    CODE,
    PROSE,
    STRING,
    TOP_LEVEL,
    Language,
    Mode,
    Rule,
    abandon,
    close_pair,
    continue_pair,
    create_fallback,
    create_missing_closer_error,
    create_unchecked_fallback,
    create_unterminated_error,
    enter,
    enter_heredoc,
    leave,
    open_pair,
    skip,
    switch,
)

# A word is reserved only at the start of a command, which may be directly after another reserved word.
_RESERVED_WORD = r"(?<![^\s;&|(){`])(?:if|then|elif|else|while|until|do|time|fi|done|esac|[!{}])(?=\s)"
_RESERVED_WORDS = f"(?:{_RESERVED_WORD}{LINE_GAP})*"
_COMMON_COMMAND_START = r"[^\\\r][\n;&|]\h*(?:if )?"  # a fast path, tried first
_COMMAND_START = (
    rf"(?<={_COMMON_COMMAND_START}|(?:\A|(?:^|\A|[;&|(){{`]|\s\]\]){LINE_GAP}){_RESERVED_WORDS}"
    rf"|\{{{LINE_GAP}|{AFTER_COMMENT_LINE})"
)
_WORD_END = r"(?![^\s;&|()<>`])"

# Escaped whitespace continues the word, so a `#` after it starts no comment.
_ESCAPES = (skip(r"\\[\h;&]#"), *BACKSLASH_ESCAPES)
_COMMENTS = (create_line_comment_rule(r"(?<=[\s;&])#"), create_line_comment_rule(r"(?<=[(|)]|\A)#(?=\h)"))
_SINGLE_QUOTES = (
    enter(r"\$'", create_string_mode("'", multiline=True)),
    create_string_rule("'", multiline=True, escapes=False),
)
_PROCESS_ID = skip(r"\$\$")

_HEREDOC_WORD = r"""\h*(?:'([^'\n]*)'|"([^"\n]*)"|\\([^\s;&|()<>'"`]+))"""
_BARE_HEREDOC_WORD = r"""\h*(?!\d+\h*\)|[\w$\h+*-]*\])([^\s;&|()<>'"`\\=][^\s;&|()<>'"`\\]*)"""
# A pattern has one capture, so the terminator of a word such as `E"O"F` is matched by its first part only.
_MIXED_HEREDOC_WORD = r"""\h*(?:'([^'\n]+)'|"([^"\n]+)"|\\?([\w.-]+))(?:'[\w.-]*'|"[\w.-]*"|\\?[\w.-]+)+""" + _WORD_END
_HEREDOC_END = r"(?:$|\z|(?=\)))"
_UNTERMINATED_HEREDOC = create_unterminated_error("heredoc")

# `[` is a command, and `]` its last argument. Elsewhere they are literal characters.
_TEST_COMMAND = (
    open_pair(rf"(?<![^\s;&|(]){_COMMAND_START}\[(?=\h)", "["),
    close_pair(r"\]", "[", within="["),
)

_FUNCTION_HEADER = r"(?<=(?:\b(?:function|coproc)\h+[^\s]+|\bfunction|\balways|\]\])\h+)"
_GROUP_END = r"(?<=(?:^|[;&)]|\s\]\])\h*(?:(?<![^\s;])(?:fi|done|esac|\})\h*)*)"
_RESERVED_BRACES = (
    open_pair(rf"(?:{_COMMAND_START}|{_FUNCTION_HEADER})\{{(?=[\s(\\])", "{"),
    open_pair(r"(?<=^\h*)@test\h(?:(?!\h\{\s)[^\n]){1,500}\h\{", "{"),  # A Bats test's name is plain text.
    close_pair(rf"{_GROUP_END}\}}(?=\}}*{_WORD_END})", "{"),
    close_pair(r"(?<=(?:^|;)\h*\})\}", "{"),
)
# In zsh, a standalone brace is a reserved word at any position.
_STANDALONE_BRACES = (
    open_pair(r"(?<![^\s;&|()])\{(?=\s)", "{"),
    # A command may adjoin the brace, as in `{a; b;}`. In `{a}` and in a brace expansion, neither brace is paired.
    open_pair(rf"{_COMMAND_START}\{{(?=(?:[^{{}}\n]|\{{[^{{}}\n]*\}}){{1,500}}(?:(?<=[\s;])\}}|\n))", "{"),
    close_pair(rf"(?<=[\s;])\}}{_WORD_END}", "{"),
)

# In zsh, and in an extended glob, this is a pattern.
_UNSPACED_COMMENT = create_line_comment_rule(r"(?<=[^@!+*?]\(|[\s|]\|)#")

_FINAL_COMMAND = r"""(?:exit(?:\h+[\w$?]+)?[\h;]*$|exec\h+[A-Za-z"$/][^\n'\\<]*$)"""
_SHELL_LINE = (
    r"(?:[})]|;;|(?:fi|done|esac|else)\h*(?:$|[;#<>|])|(?:if|elif|while)\h+[\[!]|for\h+\w+\h+in\h|case\h+[\"$]"
    r"|(?:echo|printf|export|local|cd|exit|function)\h|\w+=\S|[\w:-]+\h*\(\)|[\w./-]+\h[^\n$]{0,200}\$[\w{(])"
)
# The shell never parses the remaining text: an archive, or a program in another language. Shell code is still checked.
_PAYLOAD = switch(
    rf"\n(?<!(?:&&|\|)\s*)(?::;\h*{_FINAL_COMMAND}|{_FINAL_COMMAND}(?!(?:\s+|#[^\n]*)*{_SHELL_LINE}))",
    Mode(PROSE),
    within=TOP_LEVEL,
)
# A program that starts as a shell script only to execute its own interpreter.
_INTERPRETER = r"(?:wish|tclsh|expect|python|perl|ruby|node|guile|racket|emacs|sbcl|scala|swipl|lua|php)"
_POLYGLOT_TRIGGER = (
    rf"""\bexec["']?\h(?:(?!{_INTERPRETER})[^\n]){{0,80}}{_INTERPRETER}(?:[^\n$]|\$(?!\{{?(?:argv)?0)){{0,120}}"""
    r"""\$\{?(?:argv)?0\}?"?\s"""
    r"""|\A#![^\n]*\n(?:#[^\n]*\n)*(?:'{3}|"{3})"""
)

_IF, _LOOP, _CASE = (Block(Category.KEYWORD_BLOCK, closer) for closer in ("fi", "done", "esac"))
_SUBSTITUTION = "[$<>=]" + create_parentheses_pattern(3, r"[^()\n]{1,500}")
# In `((a); (b))`, the parentheses are those of subshells.
_ARITHMETIC_START = rf"\((?=\()(?!{create_parentheses_pattern(3)}\s*[;&|#])"
_KEYWORDS = KeywordSyntax(
    r"^\s;&|()`",
    before=rf"(?<={_COMMON_COMMAND_START}"
    rf"|(?:^|\A|(?<!\\)[;&|(]|\)(?<!{_SUBSTITUTION})|\s\]\]|\b(?:for|select|function)\h+[\w:-]+)"
    rf"{LINE_GAP}{_RESERVED_WORDS}|{AFTER_COMMENT_LINE})",
    after=_WORD_END,
)
# A command where a pattern is expected: the `esac` is missing.
_COMMAND_AFTER_ARMS = r"(?:fi|done|else|elif|if|for|while|case|function)(?![^\s;]|\h*[|)])|[\w:-]+\h*\(\)"


def _create_block_rules() -> list[Rule]:
    return [
        *_KEYWORDS.create_rules(_IF, "if", "then el(?:se|if)", "fi"),
        *_KEYWORDS.create_rules(_LOOP, "do", closers="done"),
        *_KEYWORDS.create_rules(_CASE, closers="esac"),
    ]


def _create_zsh_block_rules(condition: Mode) -> list[Rule]:
    """Returns rules that allow the short forms of `if`, which have neither `then` nor `fi`."""
    condition.add_rules(leave(_KEYWORDS.create_pattern("then"), within=_IF))
    return [
        continue_pair(_KEYWORDS.create_pattern(r"elif(?![^\n]*(?<=\{\r?))"), _IF, condition, within=_IF),
        *_KEYWORDS.create_rules(_IF, "then", closers="fi"),
        *_KEYWORDS.create_ambiguous_middles(_IF, "else"),
        *_KEYWORDS.create_rules(_LOOP, "do", closers="done"),
        *_KEYWORDS.create_rules(_CASE, closers="esac"),
    ]


def _create_enclosed_mode(label: str, end: str, brackets: str) -> Mode:
    return Mode(CODE, brackets=brackets, error_type=create_missing_closer_error(label, end))


def _create_parameter_mode() -> Mode:
    """Returns the mode for `${ }`, where brackets are pattern characters."""
    return Mode(
        STRING,
        [
            leave(r"\}", closes="{"),
            skip(r"\A\([^)\n]{0,40}\)"),  # zsh flags, which accept any delimiter
            abandon(r"""(?=["\n\])])(?<=\A\w+)"""),
            *BACKSLASH_ESCAPES,
        ],
        error_type=create_missing_closer_error("expansion", "}"),
    )


def _create_case_rules(word_rules: tuple[Rule, ...], has_blocks: bool) -> tuple[Rule, ...]:
    """Returns `case` rules. A pattern follows `in` and each `;;` but the last; its `)` needs no opener."""
    group = _create_enclosed_mode("pattern", ")", "()").add_rules(leave(r"\)", closes="("), *word_rules)
    pattern = Mode(CODE, error_type=create_missing_closer_error("pattern", ")"))
    pattern.add_rules(leave(r"\)"), enter(r"\(", group, opens="("), abandon(r"(?=[\n;])"), *word_rules)
    # A zsh pattern may continue after a leading group, as in `(a|b)*)`.
    nested_groups = create_parentheses_pattern(4, r"[^\s;()]{1,200}")
    pattern_continuation = rf"\)(?=\h*[|)]|(?:[^\s;()]|{nested_groups}){{1,200}}\))"
    parenthesized = Mode(CODE, [switch(pattern_continuation, pattern), *pattern.rules], error_type=pattern.error_type)
    arm = Mode(CODE, [*_COMMENTS, skip(r"\\\r?\n"), leave(rf"(?=(?:esac|\}}){_WORD_END})")])
    arm.add_rules(leave(f"(?={_COMMAND_AFTER_ARMS})"), switch(r"\(", parenthesized), switch(r"(?=[^\s;])", pattern))
    subject = Mode(
        CODE, [switch(r"(?<=\s)(?<!\A)in(?![^\s(])", arm), switch(r"(?<=\h)(?=\{\s)", _create_braced_arm_mode(arm))]
    )
    # In zsh, a subject may contain parentheses, as in `$a[(w)1]`, and end with `;`.
    subject.add_rules(skip(create_parentheses_pattern(2, r"""[^\s(){}"'`]{1,200}""")), skip(r";(?=\h+in\s)"))
    # If `in` does not follow the subject, `case` is an ordinary word.
    subject.add_rules(leave(r"(?=[;)]|\s(?!(?:\s|\\\r?\n|#[^\n]*)*(?:in\b|\{\s)))"), *_COMMENTS, *word_rules)
    block_start = _KEYWORDS.create_pattern(r"case(?=\h)(?!\h+\S+\h+\{\s)")
    return (
        *[enter(block_start, Mode(CODE, [switch(r"\h+", subject)]), opens=_CASE)] * has_blocks,
        enter(rf"(?<![^\s;&|()]){_COMMAND_START}case(?:\h|\\\r?\n)+", subject),
        enter(r";(?:;&?|[&|])", arm),
    )


def _create_braced_arm_mode(arm: Mode) -> Mode:
    """Returns the mode for zsh's `case word {`."""
    return Mode(CODE, [switch(r"(?<=\{)(?=\s)", arm), open_pair(r"\{", "{")])


def _create_heredoc_rules(expanded: Mode) -> list[Rule]:
    verbatim = Mode(STRING, error_type=_UNTERMINATED_HEREDOC)
    return [skip("<<<")] + [
        enter_heredoc(operator + word, body, indent + terminator + _HEREDOC_END, in_shell=True)
        for operator, indent in (("<<-", r"\n\t*"), ("<<", r"\n"))
        for word, terminator, body in (
            (_MIXED_HEREDOC_WORD, r"\1[\w.-]*", verbatim),
            (_HEREDOC_WORD, r"\1", verbatim),
            (_BARE_HEREDOC_WORD, r"\1", expanded),
        )
    ]


def _create_command_mode(
    strict_rules: tuple[Rule, ...] = (), is_embedded: bool = False, has_short_forms: bool = False
) -> Mode:
    """Returns a command mode. Without `strict_rules`, checks all braces and backquoted code; that rarely misreports."""
    brackets = "()" if strict_rules else "(){}"
    root = Mode(CODE, brackets=brackets)
    substitution = _create_enclosed_mode("substitution", ")", brackets)
    braced_substitution = _create_enclosed_mode("substitution", "}", brackets)
    arithmetic = _create_enclosed_mode("arithmetic", ")", "()[]")
    conditional = _create_enclosed_mode("test", "]]", "()")
    parameter, quoted_parameter = _create_parameter_mode(), _create_parameter_mode()

    if strict_rules:
        backquotes = create_string_rule("`", multiline=True, label="substitution")
    else:
        backquoted = Mode(CODE, brackets=brackets, error_type=create_unterminated_error("substitution", "`"))
        backquotes = enter("`", backquoted, until=r"(?<=[^\\](?:\\\\)*)`")
    substitutions = (
        _PROCESS_ID,
        enter(r"\$" + _ARITHMETIC_START, arithmetic, opens="("),
        enter(r"\$\(", substitution, opens="("),
        enter(r"\$\{(?=[\s|])", braced_substitution, opens="{"),
    )
    expansions = (*substitutions, enter(r"\$\{", quoted_parameter, opens="{"))
    double_quotes = create_string_rule('"', *expansions, backquotes, multiline=True)
    word_rules = (
        *_ESCAPES,
        *substitutions,
        enter(r"\$\{", parameter, opens="{"),
        *_SINGLE_QUOTES,
        double_quotes,
        backquotes,
    )
    parameter.add_rules(*word_rules)
    # Shells differ on a single quote here, so only a paired one starts a string.
    quoted_parameter.add_rules(*expansions, double_quotes, backquotes, skip(r"'[^'\n]{0,200}'(?=[^\n}]{0,200}\})"))
    arithmetic.add_rules(leave(r"\)", closes="("), create_line_comment_rule(r"(?<=^\h*)#"), *word_rules)
    conditional.add_rules(
        leave(r"""(?<=[\s)"'])\]\]""" + _WORD_END, closes="["),
        abandon(r"(?=;\h*(?:then|do)\b)"),
        create_line_comment_rule(r"(?<=\s)#(?=\h)|(?<=^\h*)#"),
        *word_rules,
    )
    expanded = Mode(
        STRING, [*BACKSLASH_ESCAPES, *expansions] if not is_embedded else [], error_type=_UNTERMINATED_HEREDOC
    )
    root.add_rules(
        *_COMMENTS,
        *word_rules,
        enter(_ARITHMETIC_START, arithmetic, opens="("),
        enter(rf"(?<![^\s;&|(){{!]){_COMMAND_START}\[\[(?=\s)", conditional, opens="["),
        *_TEST_COMMAND,
        *_create_case_rules(word_rules, has_blocks=not is_embedded),
        *_create_heredoc_rules(expanded),
        *strict_rules,
    )
    if not is_embedded:
        # The words of an array are not commands.
        array = Mode(
            CODE, [leave(r"(?=\))"), *_COMMENTS, *word_rules, *strict_rules], brackets=brackets, is_scope=False
        )
        condition = Mode(CODE, brackets=brackets, is_scope=False)
        block_rules = _create_zsh_block_rules(condition) if has_short_forms else _create_block_rules()
        root.add_rules(enter(r"(?<==)\(", array, opens="("), *block_rules)
        condition.add_rules(*root.rules)
    substitution.add_rules(leave(r"\)", closes="("), *root.rules)
    braced_substitution.add_rules(leave(r"(?<=[\s;&)])\}" if strict_rules else r"\}", closes="{"), *root.rules)
    if not strict_rules:
        backquoted.add_rules(*root.rules)
    return root


@cache
def create_embedded_shell_mode() -> Mode:
    """Returns a strict command mode for a host language, which has no shell fallback."""
    return _create_command_mode(_RESERVED_BRACES, is_embedded=True)


@cache
def _create_default_root() -> Mode:
    return _create_command_mode()


def _define_shell(name: str, strict_rules: tuple[Rule, ...], has_short_forms: bool = False) -> Language:
    def define_strict_variant() -> Language:
        return Language(name, _create_command_mode(strict_rules, has_short_forms=has_short_forms).add_rules(_PAYLOAD))

    return Language(
        name,
        _create_default_root(),
        create_fallback(define_strict_variant),
        create_unchecked_fallback(name, _POLYGLOT_TRIGGER, max_distance=1024),
    )


def define_bash() -> Language:
    return _define_shell("bash", (*_RESERVED_BRACES, _UNSPACED_COMMENT))


def define_zsh() -> Language:
    return _define_shell("zsh", _STANDALONE_BRACES, has_short_forms=True)
