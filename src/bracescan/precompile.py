"""Writes the archives that `bracescan.precompiled` reads. setup.py runs this module after each build."""

import ast
import marshal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import CodeType

from bracescan.languages.image_builder import generate_table_records
from bracescan.precompiled import (
    BUNDLE_KEY_PREFIX,
    BYTECODE_ARCHIVE_PATH,
    PACKAGE_DIRECTORY,
    SIZE_FIELD_LENGTH,
    TABLE_ARCHIVE_PATH,
    get_source_timestamp,
)

_BUNDLE_ROOTS_BY_COMMAND = {
    "cli": ("cli.terminal", "cli.checking", "report.text", "scanning.batch_check", "cli.parser"),
    "hook": ("hook.command", "hook.scanning", "scanning.batch_check"),
}


def write_archives(tracks_sources: bool) -> None:
    """With `tracks_sources`, a record is ignored after a change to a source file that it was built from."""
    sources = _list_files(".py")
    timestamps = {path: get_source_timestamp(path) for path in sources if tracks_sources}
    language_timestamps = {path: timestamp for path, timestamp in timestamps.items() if path.startswith("languages/")}
    _write_archive(TABLE_ARCHIVE_PATH, generate_table_records(), language_timestamps)
    _write_archive(BYTECODE_ARCHIVE_PATH, _generate_module_records(sources), timestamps)


def _generate_module_records(sources: list[str]) -> Iterator[tuple[str, object]]:
    """Yields each module's relative path and code, which is None for an extension, and then each command's bundle."""
    suffix, records = EXTENSION_SUFFIXES[0], {}
    for path in sources + _list_files(suffix):
        name = f"bracescan/{path}".removesuffix(suffix).removesuffix(".py").removesuffix("/__init__")
        records[name.replace("/", ".")] = path, _compile_module(path) if path.endswith(".py") else None
    yield from records.items()
    for command, root_names in _BUNDLE_ROOTS_BY_COMMAND.items():
        yield (
            BUNDLE_KEY_PREFIX + command,
            [(name, *records[name]) for name in _list_imports(root_names) if name in records],
        )


def _list_imports(root_names: tuple[str, ...]) -> list[str]:
    """Returns the modules that importing `root_names` loads, each after its package and its own imports."""
    script = f"import sys, {', '.join(f'bracescan.{name}' for name in root_names)}; print(*sys.modules)"
    command = [sys.executable, "-BS", "-c", script]
    return subprocess.check_output(command, cwd=Path(PACKAGE_DIRECTORY).parent, text=True).split()


def _list_files(suffix: str) -> list[str]:
    root = Path(PACKAGE_DIRECTORY)
    return sorted(path.relative_to(root).as_posix() for path in root.rglob(f"*{suffix}"))


def _write_archive(path: str, records: Iterable[tuple[str, object]], timestamps: dict[str, int]) -> None:
    index, body = {}, bytearray()
    for key, record in records:
        data = marshal.dumps(record)  # type: ignore[arg-type]
        index[key] = len(body), len(data)
        body += data
    header = marshal.dumps((index, timestamps))
    Path(path).write_bytes(len(header).to_bytes(SIZE_FIELD_LENGTH) + header + body)


def _compile_module(relative_path: str) -> CodeType:
    """Omits docstrings and function annotations. The latter double the number of code objects."""
    tree = ast.parse(Path(PACKAGE_DIRECTORY, relative_path).read_bytes(), relative_path)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.ClassDef) and node.decorator_list:  # `dataclass` would generate a docstring.
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    return compile(tree, relative_path, "exec", optimize=2)


if __name__ == "__main__":
    write_archives(tracks_sources="--track-sources" in sys.argv)
