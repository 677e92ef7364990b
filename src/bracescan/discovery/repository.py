"""The tracked paths and ignore files of a work tree. Runs git only if its files cannot be read directly."""

import os

from bracescan.discovery import git_files
from bracescan.errors import UsageError
from bracescan.system.paths import join_paths


class Repository:
    """A work tree. `error` is set if `is_tracked` could not read the index, and so its results are not reliable."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.error: str | None = None
        self._tracked_paths: bytes | None = None
        self._ignore_files: list[str] = []
        self.ignores_case = False  # set by `get_ignore_files`

    def read_tracked_paths(self) -> bytes:
        """Returns the tracked paths, sorted and NUL-terminated. Raises UsageError if git is needed and fails."""
        try:
            return git_files.read_index_paths(git_files.find_git_directories(self.root)[0])
        except git_files.GitRequiredError:
            from bracescan.discovery.git import run_required_git

            return run_required_git(self.root, "ls-files", "-z")

    def is_tracked(self, path: str) -> bool:
        """Returns whether git tracks the absolute `path` or, if it ends with a slash, anything below it."""
        prefix = os.fsencode(path[len(self.root) :])
        prefix = prefix.lower() if self.ignores_case else prefix
        name = prefix.rstrip(b"/")  # a submodule is listed like a file
        if self._find_lower_bound(name) == name:
            return True
        return prefix != name and self._find_lower_bound(prefix).startswith(prefix)

    def _find_lower_bound(self, target: bytes) -> bytes:
        """Returns the first tracked path that does not sort before `target`."""
        if self._tracked_paths is None:
            try:
                self._tracked_paths = self.read_tracked_paths()
            except UsageError as error:
                self._tracked_paths, self.error = b"", f"tracked files may have been skipped as ignored: {error}"
            if self.ignores_case:
                lowercase_paths = sorted(self._tracked_paths.lower().split(b"\0")[:-1])
                self._tracked_paths = b"\0".join([*lowercase_paths, b""])
        paths = self._tracked_paths
        low, high = 0, len(paths)
        while low < high:
            start = paths.rfind(b"\0", 0, (low + high) // 2) + 1
            end = paths.index(b"\0", start)
            if paths[start:end] < target:
                low = end + 1
            else:
                high = start
        return paths[low : paths.find(b"\0", low)]

    def get_ignore_files(self) -> list[str]:
        """Returns the ignore files that apply in addition to each .gitignore, highest precedence first."""
        self._ignore_files = self._ignore_files or self._find_ignore_files()
        return self._ignore_files

    def _find_ignore_files(self) -> list[str]:
        git_directory, common_directory = git_files.find_git_directories(self.root)
        self.ignores_case = git_files.read_ignore_case_setting(common_directory)
        try:
            path = git_files.read_excludes_setting(git_directory, common_directory)
        except git_files.GitRequiredError:
            from bracescan.discovery.git import run_git

            path = os.fsdecode(run_git(self.root, "config", "--path", "core.excludesFile") or b"").removesuffix("\n")
        default_path = git_files.get_user_config_directory() + "/ignore"
        return [common_directory + "/info/exclude", join_paths(self.root, path) if path else default_path]
