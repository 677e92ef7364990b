"""Converts check results to the JSON records that reports consume."""

from typing import TYPE_CHECKING

from bracescan.model import FileResult, Repaired, Skipped
from bracescan.report.formatting import escape_undecodable_bytes
from bracescan.report.stack_view import build_stack_record

if TYPE_CHECKING:
    from bracescan.model import Diagnostic, Fix, Location, Record
    from bracescan.report.preview import PreviewBuilder
    from bracescan.schema import DiagnosticRecord, Entry, ErrorRecord, FileRecord, FixRecord, LocationRecord

_MAX_PATCHED_FILE_BYTES = 1 << 20  # The time to build each patch is linear in the file size.
_MAX_PATCH_BYTES = 16 << 10


def build_entry(record: Record, expanded: bool = False, with_patches: bool = False) -> Entry:
    if isinstance(record, FileResult):
        file = build_file_record(record, expanded)
        for diagnostic, diagnostic_record in zip(record.diagnostics, file["diagnostics"], strict=True):
            if with_patches and diagnostic_record["fix"] and (patch := _build_patch_text(record, diagnostic.fix)):
                diagnostic_record["fix"]["patch"] = patch
        return file
    label = escape_undecodable_bytes(record.label)
    if isinstance(record, Repaired):
        return {"type": "repair", "label": label, "rule": record.rule, "line": record.line, "safe": record.safe}
    if isinstance(record, Skipped):
        return {"type": "skipped", "label": label, "reason": record.reason}
    error: ErrorRecord = {"type": "error", "label": label, "error": escape_undecodable_bytes(record.error)}
    if record.path:
        error["path"] = escape_undecodable_bytes(record.path)
    return error


def _build_patch_text(result: FileResult, fix: Fix | None) -> str | None:
    """Returns None if the file or the patch exceeds its size limit, or the patch is not UTF-8 text."""
    from bracescan.report.patch import build_edit_patch

    if not (fix and result.source) or len(result.source) > _MAX_PATCHED_FILE_BYTES or b"\0" in result.source:
        return None
    try:
        patch = build_edit_patch(result.path or result.label, result.source, fix.edits)
        return patch.decode() if len(patch) <= _MAX_PATCH_BYTES else None
    except UnicodeError:
        return None


def build_file_record(result: FileResult, expanded: bool = False) -> FileRecord:
    """Fills in the `ranges` and `preview` of each fix only if `result.source` is set."""
    fixes = [fix for diagnostic in result.diagnostics for fix in (diagnostic.fix, *diagnostic.alternatives) if fix]
    preview_builder = None
    if fixes and result.source:
        from bracescan.report.preview import PreviewBuilder

        preview_builder = PreviewBuilder(result.source, fixes)
    return {
        "type": "file",
        "label": escape_undecodable_bytes(result.label),
        "path": escape_undecodable_bytes(result.path or result.label),
        "language": result.language,
        "project": result.project and escape_undecodable_bytes(result.project),
        "owners": list(result.owners),
        "balanced": result.balanced,
        "content_id": result.content_id,
        "duplicate_of": result.duplicate_of and escape_undecodable_bytes(result.duplicate_of),
        "priority": result.priority,
        "diagnostics": [
            _build_diagnostic_record(diagnostic, preview_builder, result.has_blame) for diagnostic in result.diagnostics
        ],
        **build_stack_record(result, expanded),
    }


def _build_diagnostic_record(
    diagnostic: Diagnostic, preview_builder: PreviewBuilder | None, has_blame: bool
) -> DiagnosticRecord:
    location = diagnostic.location
    record: DiagnosticRecord = {
        "rule": diagnostic.rule,
        "line": location.line,
        "column": location.column,
        "excerpt": location.excerpt,
        "excerpt_column": location.excerpt_column,
        "message": diagnostic.message,
        "opener": _build_location_record(diagnostic.opener) if diagnostic.opener else None,
        "occurrences": diagnostic.occurrences,
        "certain": diagnostic.certain,
        "in_test": diagnostic.in_test,
        "fingerprint": diagnostic.fingerprint,
        "fix": _build_fix_record(diagnostic.fix, preview_builder) if diagnostic.fix else None,
        "alternatives": [_build_fix_record(alternative, preview_builder) for alternative in diagnostic.alternatives],
    }
    if diagnostic.equivalent_fingerprints:
        record["equivalent_fingerprints"] = list(diagnostic.equivalent_fingerprints)
    if diagnostic.merged_fingerprints:
        record["merged_fingerprints"] = list(map(list, diagnostic.merged_fingerprints))
    if has_blame:
        commit = diagnostic.introduced_by
        record["introduced_by"] = (
            {"commit": commit.id, "author": commit.author, "date": commit.date, "subject": commit.subject}
            if commit
            else None
        )
    if diagnostic.context_id:
        record["context_id"] = diagnostic.context_id
    return record


def _build_location_record(location: Location) -> LocationRecord:
    return {
        "line": location.line,
        "column": location.column,
        "excerpt": location.excerpt,
        "excerpt_column": location.excerpt_column,
    }


def _build_fix_record(fix: Fix, preview_builder: PreviewBuilder | None) -> FixRecord:
    return {
        "safe": fix.safe,
        "edits": [
            {"start": edit.start, "end": edit.end, "text": escape_undecodable_bytes(edit.text)} for edit in fix.edits
        ],
        "title": fix.title,
        "ranges": preview_builder.get_ranges(fix) if preview_builder else [],
        "preview": preview_builder.build_hunks(fix) if preview_builder else [],
    }
