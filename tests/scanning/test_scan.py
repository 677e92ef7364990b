import os
import subprocess
import sys

import pytest

BALANCED = "int main() {\n    return 0;\n}\n"
UNBALANCED = "int main() {\n    f(1));\n}\n"
JSONL = ("--format", "jsonl")


def test_continues_after_missing_path(write_files, run_cli):
    write_files({"a.c": UNBALANCED})
    outcome = run_cli(*JSONL, "missing.c", "a.c")
    assert outcome.status == 2
    assert [record["type"] for record in outcome.records] == ["file", "error", "summary"]


def test_checks_standard_input(run_cli):
    assert list(run_cli(*JSONL, "-", stdin=b"(").files) == ["<stdin>"]
    options = (*JSONL, "-", "--stdin-filename", "vendor/a.c")
    assert run_cli(*options, stdin=b"// (").status == 0
    assert run_cli(*options, stdin=UNBALANCED.encode()).files["vendor/a.c"]["language"] == "c"
    assert run_cli(*options, "--force-exclude", stdin=UNBALANCED.encode()).summary["skipped"] == {"vendored": 1}


@pytest.mark.posix
def test_reports_errors_for_unreadable_paths(write_files, tmp_path):
    write_files({"readable.c": BALANCED, "unreadable.c": BALANCED, "unreadable/a.c": BALANCED})
    for name in ("unreadable", "unreadable.c"):
        (tmp_path / name).chmod(0)
    command = [sys.executable, "-m", "bracescan", *JSONL]
    if os.geteuid() == 0:
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    try:
        process = subprocess.run(command, cwd=tmp_path, capture_output=True)
    except FileNotFoundError:
        pytest.skip("root bypasses permissions, and setpriv is not installed")
    finally:
        (tmp_path / "unreadable").chmod(0o755)
    if process.stderr.startswith(b"setpriv"):
        pytest.skip("setpriv cannot drop capabilities")
    assert (process.returncode, process.stdout.count(b'"permission denied"')) == (2, 2)


def test_reports_error_with_hint_for_empty_scan(write_files, run_cli):
    write_files({".gitignore": "/*", "a.c": BALANCED})
    outcome = run_cli(*JSONL)
    assert outcome.status == 2
    assert "--no-ignore" in outcome.records[0]["error"]
