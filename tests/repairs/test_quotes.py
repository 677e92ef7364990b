"""Quotes that pair up by accident, and closing quotes of the wrong kind."""

import pytest


@pytest.mark.parametrize(
    "language",
    [
        "python",
        "javascript",
        "typescript",
        "java",
        "csharp",
        "go",
        "dart",
        "ruby",
        "perl",
        "r",
        "toml",
        "swift",
        "zig",
        "elixir",
    ],
)
def test_escapes_inner_quotes(check, language):
    text = 'greeting = "say "hi" now"\n'
    checked = check(text, language)
    assert checked.locations == [("unterminated-string", 1)]
    assert checked.best == 'greeting = "say \\"hi\\" now"\n'
    assert checked.safe == text


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("json", '{"a": "say "hi"", "b": "c"}\n', '{"a": "say \\"hi\\"", "b": "c"}\n'),
        ("php", '<?php\nf("<a id="x" rel="y">", "z");\n', '<?php\nf("<a id=\\"x\\" rel=\\"y\\">", "z");\n'),
        ("python", "print('don't stop')\n", "print('don\\'t stop')\n"),
        ("python", "name = 'abc\"\n", "name = 'abc'\n"),
        ("python", 'print("abc”, 1)\n', 'print("abc", 1)\n'),
        ("javascript", "load('/users/' + id + '/posts`);\n", "load('/users/' + id + '/posts');\n"),
        ("ruby", "a = 'abc\"\nb = 'd'\n", "a = 'abc'\nb = 'd'\n"),
        ("yaml", 'run: "./build" --release # fast\n', "run: '\"./build\" --release' # fast\n"),
    ],
)
def test_offers_quote_correction_as_best_guess(check, language, text, expected):
    checked = check(text, language)
    assert checked.best == expected
    assert checked.safe == text


def test_prefers_missing_quote_to_escape(check):
    assert check('print("abc, "def")\n', "python").best == 'print("abc", "def")\n'


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", 'a = "b"if c else"d"f"{e}"Rb\'f\'\n'),
        ("python", 'name = "{{ cookiecutter["name"] }}"\n'),
        ("javascript", 'if("a"in b)import("c")\n'),
        ("javascript", 'const url = "@Url.Action("Index", "Home")";\n'),
        ("typescript", 'const a = "b"as const;\n'),
        ("java", 'boolean a = "b"instanceof String;\n'),
        ("csharp", 'var a = "b"u8;\n'),
        ("dart", "var a = 'b'r'c';\n"),
        ("ruby", 'puts "a"if b\n'),
        ("perl", 'print "-"x80;\n'),
        ("php", '<?php\n$a = "b"OR die();\n'),
        ("swift", 'let a = "b"as NSString\n'),
        ("zig", 'extern "c"fn f() void;\nconst a = if (b) "c"else "d";\n'),
        ("elixir", 'if a == "b"do ~s"c"a end\n'),
        ("cpp", 'printf("%"PRIu64"\\n", a);\n'),
        ("lua", 'a="b"print(a)\n'),
    ],
)
def test_accepts_valid_word_after_string(check, language, text):
    assert check(text, language).diagnostics == []
