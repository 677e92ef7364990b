"""Reads what `bracescan.precompile` writes at build time: archives of language tables and of bytecode."""

import _imp
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec, module_from_spec
from _frozen_importlib_external import ExtensionFileLoader, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

    type Timestamps = dict[str, int]  # of source files, by relative path; empty unless the build is in place

PACKAGE_DIRECTORY = os.path.dirname(__file__)
TABLE_ARCHIVE_PATH = os.path.join(PACKAGE_DIRECTORY, "_native", "tables.bin")
BYTECODE_ARCHIVE_PATH = os.path.join(PACKAGE_DIRECTORY, "_native", f"bytecode.{sys.implementation.cache_tag}.bin")
SIZE_FIELD_LENGTH = 4
BUNDLE_KEY_PREFIX = "bundle:"  # The other keys are module names, which have no colon.


class Archive:
    """A file of marshalled records, after the size of its header and the header. A missing file has no records."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.index: dict[str, tuple[int, int]] = {}  # the offset and the size of each record, by key
        self.timestamps: Timestamps = {}
        try:
            with open(path, "rb", buffering=0) as file:
                self.index, self.timestamps = marshal.loads(file.read(int.from_bytes(file.read(SIZE_FIELD_LENGTH))))
                self._records_offset = file.tell()
        except FileNotFoundError:
            pass

    def is_source_unchanged(self, relative_path: str) -> bool:
        try:
            return not self.timestamps or self.timestamps[relative_path] == get_source_timestamp(relative_path)
        except FileNotFoundError:
            return False

    def read_record(self, key: str) -> Any:
        offset, size = self.index[key]
        with open(self._path, "rb", buffering=0) as file:  # Threads and forked workers cannot share a file position.
            file.seek(self._records_offset + offset)
            return marshal.loads(file.read(size))


def get_source_timestamp(relative_path: str) -> int:
    return os.stat(f"{PACKAGE_DIRECTORY}/{relative_path}").st_mtime_ns


class _ArchiveFinder:
    """Finds this package's modules in an archive, which takes half the time of the default path search."""

    def __init__(self) -> None:
        self._archive = Archive(BYTECODE_ARCHIVE_PATH)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._archive.index:
            return None
        relative_path, code = self._archive.read_record(name)
        return _create_spec(name, relative_path, code) if self._is_current(relative_path, code) else None

    def load_bundle(self, key: str) -> None:
        """Executes the modules of a bundle in order. That halves their time again, but takes no import lock."""
        bundle: list[tuple[str, str, CodeType | None]] = (
            self._archive.read_record(key) if key in self._archive.index else []
        )
        for name, relative_path, code in bundle:
            if name not in sys.modules and self._is_current(relative_path, code):
                parent_name, _, child_name = name.rpartition(".")
                if parent_name in sys.modules:
                    setattr(sys.modules[parent_name], child_name, _load_module(_create_spec(name, relative_path, code)))

    def _is_current(self, relative_path: str, code: CodeType | None) -> bool:
        return code is None or self._archive.is_source_unchanged(relative_path)


class _BytecodeLoader(SourceFileLoader):
    code: CodeType

    def get_code(self, fullname: str) -> CodeType:
        _imp._fix_co_filename(self.code, self.path)  # type: ignore[attr-defined]
        return self.code


def _create_spec(name: str, relative_path: str, code: CodeType | None) -> ModuleSpec:
    """`code` is None for an extension module."""
    path = PACKAGE_DIRECTORY + os.sep + relative_path.replace("/", os.sep)
    loader: ExtensionFileLoader | _BytecodeLoader
    if code is None:
        loader = ExtensionFileLoader(name, path)
    else:
        loader = _BytecodeLoader(name, path)
        loader.code = code
    spec = ModuleSpec(name, loader, origin=path)
    spec.has_location, spec.cached = True, ""
    if relative_path.endswith("__init__.py"):
        spec.submodule_search_locations = [path[: -len("/__init__.py")]]
    return spec


def _load_module(spec: ModuleSpec) -> ModuleType:
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)  # type: ignore[union-attr]
    return module


def load_command_modules(command: str) -> None:
    """Loads what `command` needs for a clean file, and speeds up later imports. Call it before any thread starts.

    Only for commands: the bytecode has no docstrings and no function annotations.
    """
    finder = _ArchiveFinder()
    sys.meta_path.insert(0, finder)
    finder.load_bundle(BUNDLE_KEY_PREFIX + command)
