"""An open document: its text, its last balanced version and its diagnostics."""

import logging
from functools import cached_property

from lsprotocol import types
from pygls.uris import to_fs_path

from bracescan.api.text import repair_bytes
from bracescan.check.edits import apply_edits
from bracescan.errors import LimitError
from bracescan.languages.registry import get_language_spec
from bracescan.lsp.document_settings import DocumentSettings
from bracescan.lsp.positions import PositionConverter, Utf16Converter
from bracescan.lsp.settings import Settings
from bracescan.model import Diagnostic, Edit, FileResult, Fix
from bracescan.repairs.editor_change import EditorChange
from bracescan.repairs.generators.editor_edit import generate_intent_candidates
from bracescan.syntax.document_index import DocumentIndex
from bracescan.syntax.tokens import tokenize_source
from bracescan.system.paths import make_absolute

_MAX_DIAGNOSTICS = 100

logger = logging.getLogger(__name__)


class Document:
    """Represents one version of a document. Derived data is computed lazily."""

    def __init__(self, uri: str, text: str, version: int, settings: DocumentSettings, encoding: str) -> None:
        self.uri = uri
        self.data = text.encode(errors="replace")  # A lone surrogate becomes `?`, which is also one code unit.
        self.version = version
        self.settings = settings
        self.language = settings.get_language(self.data)
        self.last_balanced_data: bytes | None = None
        self.rename_base_data: bytes | None = None  # The text before a tag name edit that is not yet mirrored.
        self._encoding = encoding

    @classmethod
    def from_item(cls, item: types.TextDocumentItem, settings: Settings, encoding: str) -> Document:
        path = to_fs_path(item.uri) if item.uri.startswith("file:") else None
        document_settings = DocumentSettings(path and make_absolute(path), item.language_id, settings)
        return cls(item.uri, item.text, item.version, document_settings, encoding)

    def apply_change(self, change: types.TextDocumentContentChangeEvent, version: int) -> Document:
        """Returns the next version. Accepts an incremental `change` although the server requests full sync."""
        text = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = map(self.converter.get_offset, (change.range.start, change.range.end))
            text = self.data[:start].decode() + text + self.data[end:].decode()
        return self._create_next_version(text, version, self.settings)

    def apply_settings(self, settings: Settings) -> Document:
        return self._create_next_version(self.data.decode(), self.version, self.settings.reload_config(settings))

    def _create_next_version(self, text: str, version: int, settings: DocumentSettings) -> Document:
        document = Document(self.uri, text, version, settings, self._encoding)
        if "displayed_diagnostics" in vars(self):
            is_balanced = not self.displayed_diagnostics
        else:
            is_balanced = self.document_index is not None and self.document_index.token_list.balanced
        document.rename_base_data = self.rename_base_data
        document.last_balanced_data = self.data if self.language and is_balanced else self.last_balanced_data
        return document

    @cached_property
    def converter(self) -> PositionConverter:
        return PositionConverter(self.data, self._encoding)

    @cached_property
    def utf16_converter(self) -> Utf16Converter:
        return Utf16Converter(self.data)

    @cached_property
    def document_index(self) -> DocumentIndex | None:
        return self._build_index(self.data)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._result.diagnostics[:_MAX_DIAGNOSTICS] if self._result else []

    @cached_property
    def displayed_diagnostics(self) -> list[Diagnostic]:
        """Those of `diagnostics`, but possibly without their fixes, which take ten times as long in a large file."""
        result = self.check_against(self.last_balanced_data, locates_only=True)
        return result.diagnostics[:_MAX_DIAGNOSTICS] if result else []

    @cached_property
    def change(self) -> EditorChange | None:
        """Returns the change since the last balanced version."""
        return self.compare_with(self.last_balanced_data)

    def compare_with(self, old_data: bytes | None, known_start: int | None = None) -> EditorChange | None:
        old_index = None if old_data is None else self._build_index(old_data)
        return EditorChange(old_index, self.document_index, known_start) if old_index and self.document_index else None

    def get_intent_fixes(self) -> list[tuple[str, Fix]]:
        if not (self.change and self.language):
            return []
        candidates = generate_intent_candidates(self.change, get_language_spec(self.language))
        return [
            (edit.rule, Fix(edit.message or edit.rule, False, (Edit(edit.start, edit.end, edit.text.decode()),)))
            for edit in candidates
        ]

    def get_safe_edits(self) -> tuple[Edit, ...]:
        return repair_bytes(self.data, self._result).edits if self._result else ()

    def get_fixed_text(self, fix: Fix) -> bytes:
        return apply_edits(self.data, fix.edits)

    @cached_property
    def _result(self) -> FileResult | None:
        return self.check_against(self.last_balanced_data)

    def check_against(self, previous_data: bytes | None, locates_only: bool = False) -> FileResult | None:
        if not self.language:
            return None
        try:
            return self.settings.check_document(self.data, self.language, previous_data, locates_only)
        except LimitError as error:
            logger.warning("%s: not checked: %s", self.uri, error)
            return None

    def _build_index(self, data: bytes) -> DocumentIndex | None:
        if not self.language:
            return None
        try:
            return DocumentIndex(data, tokenize_source(data, self.language, self.settings.pairs).token_list)
        except LimitError:
            return None
