"""Imports are most of the time of a typical scan, so a module is added to these lists only deliberately."""

import json
import subprocess
import sys

import pytest

STANDARD_MODULES = {"_json", "atexit", "cython_runtime", "gc"}
SUBMODULES_BY_PACKAGE = {
    "bracescan": "encoding errors precompiled rules",
    "bracescan._native": "",
    "bracescan._native.filesystem": "batch globs size_totals walk",
    "bracescan._native.lexer": "lexer pairing pattern scanner tables",
    "bracescan._native.lexer.hooks": "fences indentation jsx snippets tags yaml yaml_indentation yaml_scripts",
    "bracescan.check": "placeholders",
    "bracescan.cli": "checking options outputs parser progress settings sources terminal",
    "bracescan.config": "frozen loader resolve settings values",
    "bracescan.discovery": (
        "arguments batch defaults file_types filters git_files globs manifest_names metadata_paths repository"
    ),
    "bracescan.hook": "agents command events patches scanning",
    "bracescan.languages": "detect embedded image registry",
    "bracescan.report": "colors formatting sorting summary text",
    "bracescan.scanning": "batch_check configured_baseline messages results scan scheduler summary totals",
    "bracescan.scanning.executors": "threads",
    "bracescan.system": "files links paths processes threads",
}
ALLOWED_MODULES = STANDARD_MODULES | {
    f"{package}.{name}".removesuffix(".")
    for package, names in SUBMODULES_BY_PACKAGE.items()
    for name in ("", *names.split())
}
CLEAN_FILES = {
    "a.py": "print(1)\n",
    "a.tsx": "const a = <b>{c}</b>;\n",
    "a.html": "<p>{% if a %}b{% endif %}</p>\n",
    "README.md": "```sh\nls\n```\n",
    "pyproject.toml": "[project]\nname = 'a'\n",
    ".github/workflows/a.yml": "jobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: echo $(ls)\n",
    "script": "#!/bin/sh\n",
    ".gitignore": "*.o\n",
}


def list_imported_modules(package, arguments, directory, stdin=""):
    """Runs `main` of `package`, which must exit with status 0."""
    script = f"""
import os, sys
initial_modules, exit_process = set(sys.modules), os._exit
def print_modules(status):
    print(*(name for name in sys.modules.keys() - initial_modules if sys.modules[name]), flush=True)
    exit_process(status)
os._exit = print_modules
from {package} import main
main()
"""
    command = [sys.executable, "-c", script, *arguments]
    process = subprocess.run(command, cwd=directory, input=stdin, capture_output=True, text=True, check=True)
    modules = set(process.stdout.splitlines()[-1].split())
    assert "bracescan._native.lexer.scanner" in modules
    return modules


@pytest.mark.posix
def test_clean_scan_imports_only_allowed_modules(write_files, run_git):
    directory = write_files(CLEAN_FILES)
    run_git("init")
    run_git("add", ".")
    assert list_imported_modules("bracescan.cli", [], directory) - ALLOWED_MODULES == set()


@pytest.mark.posix
def test_hook_imports_only_allowed_modules_for_clean_file(write_files):
    directory = write_files(CLEAN_FILES)
    event = json.dumps({"tool_name": "Write", "tool_input": {"file_path": str(directory / "a.py")}})
    assert list_imported_modules("bracescan.hook", [], directory, event) - ALLOWED_MODULES == set()


def test_reads_projects_only_for_report_that_shows_them(write_files):
    directory = write_files(CLEAN_FILES)
    assert "bracescan.projects.mapping" not in list_imported_modules("bracescan.cli", [], directory)
    assert "bracescan.projects.mapping" in list_imported_modules("bracescan.cli", ["--format", "jsonl"], directory)


def test_suppression_comment_imports_no_repair_module(write_files):
    directory = write_files({"a.py": "# bracescan: off\n(\n# bracescan: on\n"})
    assert [name for name in list_imported_modules("bracescan.cli", ["a.py"], directory) if "repair" in name] == []
