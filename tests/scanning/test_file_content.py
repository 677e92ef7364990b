"""What a file's content says about its language, encoding and line endings."""

import pytest

import bracescan

# The last byte of each is a backslash in its encoding.
TRAIL_BACKSLASH_CASES = [("shift_jis", "能"), ("gbk", "淺"), ("big5", "功")]


@pytest.mark.parametrize(
    ("name", "text", "expected_language"),
    [
        ("a.sh", "#!/usr/bin/env escript\nf($() -> ok.\n", "erlang"),
        ("a.sh", "#!/bin/zsh\necho\n", "zsh"),
        ("a.py", "#compdef a.py\necho $#words\n", "zsh"),
        ("a.py", "#!/usr/bin/env -S uv run\npass\n", "python"),
        ("a.py", "#!/bin/sh\n'''exec' python3 \"$0\"\n'''\n", "python"),
        ("a.ts", "#!/usr/bin/env node\nf();\n", "typescript"),
        ("a.j2", "#!/bin/sh\necho\n", "jinja"),
    ],
)
def test_reconciles_first_line_with_extension(write_files, run_cli, name, text, expected_language):
    write_files({name: text})
    file = run_cli("--format", "jsonl", "-v").files[name]
    assert (file["language"], file["balanced"]) == (expected_language, True)


def test_reports_fault_that_extension_language_accepts(write_files, run_cli):
    write_files({"a.sh": "#!/usr/bin/env python3\nitems = [1, 2\n"})
    assert run_cli().status == 1
    assert run_cli("--language", "bash").status == 0


@pytest.mark.parametrize("arguments", [(), ("-v",), ("a.conf", "b.sh", "nginx.conf")])
def test_counts_other_languages_as_skipped(write_files, run_cli, arguments):
    nginx = "server {\n    listen 80;\n    location / {\n        root /srv;\n    }\n}\n"
    write_files({"a.conf": "key = (\n", "b.sh": "#!/usr/bin/expect\nputs {'}\n", "nginx.conf": nginx})
    summary = run_cli("--format", "jsonl", *arguments).summary
    assert (summary["checked"], summary["skipped"]) == (1, {"unknown-language": 2})


def test_check_path_accepts_other_language(write_files):
    assert bracescan.check_path(write_files({"a.conf": "key = (\n"}) / "a.conf").balanced


def test_names_plain_text_in_finding(write_files, run_cli):
    write_files({"notes.xyz": "(\n"})
    assert "read as plain text" in run_cli("notes.xyz").stdout
    assert "read as plain text" not in run_cli("--language", "text", "notes.xyz").stdout


@pytest.mark.parametrize(("prefix", "suffix"), [("", "\n"), ("", "\r\n"), ("int a;\n", "")])
def test_checks_cr_line_endings_with_one_lf(write_files, run_cli, create_broken_c, prefix, suffix):
    write_files({"a.c": prefix + f"// header\n{create_broken_c()}".replace("\n", "\r") + suffix})
    assert run_cli("a.c").status == 1


@pytest.mark.parametrize("uses_attribute", [False, True])
@pytest.mark.parametrize(("encoding", "character"), TRAIL_BACKSLASH_CASES)
def test_checks_and_repairs_declared_encoding(write_files, run_cli, encoding, character, uses_attribute):
    header = "#\n" if uses_attribute else f"# -*- coding: {encoding} -*-\n"
    valid = f'{header}print("{character}", len("{character}"))\n'.encode(encoding)
    attributes = f"*.py working-tree-encoding={encoding.upper()}\n" * uses_attribute
    root = write_files({"a.py": valid, ".gitattributes": attributes})
    assert run_cli().status == 0
    write_files({"a.py": valid.replace(b"))", b")]")})
    [diagnostic] = run_cli("--format", "jsonl").files["a.py"]["diagnostics"]
    assert (diagnostic["line"], diagnostic["column"]) == (2, 20)
    assert run_cli("--fix", "--unsafe-fixes").status == 0
    assert (root / "a.py").read_bytes() == valid


@pytest.mark.parametrize("encoding", ["UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"])
@pytest.mark.parametrize("arguments", [(), ("a.py",)])
def test_checks_and_repairs_declared_encoding_without_bom(write_files, run_cli, encoding, arguments):
    valid = '#\nprint("a", len("b"))\n'
    root = write_files({"a.py": valid.encode(encoding), ".gitattributes": f"*.py working-tree-encoding={encoding}\n"})
    assert run_cli("--format", "jsonl", *arguments).summary["checked"] == 1
    write_files({"a.py": valid.replace("))", ")]").encode(encoding)})
    [diagnostic] = run_cli("--format", "jsonl", *arguments).files["a.py"]["diagnostics"]
    assert (diagnostic["line"], diagnostic["column"]) == (2, 20)
    assert run_cli("--fix", "--unsafe-fixes", *arguments).status == 0
    assert (root / "a.py").read_bytes() == valid.encode(encoding)


@pytest.mark.parametrize(("encoding", "character"), TRAIL_BACKSLASH_CASES)
def test_sanitize_preserves_offsets_in_declared_encoding(encoding, character):
    data = f'# coding: {encoding}\nf("{character}")\n'.encode(encoding)
    assert bracescan.sanitize(data, "python").index(b")") == data.rindex(b")")
