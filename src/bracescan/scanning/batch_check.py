"""Checks a batch of files. Threads, worker processes and Dask workers all run this code."""

import os
import sys
import time

from bracescan._native.filesystem.batch import Batch, BatchScanner, scan_text
from bracescan.config.resolve import apply_config
from bracescan.discovery import defaults
from bracescan.discovery.file_types import BY_SHEBANG
from bracescan.languages.detect import detect_language_by_name, detect_language_by_shebang, reconcile_language
from bracescan.languages.image import get_fast_table
from bracescan.languages.registry import PLAIN_TEXT, get_language_spec
from bracescan.scanning.messages import NOT_CHECKED, BatchResult
from bracescan.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bracescan.config.settings import ScanSettings
    from bracescan.discovery.batch import ScanRoot
    from bracescan.discovery.versions import VersionReader
    from bracescan.scanning.file_check import FileChecker
    from bracescan.scanning.messages import BatchRequest

# Past this a partial result is returned, so that slow files are redistributed and results stay small.
_TIME_BUDGET_SECONDS = 0.05
_BINARY_CAUSE = "the content is binary, or UTF-16 without a byte order mark"


class BatchChecker:
    """Only `create_native_batch` is thread-safe.

    `detailed_seconds` is the time spent on detailed checks, apart from those that imported modules.
    """

    def __init__(self, settings: ScanSettings) -> None:
        self.detailed_seconds = 0.0
        self._settings = settings
        self._compares_with_base = bool(settings.since or settings.staged or settings.compares_with_head)
        self._settings_by_config_root: dict[str, ScanSettings] = {}
        self._scanners: dict[tuple[int, bool], BatchScanner] = {}  # by its parameters
        self._file_checker: tuple[ScanRoot, FileChecker] | None = None
        self._version_reader: VersionReader | None = None

    def close(self) -> None:
        """Stops the git processes."""
        if self._version_reader:
            self._version_reader.close()

    def check_buffer(self, request: BatchRequest, data: bytes) -> BatchResult:
        """Checks `data` as the content of the only file in `request`."""
        result = BatchResult()
        head = data[: files.HEAD_SIZE]
        try:
            files.validate_size(len(data), self._get_settings(request).max_file_size)
            if language := self._resolve_language(request, 0, request.labels, head, result):
                result.sizes = [self._check_text(request, 0, request.labels, language, data, result)]
        except Exception as error:
            result.errors.append((request.labels, files.format_error_cause(error)))
        return result

    def create_native_batch(self, request: BatchRequest) -> Batch:
        settings = self._get_settings(request)
        defers_clean = settings.report_passing or _checks_balanced_files(settings) or self._compares_with_base
        if (key := (settings.max_file_size, defers_clean)) not in self._scanners:
            self._scanners[key] = BatchScanner(settings.max_file_size, files.HEAD_SIZE, defers_clean)
        pairs = settings.check_options.pairs
        tables = {
            language: (None, b"")
            if language == BY_SHEBANG
            else (get_fast_table(language, pairs), _encode_interpreters(language))
            for language in set(request.languages)
        }
        return Batch(
            self._scanners[key],
            os.fsencode(request.scan_root.directory),
            os.fsencode(request.labels),
            len(os.fsencode(request.scan_root.prefix)),
            request.languages,
            tables,
        )

    def check_batch(self, request: BatchRequest, native_batch: Batch | None = None) -> BatchResult:
        """`native_batch` is the result of `create_native_batch(request)`, if threads have already scanned it."""
        batch = native_batch or self.create_native_batch(request)
        batch.scan_files()
        result = BatchResult()
        result.sizes = batch.get_sizes()
        deadline = self.detailed_seconds + _TIME_BUDGET_SECONDS
        for index in batch.get_deferred_indexes():
            if self.detailed_seconds > deadline:
                del result.sizes[index:]
                break
            label, is_clean, is_unchecked, text = batch.get_file(index)
            if is_unchecked:
                result.skipped.append((label, defaults.UNKNOWN_LANGUAGE))
                continue
            try:
                result.sizes[index] = self._check_deferred_file(request, index, label, is_clean, text, result)
            except Exception as error:  # an error in one file must not abort the batch
                result.sizes[index] = NOT_CHECKED
                result.errors.append((label, files.format_error_cause(error)))
        return result

    def _check_deferred_file(
        self, request: BatchRequest, index: int, label: str, is_clean: bool, text: bytes | None, result: BatchResult
    ) -> int:
        """Returns the file's size, or NOT_CHECKED. `text` is what the native scan has read: see `Batch.get_file`."""
        path = request.scan_root.get_absolute_path(label)
        head = files.read_head(path) if text is None else text[: files.HEAD_SIZE]
        language = self._resolve_language(request, index, label, head, result)
        if language is None:
            return NOT_CHECKED
        if text is not None and is_clean:
            self._check_content(request, index, label, language, text, is_clean, result)
            return len(text)
        if text is None or request.languages[index] == BY_SHEBANG:
            text = files.read_source_file(path, self._get_settings(request).max_file_size)
        return self._check_text(request, index, label, language, text, result)

    def _check_text(
        self, request: BatchRequest, index: int, label: str, language: str, data: bytes, result: BatchResult
    ) -> int:
        """Returns the size of `data`, or NOT_CHECKED if it is in another language that has the same extension."""
        pairs = self._get_settings(request).check_options.pairs
        is_clean, is_unchecked = scan_text(data, get_fast_table(language, pairs))
        if is_unchecked:
            result.skipped.append((label, defaults.UNKNOWN_LANGUAGE))
            return NOT_CHECKED
        is_clean = is_clean and b"\0" not in data[: files.HEAD_SIZE]
        if not is_clean:
            from bracescan.scanning.declarations import apply_attributes

            language, data = apply_attributes(request.scan_root, label, language, data, pairs)
        self._check_content(request, index, label, language, data, is_clean, result)
        return len(data)

    def _resolve_language(
        self, request: BatchRequest, index: int, label: str, head: bytes, result: BatchResult
    ) -> str | None:
        """Returns the language of the file that starts with `head`, or None if it is skipped."""
        is_named = request.scan_root.is_explicit and not self._settings.force_exclude
        if files.is_binary(head) and not _is_declared_text(request, index, label):
            if is_named and request.languages[index] != BY_SHEBANG:
                raise OSError(f"expected {request.languages[index]}, but {_BINARY_CAUSE}")
            result.skipped.append((label, defaults.BINARY))
            return None
        language: str | None = request.languages[index]
        if request.languages[index] == BY_SHEBANG:
            language = detect_language_by_shebang(head) or (PLAIN_TEXT if is_named else None)
        elif not self._settings.language and language == detect_language_by_name(label.rpartition("/")[2]):
            language = reconcile_language(request.languages[index], head)
        if language is None:
            result.skipped.append((label, defaults.UNKNOWN_LANGUAGE))
            return None
        result.detected_languages[index] = language
        return language

    def _check_content(
        self,
        request: BatchRequest,
        index: int,
        label: str,
        language: str,
        data: bytes,
        is_clean: bool,
        result: BatchResult,
    ) -> None:
        if (
            is_clean
            and not _checks_balanced_files(self._get_settings(request))
            and not self._may_have_elided_code(data)
        ):
            if self._settings.report_passing:
                result.checked_files.append(self._get_file_checker(request).record_clean_file(label, language, data))
            return

        from bracescan.scanning.file_versions import FileVersions

        path, blobs = request.scan_root.get_absolute_path(label), request.previous_blobs.get(label)
        versions = FileVersions(self._settings, self._get_version_reader, path, language, data, blobs)
        read_base = versions.read_base if self._compares_with_base else None

        start_time, module_count = time.monotonic(), len(sys.modules)
        if checked_file := self._get_file_checker(request).check_file(
            label, language, data, versions.generate_versions, read_base
        ):
            result.checked_files.append(checked_file)
            if not checked_file.result.balanced:
                result.detected_languages[index] = checked_file.result.language
        if len(sys.modules) == module_count:
            self.detailed_seconds += time.monotonic() - start_time

    def _may_have_elided_code(self, data: bytes) -> bool:
        if not self._compares_with_base:
            return False
        from bracescan.check.placeholders import has_placeholder

        return has_placeholder(data)

    def _get_version_reader(self) -> VersionReader:
        from bracescan.discovery.versions import VersionReader

        self._version_reader = self._version_reader or VersionReader()
        return self._version_reader

    def _get_file_checker(self, request: BatchRequest) -> FileChecker:
        if self._file_checker is None or self._file_checker[0] is not request.scan_root:
            from bracescan.scanning.file_check import FileChecker

            self._file_checker = request.scan_root, FileChecker(self._get_settings(request), request.scan_root)
        return self._file_checker[1]

    def _get_settings(self, request: BatchRequest) -> ScanSettings:
        config = request.scan_root.config
        if config and config.root not in self._settings_by_config_root:
            self._settings_by_config_root[config.root] = apply_config(self._settings, config)
        return self._settings_by_config_root[config.root] if config else self._settings


def _checks_balanced_files(settings: ScanSettings) -> bool:
    """With closer-indent, a balanced file can still have a diagnostic."""
    return "closer-indent" in (settings.check_options.rules or ())


def _is_declared_text(request: BatchRequest, index: int, label: str) -> bool:
    if request.languages[index] == BY_SHEBANG:
        return False
    from bracescan.scanning.declarations import is_declared_wide_text

    return is_declared_wide_text(request.scan_root, label)


def _encode_interpreters(language: str) -> bytes:
    return "".join(f"{name}\0" for name in get_language_spec(language).interpreters).encode()
