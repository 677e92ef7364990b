"""Converts diagnostics and fixes to LSP types."""

from lsprotocol import types

from bracescan.lsp.document import Document
from bracescan.model import Diagnostic, Edit, Fix, Location

FIX_ALL = "source.fixAll.bracescan"


def get_diagnostics(document: Document) -> list[types.Diagnostic]:
    return [_convert_diagnostic(document, diagnostic) for diagnostic in document.displayed_diagnostics]


def get_code_actions(document: Document, line_range: types.Range, requested_kinds: list[str]) -> list[types.CodeAction]:
    """Returns the quick fixes for `line_range` in rank order, then the fix-all action."""
    actions = []
    if _is_requested(types.CodeActionKind.QuickFix.value, requested_kinds):
        actions += _get_quick_fixes(document, line_range)
    if _is_requested(FIX_ALL, requested_kinds) and (edits := document.get_safe_edits()):
        workspace_edit = _create_workspace_edit(document, edits)
        actions.append(types.CodeAction("bracescan: make all safe repairs", FIX_ALL, edit=workspace_edit))
    return actions


def _is_requested(kind: str, requested_kinds: list[str]) -> bool:
    return not requested_kinds or any(f"{kind}.".startswith(f"{prefix}.") for prefix in requested_kinds)


def _get_quick_fixes(document: Document, line_range: types.Range) -> list[types.CodeAction]:
    """Matches `line_range` against each diagnostic, its opener and the change, since the cursor may be at any one."""

    def is_in_range(offset: int) -> bool:
        return line_range.start.line <= document.converter.lines.get_line_index(offset) <= line_range.end.line

    is_at_change = bool(document.diagnostics) and document.change is not None and is_in_range(document.change.start)
    matches = [
        diagnostic
        for diagnostic in document.diagnostics
        if is_at_change
        or is_in_range(diagnostic.location.offset)
        or (diagnostic.opener and is_in_range(diagnostic.opener.offset))
    ]
    candidates: list[tuple[str, Fix, list[Diagnostic]]] = []
    if matches:
        candidates += [(name, fix, matches) for name, fix in document.get_intent_fixes()]
    candidates += [("repair", diagnostic.fix, [diagnostic]) for diagnostic in matches if diagnostic.fix]
    candidates += [("alternative", fix, [diagnostic]) for diagnostic in matches for fix in diagnostic.alternatives]
    actions_by_fixed_text: dict[bytes, types.CodeAction] = {}
    for name, fix, fixed_diagnostics in candidates:
        action = types.CodeAction(
            fix.title[:1].upper() + fix.title[1:],
            types.CodeActionKind.QuickFix,
            diagnostics=[_convert_diagnostic(document, diagnostic) for diagnostic in fixed_diagnostics],
            is_preferred=not actions_by_fixed_text,
            edit=_create_workspace_edit(document, fix.edits),
            data={"name": name},
        )
        actions_by_fixed_text.setdefault(document.get_fixed_text(fix), action)
    return list(actions_by_fixed_text.values())


def _create_workspace_edit(document: Document, edits: tuple[Edit, ...]) -> types.WorkspaceEdit:
    text_edits = [types.TextEdit(document.converter.get_range(edit.start, edit.end), edit.text) for edit in edits]
    return types.WorkspaceEdit({document.uri: text_edits})


def _convert_diagnostic(document: Document, diagnostic: Diagnostic) -> types.Diagnostic:
    related_information = None
    if diagnostic.opener:
        opener = types.Location(document.uri, _get_character_range(document, diagnostic.opener))
        related_information = [types.DiagnosticRelatedInformation(opener, "opened here")]
    return types.Diagnostic(
        _get_character_range(document, diagnostic.location),
        diagnostic.message,
        types.DiagnosticSeverity.Error,
        code=diagnostic.rule,
        source="bracescan",
        related_information=related_information,
    )


def _get_character_range(document: Document, location: Location) -> types.Range:
    """Returns the range of the character at `location`, or an empty range at the end of a line."""
    character = document.data[location.offset : location.offset + 4].decode(errors="ignore")[:1].strip("\r\n")
    return document.converter.get_range(location.offset, location.offset + len(character.encode()))
