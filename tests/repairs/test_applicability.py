"""Without a previous version, a repair is safe only if a parser proves it and no line can have been lost."""

import pytest

from bracescan.languages.registry import LANGUAGES
from bracescan.repairs.parsers import create_parser

STATEMENTS = {
    "c": "int main(void)\n{\n    int total = 0;\n    print_total(total);\n    return total;\n}\n",
    "java": "class Cart {\n    void show(int total) {\n        int count = 0;\n        printTotal(total);\n    }\n}\n",
    "rust": "fn main() {\n    let total = 0;\n    print_total(total);\n}\n",
    "typescript": "const total: number = 0;\nprintTotal(total);\nexport default total;\n",
}


@pytest.mark.parametrize("language", STATEMENTS)
def test_closes_pair_on_one_line(check, language):
    assert check(STATEMENTS[language].replace("(total);", "(total;"), language).safe == STATEMENTS[language]


def test_needs_a_parser(check):
    text = "void main() {\n  printTotal(total;\n}\n"
    checked = check(text, "dart")
    assert (checked.safe, checked.best) == (text, text.replace("total;", "total);"))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("toml", '[[project]\nname = "shop"\n'),
        ("haskell", 'a = f\n  { b = 1\n\nc = g\n  [("type", "xml")}\n'),
        ("javascript", "const a = {\n  b: 1,\n\n  c: [first, second};\nrun(a);\n"),
        ("haskell", "data Payload = Payload\n  { raw :: Text\n\nsize :: Int\n"),
        ("java", "class A {\n  B b = create(\n      A.class,\n      Adapter.newBuilder()\n    .build();\n}\n"),
        ("rust", "fn run() -> Result<()> {\n    start()?;\n    Ok())\n}\n"),
        ("bash", 'set -e\ncurl -o "$TOOLS/packages.config https://example.com/packages\nexit 0\n'),
        ("xml", "<document>\n  <body>\n  <section>a</section>\n  <section>b</section>\n</document>\n"),
        ("python", "import os\nheaders = {\nprint(headers)\n"),
        ("python", "import os\nsend(first,\nprint(first)\n"),
        ("python", "import os\ntotal = (first +\nprint(total)\n"),
        ("python", "import os\nprint(os.name"),
        ("c", "void f(void)\n{\n    start();\n        second, third);\n    stop();\n}\n"),
        ("c", "int save(int user)\n{\n    if (!user) {\n        deny(user);\n    write_all();\n    return 0;\n}\n"),
        ("c", '#include "unit.h"\n\nSTART_TEST(adds)\n{\n    check(1 + 1 == 2);\nEND_TEST\n'),
        ("json", '{\n  "path": "C:\\\\logs\\",\n  "level": 1\n}\n'),
        ("json", '{\n  "title": "Report\u201d,\n  "level": 1\n}\n'),
        ("json", '{\n//#if A\n  "a": [1,\n//#else\n  "a": [2,\n//#endif\n  3]\n}\n'),
        ("javascript", "start();\nshow(`ends in ${number.substr(-4}} now`);\nstop();\n"),
        ("javascript", "open(route('/a/' + name + '/b`));\nwait(`.a`);\nshow(`text);\nstop();\n"),
        ("javascript", "start();\nopen(route('/teams/' + name + '/builds`));\nstop();\n"),
        ("python", "import os\nmessage = 'Don't do it'\n"),
        ("javascript", "const view = (\n  < /* } */ >\n    <b>x</b>\n  </ /* ) */ >\n);\n"),
    ],
)
def test_leaves_text_that_may_be_valid_or_incomplete(check, language, text):
    assert check(text, language).safe == text


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("python", "shift_jis", "def f():\n    ゼロ = g(1)\n    return 1\n"),
        *(
            ("c", encoding, f"void f(void)\n{{\n    if (x) {{ // {word}\n        work(); }}\n    g({word});\n}}\n")
            for encoding, word in [("shift_jis", "機能"), ("gbk", "淺"), ("big5", "成功")]
        ),
    ],
)
def test_never_edits_for_a_trail_byte(check, language, encoding, text):
    assert check(text, language, encoding=encoding).best == text


def test_offers_no_repair_that_the_parser_rejects(check):
    [diagnostic] = check("values = [first, second, scale(third, 2]\nprint(values)\n", "python").diagnostics
    for fix in (diagnostic.fix, *diagnostic.alternatives):
        [edit] = fix.edits
        text = "values = [first, second, scale(third, 2]\nprint(values)\n"
        compile(text[: edit.start] + edit.text + text[edit.end :], "<repaired>", "exec")


def test_repair_past_the_parser_budget_is_a_best_guess(check):
    original = "const total = add(first, second);\n" * 60_000 + "printTotal(total);\nfinish();\n"
    broken = original.replace("printTotal(total);", "printTotal(total;")
    checked = check(broken)
    assert (checked.safe == broken, checked.best == original) == (True, True)


@pytest.mark.parametrize("name", sorted({spec.parser for spec in LANGUAGES.values() if spec.parser}))
def test_parser_rejects_unbalanced_text(name):
    assert create_parser(name).find_errors(b'<?php ) ( "\n: [')
