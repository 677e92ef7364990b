"""Combines the editor settings and the project configuration for one document."""

from collections.abc import Iterator
from contextlib import closing, suppress

from bracescan.config.loader import find_config
from bracescan.config.resolve import create_scan_settings
from bracescan.config.settings import Config, ConfigOverrides
from bracescan.discovery import defaults
from bracescan.discovery.arguments import Discovery
from bracescan.discovery.file_types import BY_SHEBANG
from bracescan.discovery.versions import VersionReader
from bracescan.errors import UsageError
from bracescan.languages.detect import detect_language_by_shebang, reconcile_language, resolve_language_name
from bracescan.languages.registry import PLAIN_TEXT
from bracescan.lsp.settings import Settings
from bracescan.model import FileResult, PreviousVersion
from bracescan.scanning.configured_baseline import apply_configured_baseline
from bracescan.scanning.file_check import FileChecker
from bracescan.system.files import HEAD_SIZE
from bracescan.system.paths import resolve_directory

_UNTITLED_PATH = "untitled"
# LSP language identifiers that are neither a language name nor an extension in the registry.
_EXTENSIONS_BY_LANGUAGE_ID = {
    "typescriptreact": "tsx",
    "javascriptreact": "jsx",
    "shellscript": "sh",
    "objective-cpp": "mm",
}


class DocumentSettings:
    """`path` is None for an untitled document. `config_error` is set if the configuration is invalid and ignored."""

    def __init__(self, path: str | None, language_id: str, settings: Settings) -> None:
        self._path, self._language_id, self._settings = path, language_id, settings
        self.config_error: str | None = None
        try:
            self._load_config(find_config([path]) if path else Config())
        except UsageError as error:
            self.config_error = str(error)
            self._load_config(Config())

    def _load_config(self, config: Config) -> None:
        scan_settings = create_scan_settings(config, ConfigOverrides(tuple(self._settings.pairs)))
        scan_settings = apply_configured_baseline(scan_settings, config)
        self.pairs = scan_settings.check_options.pairs
        scan_settings = scan_settings._replace(root=resolve_directory(config.root), force_exclude=True)
        batch = Discovery(scan_settings).create_buffer_batch(self._path or _UNTITLED_PATH)
        self._path_language = batch.languages[0] if batch.labels else batch.skipped[0][1]
        self._checker = FileChecker(scan_settings, batch.scan_root)
        # A baseline needs fingerprints.
        options = scan_settings.check_options._replace(locates_only=scan_settings.known_findings is None)
        self._locator = FileChecker(scan_settings._replace(check_options=options), batch.scan_root)

    def reload_config(self, settings: Settings) -> DocumentSettings:
        return DocumentSettings(self._path, self._language_id, settings)

    def get_language(self, data: bytes) -> str | None:
        """Returns None if the document is excluded from checking."""
        language: str | None = self._path_language
        if self._path is None or language in (BY_SHEBANG, defaults.UNKNOWN_LANGUAGE):
            language = detect_language_by_shebang(data) or self._get_editor_language()
        elif language not in defaults.SKIP_REASONS:
            language = reconcile_language(self._path_language, data[:HEAD_SIZE])
        enabled_languages = self._settings.languages
        if language in defaults.SKIP_REASONS or len(data) > self._settings.max_file_size:
            return None
        return language if not enabled_languages or language in enabled_languages else None

    def check_document(
        self, data: bytes, language: str, previous_data: bytes | None, locates_only: bool = False
    ) -> FileResult | None:
        def generate_versions(content: bytes) -> Iterator[PreviousVersion]:
            if previous_data is not None:
                yield PreviousVersion(previous_data)
            elif self._path:
                yield from reader.generate_versions(self._path, content)

        checker = self._locator if locates_only else self._checker
        with closing(VersionReader()) as reader:
            checked_file = checker.check_file(self._path or _UNTITLED_PATH, language, data, generate_versions)
        if checked_file is None:
            return None
        result, disabled_rules = checked_file.result, self._settings.disabled_rules
        result.diagnostics = [diagnostic for diagnostic in result.diagnostics if diagnostic.rule not in disabled_rules]
        return result

    def _get_editor_language(self) -> str | None:
        with suppress(UsageError):
            language = resolve_language_name(_EXTENSIONS_BY_LANGUAGE_ID.get(self._language_id, self._language_id))
            return None if language == PLAIN_TEXT else language
        return None
