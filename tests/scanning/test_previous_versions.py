"""Repairs from git, through the command."""

import os
import shutil
from pathlib import Path

import pytest

ORIGINAL = "int sign(int x) {\n    if (x < 0) {\n        return -1;\n    }\n    return 1;\n}\n"
BROKEN = ORIGINAL.replace("    }\n", "")
ARTIFACTS = Path(__file__).parents[2] / "test_artifacts"


@pytest.fixture
def commit(write_files, run_git):
    run_git("init", "-q")

    def commit_files(files):
        write_files(files)
        run_git("add", "-A")
        run_git("commit", "-qm", "change")

    return commit_files


def test_repairs_from_head(run_cli, write_files, commit, tmp_path):
    commit({"a.c": ORIGINAL})
    write_files({"a.c": BROKEN})
    assert run_cli("--fix").status == 0
    assert (tmp_path / "a.c").read_text() == ORIGINAL


def test_prefers_the_index_to_head(run_cli, write_files, run_git, commit):
    commit({"a.c": "int a;\n"})
    write_files({"a.c": ORIGINAL})
    run_git("add", "a.c")
    write_files({"a.c": BROKEN.replace("        return -1;\n", "")})
    assert "missing `}`; lines 3-4 of the index were removed here" in run_cli().stdout


def test_repairs_from_history_across_renames(run_cli, run_git, commit, tmp_path):
    commit({"a.c": ORIGINAL})
    commit({"a.c": BROKEN})
    run_git("mv", "a.c", "b.c")
    commit({"other.c": "int a;\n"})
    commit({"b.c": "// signs\n\n\n\n" + BROKEN})
    assert run_cli("--fix").status == 0
    assert (tmp_path / "b.c").read_text() == "// signs\n\n\n\n" + ORIGINAL


@pytest.mark.parametrize("state", ["no repository", "no commit", "shallow", "no git"])
def test_missing_history_means_no_previous_version(run_cli, write_files, run_git, tmp_path, state):
    directory, environment = write_files({"source/a.c": ORIGINAL}) / "source", {}
    if state != "no repository":
        run_git("init", "-q", cwd=directory)
    if state in ("shallow", "no git"):
        run_git("add", "-A", cwd=directory)
        run_git("commit", "-qm", "first", cwd=directory)
    (directory / "a.c").write_text(BROKEN)
    if state == "shallow":
        run_git("commit", "-qam", "second", cwd=directory)
        run_git("clone", "-q", "--depth=1", directory.as_uri(), "clone")
        directory = tmp_path / "clone"
    elif state == "no git":
        environment = {"PATH": ""}
    outcome = run_cli("--fix", cwd=directory, env=environment)
    assert (outcome.status, outcome.stderr) == (1, "")
    assert "No repair is safe. Review 1 best guess with `bracescan --diff --unsafe-fixes`" in outcome.stdout
    assert (directory / "a.c").read_text() == BROKEN


@pytest.mark.posix
def test_starts_few_git_processes_for_many_broken_files(run_cli, write_files, commit, tmp_path):
    names = [f"source/{index}.c" for index in range(300)]
    commit({name: f"// {name}\n{ORIGINAL}" for name in names})
    commit({name: f"// {name}\n{BROKEN}" for name in names})
    write_files({"bin/git": f'#!/bin/sh\necho >> "{tmp_path}/calls"\nexec "{shutil.which("git")}" "$@"\n'})
    (tmp_path / "bin/git").chmod(0o755)
    assert run_cli("--fix", "-j2", "source", env={"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}).status == 0
    assert 0 < len((tmp_path / "calls").read_text()) < 15


def test_fingerprint_does_not_depend_on_history(run_cli, write_files, run_git):
    broken = ORIGINAL.replace("    if (x < 0) {\n        return -1;\n", "")
    write_files({"a.c": broken})
    [without_history] = run_cli("--format", "jsonl").files["a.c"]["diagnostics"]
    write_files({"a.c": ORIGINAL})
    run_git("init", "-q")
    run_git("add", "-A")
    write_files({"a.c": broken})
    [with_history] = run_cli("--format", "jsonl").files["a.c"]["diagnostics"]
    assert with_history["rule"] != without_history["rule"]
    assert with_history["fingerprint"] == without_history["fingerprint"]


@pytest.mark.parametrize("has_history", [False, True])
def test_released_baseline_suppresses_its_faults(run_cli, write_files, run_git, tmp_path, has_history):
    """baseline.json was written by release 0.1.0 (commit 08d2988) for the files in broken/."""
    if has_history:
        shutil.copytree(ARTIFACTS / "released/original", tmp_path, dirs_exist_ok=True)
        run_git("init", "-q")
        run_git("add", "-A")
    shutil.copytree(ARTIFACTS / "released/broken", tmp_path, dirs_exist_ok=True)
    assert run_cli("--format", "jsonl").summary["failed"] == 8
    summary = run_cli("--baseline", str(ARTIFACTS / "released/baseline.json"), "--format", "jsonl").summary
    assert (summary["failed"], summary["baseline"]["fixed"]) == (0, [])


def test_released_baseline_reports_other_fault_in_repaired_file(run_cli, tmp_path):
    shutil.copytree(ARTIFACTS / "released/original", tmp_path, dirs_exist_ok=True)
    edits = {"load.sh": ("  fi\n", ""), "version.fish": ("ENV)", "ENV")}
    for name, (old, new) in edits.items():
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
    summary = run_cli("--baseline", str(ARTIFACTS / "released/baseline.json"), "--format", "jsonl").summary
    assert (summary["failed"], summary["baseline"]["known"]) == (2, 0)


def test_fix_leaves_what_the_baseline_accepts(run_cli, write_files, commit, tmp_path):
    commit({"known.c": ORIGINAL, "new.c": ORIGINAL})
    write_files({"known.c": BROKEN})
    run_cli("--write-baseline", "known.json")
    write_files({"new.c": BROKEN})
    patch = run_cli("--diff", "--baseline", "known.json").stdout
    assert ("new.c" in patch, "known.c" in patch) == (True, False)
    assert run_cli("--fix", "--unsafe-fixes", "--baseline", "known.json").status == 0
    assert [(tmp_path / name).read_text() for name in ("known.c", "new.c")] == [BROKEN, ORIGINAL]
