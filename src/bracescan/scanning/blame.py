"""Finds the commit that unbalanced a file: the first one after its latest balanced version."""

import os
from collections.abc import Callable
from functools import partial

from bracescan.check.analysis import has_faults
from bracescan.config.settings import CheckOptions
from bracescan.discovery import git
from bracescan.discovery.blobs import BlobReader
from bracescan.discovery.commit_log import CommitLog, FileChange
from bracescan.errors import LimitError
from bracescan.model import Commit
from bracescan.system.paths import get_parent_directory, resolve_path

type FaultTest = Callable[[bytes | None], bool]  # whether a version of the file, if it exists, has a fault

MAX_COMMIT_COUNT = 200_000  # on one first-parent history

_NO_REPOSITORY = "not in a git repository"
_UNREADABLE = "git is not installed, or cannot read the repository"
_SHALLOW = "the clone is shallow; fetch its history with `git fetch --unshallow`"
_MISSING_BLOB = "an earlier version is missing from the clone, or too large"
_TOO_OLD = f"the fault is older than {MAX_COMMIT_COUNT:,} commits, or git cannot read the history"


class _UnknownCommitError(Exception):
    """The history does not show the commit. The argument is the reason."""


class Blamer:
    """Reads each repository's history once, for all of its files. `on_commit` is called for each commit read."""

    def __init__(self, on_commit: Callable[[], None]) -> None:
        self._on_commit = on_commit
        self._blobs = BlobReader()
        self._logs: dict[str, CommitLog] = {}  # of HEAD, by repository root
        self._is_shallow: dict[str, bool] = {}
        self._unknown_reasons: set[str] = set()

    def find_commit(self, path: str, language: str, options: CheckOptions) -> Commit | None:
        """Returns None if the fault is uncommitted, or if the commit is unknown, which `get_warnings` then explains."""
        path = resolve_path(path)
        root = git.find_repository_root(get_parent_directory(path))
        try:
            if root is None:
                raise _UnknownCommitError(_NO_REPOSITORY)
            return self._find_in_repository(root, path[len(root) :], partial(_is_broken, language, options))
        except _UnknownCommitError as error:
            self._unknown_reasons.add(str(error))
            return None

    def get_warnings(self) -> list[str]:
        return [f"--blame cannot tell which commit unbalanced a file: {reason}" for reason in self._unknown_reasons]

    def close(self) -> None:
        self._blobs.close()
        while self._logs:
            self._logs.popitem()[1].close()

    def _find_in_repository(self, root: str, name: str, is_broken: FaultTest) -> Commit | None:
        if root not in self._is_shallow:
            output = git.run_git(root, "rev-parse", "--is-shallow-repository")
            if output is None:
                raise _UnknownCommitError(_UNREADABLE)
            self._is_shallow[root] = output.startswith(b"true")
        if not is_broken(self._blobs.read_blob(root, f"HEAD:{name}")):
            return None
        if root not in self._logs:
            while len(self._logs) > 3:
                self._logs.pop(next(iter(self._logs))).close()
            self._logs[root] = CommitLog(root, "HEAD", MAX_COMMIT_COUNT, self._on_commit)
        change = self._find_change(root, self._logs[root], os.fsencode(name), is_broken)
        # A merge only brought the fault in if the merged branch already had it.
        while branch := self._find_broken_branch(root, change, is_broken):
            log = CommitLog(root, branch[0], MAX_COMMIT_COUNT, self._on_commit)
            try:
                change = self._find_change(root, log, branch[1], is_broken)
            finally:
                log.close()
        if self._is_shallow[root] and not change.parents:
            raise _UnknownCommitError(_SHALLOW)
        return change.commit

    def _find_change(self, root: str, log: CommitLog, path: bytes, is_broken: FaultTest) -> FileChange:
        for change in log.generate_changes(path):
            if change.old_blob is None:
                return change
            content = self._blobs.read_blob(root, change.old_blob)
            if content is None:
                raise _UnknownCommitError(_MISSING_BLOB)
            if not is_broken(content):
                return change
        raise _UnknownCommitError(_TOO_OLD)

    def _find_broken_branch(self, root: str, change: FileChange, is_broken: FaultTest) -> tuple[str, bytes] | None:
        for parent in change.parents[1:]:
            for path in dict.fromkeys([change.path, change.old_path]):
                if is_broken(self._blobs.read_blob(root, f"{parent}:{os.fsdecode(path)}")):
                    return parent, path
        return None


def _is_broken(language: str, options: CheckOptions, content: bytes | None) -> bool:
    try:
        return content is not None and has_faults(content, language, options)
    except LimitError:
        return True
