"""Prints repairs instead of writing them to files: `--diff`, and `--fix` on standard input."""

import sys
from typing import TYPE_CHECKING

from bracescan.api.text import repair_bytes
from bracescan.check.edits import apply_fixes
from bracescan.discovery.git import find_repository_root
from bracescan.encoding import decode_text
from bracescan.errors import UsageError
from bracescan.model import FileResult, Repaired
from bracescan.report.formatting import escape_control_characters
from bracescan.report.patch import build_edit_patch
from bracescan.scanning.scan import Scan
from bracescan.system.paths import make_relative, resolve_directory, resolve_path

if TYPE_CHECKING:
    from bracescan.config.settings import ScanSettings


class PatchBuilder:
    """Builds the patch of each failing file."""

    def __init__(self, unsafe: bool, for_terminal: bool) -> None:
        self._unsafe = unsafe
        self._for_terminal = for_terminal
        self._root = resolve_path(find_repository_root(resolve_directory(".")) or ".")
        self._patched_paths: set[str] = set()

    def build_file_patch(self, result: FileResult) -> bytes:
        real_path = resolve_path(result.label)  # git applies no patch through a symbolic link
        if not result.source or real_path in self._patched_paths:
            return b""
        self._patched_paths.add(real_path)
        edits = repair_bytes(result.source, result, self._unsafe).edits
        data = build_edit_patch(self._get_patch_path(real_path, result), result.source, edits)
        return _escape_for_terminal(data) if self._for_terminal else data

    def _get_patch_path(self, real_path: str, result: FileResult) -> str:
        """Returns the path relative to the current repository, as git expects, or else to the file's own repository."""
        relative_path = make_relative(real_path, self._root)
        return result.path or result.label if relative_path.startswith("../") else relative_path


def _escape_for_terminal(data: bytes) -> bytes:
    return "\n".join(
        escape_control_characters(line.removesuffix("\r").expandtabs()) for line in decode_text(data).split("\n")
    ).encode()


def repair_standard_input(settings: ScanSettings) -> tuple[ScanSettings, list[Repaired]]:
    """Returns `settings` with the repaired text as `stdin_data`, ready for a second scan, and the applied repairs."""
    if settings.paths != ("-",):
        raise UsageError("--fix on standard input prints the repaired text, so it takes no other path")
    data = sys.stdin.buffer.read()
    settings = settings._replace(fix=False, stdin_data=data)
    for result in Scan(settings):
        if isinstance(result, FileResult):
            data, fixed_diagnostics = apply_fixes(data, result.diagnostics, settings.unsafe_fixes)
            repairs = [
                Repaired(result.label, diagnostic.rule, diagnostic.line, diagnostic.fix.safe)
                for diagnostic in fixed_diagnostics
                if diagnostic.fix
            ]
            return settings._replace(stdin_data=data), repairs
    return settings, []
