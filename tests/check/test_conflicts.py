import pytest

CONFLICT = "<<<<<<< ours\nint a;\n=======\nint b;\n>>>>>>> theirs\n"


@pytest.mark.parametrize(
    ("text", "expected_lines"),
    [
        (CONFLICT, [1]),
        ("\ufeff" + CONFLICT.replace("\n", "\r\n"), [1]),
        (f"int z;\n{CONFLICT}void f() {{\n{CONFLICT}}}\n", [2, 8]),
        ("int a;\n>>>>>>> theirs\n", [2]),
        ("int a;\n=======\nint b;\n", [2]),
        ("void f() {\r\n=======\r\n}\r\n", [2]),
        (f'auto sample = R"(\n{CONFLICT})";\n', []),
        ("/*\nSummary\n=======\n*/\n", []),
    ],
)
def test_reports_conflict_markers(list_findings, text, expected_lines):
    assert list_findings(text, "cpp") == [("conflict-marker", line) for line in expected_lines]


@pytest.mark.parametrize("language", ["markdown", "mdx", "text", "html"])
def test_accepts_heading_underline(list_findings, language):
    assert list_findings("Summary\n=======\n", language) == []


def test_reports_missing_quote_instead_of_uncovered_underline(list_findings):
    findings = list_findings('def f():\n    Summary\n=======\n    """\n', "python")
    assert [rule for rule, _ in findings] == ["unterminated-string"]


def test_does_not_apply_fix_that_uncovers_marker(run_cli, write_files):
    text = ".a { background: url(a.png\n<<<<<<< ours\n"
    directory = write_files({"a.css": text})
    assert run_cli("--fix").status == 1
    assert (directory / "a.css").read_text() == text


def format_conflict(ours, theirs, base=None):
    base_section = "" if base is None else f"||||||| base\n{base}"
    return f"<<<<<<< ours\n{ours}{base_section}=======\n{theirs}>>>>>>> theirs\n"


@pytest.mark.parametrize(
    ("conflict", "expected"),
    [
        ("<<<<<<< ours\na = 1\n", "a = 1\n"),
        ("a = 1\n>>>>>>> theirs\n", "a = 1\n"),
        ("a = 1\n=======\nb = 2\n", "a = 1\nb = 2\n"),
        ("a = 1\n=======\nb = 2\n>>>>>>> theirs\n", "a = 1\nb = 2\n"),
        (format_conflict("", "a = 1\n"), "a = 1\n"),
        (format_conflict("a = 1\n", "\n", base="a = 0\n"), "a = 1\n"),
        (format_conflict("a = 1\n", "a =  1\n"), "a = 1\n"),
        (format_conflict("a = f(1\n", "a = f(2)\n", base="a = 0\n"), "a = f(2)\n"),
        (format_conflict("a = 1\n", "a = = 2\n"), "a = 1\n"),
        (format_conflict("a = = 2\n", ""), ""),
        (
            format_conflict("a = [\n", "") + "1,\n" + format_conflict("]\n", ""),
            "a = [\n1,\n]\n",
        ),
    ],
)
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_guesses_resolution_of_conflict_without_choice(fix_text, conflict, expected, newline, encoding):
    text, expected = (f"{lines}z = 'é'\n".replace("\n", newline) for lines in (conflict, expected))
    assert fix_text(text, "python", encoding=encoding) == expected
    assert fix_text(text, "python", unsafe=False, encoding=encoding) == text


@pytest.mark.parametrize(
    "text",
    [
        format_conflict("a = 1\n", "a = 2\n"),
        format_conflict("a = = 1\n", "a = = 2\n"),
        format_conflict("a = 1\n=======\n", ""),
        "<<<<<<< ours\na = 1\n||||||| base\na = 0\n",
    ],
)
def test_does_not_choose_between_different_sides(fix_text, text):
    assert fix_text(text, "python") == text


def test_keeps_underline_in_comment_near_leftover_marker(fix_text):
    comment = "/*\nSummary\n=======\n*/\n"
    assert fix_text(f"{comment}int a;\n>>>>>>> theirs\n", "cpp") == f"{comment}int a;\n"
