"""Selects the repair that an editor applies, without confirmation, after an edit by the user."""

import re
from enum import StrEnum
from typing import NamedTuple

from bracescan.languages.registry import LanguageSpec
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate
from bracescan.repairs.editor_change import EditorChange
from bracescan.repairs.generators.editor_edit import generate_intent_candidates
from bracescan.repairs.positions import get_indent
from bracescan.repairs.validation import LexerValidator
from bracescan.syntax.document_index import DocumentIndex, Span, Structure

_MAX_PARTIAL_DELETION_SIZE = 200
_REMOVAL_RULES = ("remove-empty-pair", "unwrap-tag", "unwrap-grouping", "unwrap-document")
_TAG_NAME = compile_lazily(rb"[\w:.\x80-\xff-]*")
_KINDS_BY_BRACKET = {b"()": "parentheses", b"[]": "squareBrackets", b"{}": "braces"}
_LITERAL_PREFIXES = (b"'", b'"', b"\\", b"?", b"/", b"$")  # A closer after these may be part of an incomplete literal.
_TRAILING_BLANK_LINE = compile_lazily(rb"(?<=\n)[ \t]*\r?\n(?=[ \t]*\Z)")


class EditOrigin(StrEnum):
    DELETE_KEY = "deleteKey"  # Backspace or Delete, with one cursor and no selection
    DELETE_SELECTION = "deleteSelection"
    TYPING = "typing"  # Includes pasting, and deleting text that was just typed.


class AutomaticRepair(NamedTuple):
    edit: EditCandidate
    kind: str
    restored: Structure | None = None  # Set if `edit` reverts the whole change. Its offsets are in the old text.


def find_automatic_repair(change: EditorChange, spec: LanguageSpec, origin: EditOrigin) -> AutomaticRepair | None:
    if origin is EditOrigin.TYPING:
        return _repair_insertion(change, spec)
    if change.inserted_text or not change.deleted_text:
        return None
    if change.new.error_count <= change.old.error_count:
        # Deleting an optional end tag, such as `</p>`, adds no error.
        return _remove_partner(change, spec, ("unwrap-tag",)) if change.old.token_list.balanced else None
    return (
        _remove_partner(change, spec, _REMOVAL_RULES)
        or _restore_structure(change)
        or _restore_indent(change)
        or _restore_orphaned_delimiters(change, origin)
    )


def find_tag_rename(change: EditorChange) -> EditCandidate | None:
    """Returns the unvalidated edit that copies the new name to the other tag, if only one tag name changed."""
    old, new = change.old, change.new
    pair = old.pair_index.at(change.start - 1)
    if not pair or not old.is_tag(pair) or old.data == new.data:
        return None
    is_opener = change.start <= pair.open_end
    name, partner = map(old.get_tag_name_span, (pair.open, pair.close) if is_opener else (pair.close, pair.open))
    new_name = new.data[name.start : name.end + change.size_delta]
    if not _TAG_NAME.fullmatch(new_name) or new.data != old.data[: name.start] + new_name + old.data[name.end :]:
        return None
    return EditCandidate("rename-partner", *change.map_span(partner, is_opener), new_name)


def align_closer(index: DocumentIndex, offset: int) -> EditCandidate | None:
    """Returns the edit that gives a line-initial `}` at `offset` the indent of the statement that it closes."""
    pair = index.pair_index.at(offset)
    if not pair or pair.close != offset or index.data[offset : pair.close_end] != b"}":
        return None
    indent, expected_indent = index.get_line_prefix(offset), index.get_statement_indent(pair.open)
    if indent.strip() or indent == expected_indent:
        return None
    return EditCandidate("align-closer", offset - len(indent), offset, expected_indent)


def compact_closer(change: EditorChange) -> EditCandidate | None:
    """Returns the edit that restores a deleted closer and removes one blank line before it."""
    for deleted in change.deleted_delimiters[:1]:
        old, closer_start = change.old.data, deleted.pair.close
        content_end = len(old[:closer_start].rstrip())
        if not deleted.is_opener and (blank := _TRAILING_BLANK_LINE.search(old, content_end, closer_start)):
            start, old_end = min(blank.start(), change.start), max(change.old_end, closer_start)
            text = old[start : blank.start()] + old[blank.end() : old_end]
            edit = EditCandidate("compact-closer", start, old_end + change.size_delta, text)
            return edit if LexerValidator(change.new.token_list).accepts(edit) else None
    return None


def get_bracket_kind(text: bytes) -> str | None:
    """Returns the kind of the first bracket family that occurs in `text`."""
    return next((kind for pair, kind in _KINDS_BY_BRACKET.items() if pair[0] in text or pair[1] in text), None)


def _repair_insertion(change: EditorChange, spec: LanguageSpec) -> AutomaticRepair | None:
    """Removes only brackets: a keyword or an end tag may be the prefix of what the user is typing."""
    if change.new.token_list.balanced or not change.old.token_list.balanced:
        return None
    data = change.new.data
    for edit in generate_intent_candidates(change, spec, ("remove-pasted-closer", "reuse-spare-closer")):
        closers = edit.text[:1] or data[edit.start : edit.end]
        kind = get_bracket_kind(closers)
        if kind and not closers.strip(b")]} \t\r\n") and not data.endswith(_LITERAL_PREFIXES, 0, edit.start):
            if not edit.text:  # Keep the part of the line that existed before the change.
                edit.start, edit.end = max(edit.start, change.min_start), min(edit.end, change.new_end)
            return AutomaticRepair(edit, kind)
    return None


def _remove_partner(change: EditorChange, spec: LanguageSpec, rule_names: tuple[str, ...]) -> AutomaticRepair | None:
    edit = next(generate_intent_candidates(change, spec, rule_names), None)
    deleted = change.deleted_delimiters
    kind = change.old.get_structure(deleted[0].pair).kind if deleted else "quotes"
    return AutomaticRepair(edit, kind) if edit else None


def _restore_structure(change: EditorChange) -> AutomaticRepair | None:
    """Reverts the deletion of one delimiter, or of a part of one."""
    if change.deleted_delimiters:
        structure = change.old.get_structure(change.deleted_delimiters[0].pair)
        return AutomaticRepair(_create_revert(change, "restore-side"), structure.kind, structure)
    damaged = change.old.find_structure_at(change.start)
    if damaged is None:
        return None
    is_opener = change.start < damaged.opener.end
    if change.old_end > (damaged.opener if is_opener else damaged.closer).end:
        return None
    text = change.deleted_text
    if damaged.kind == "tags":
        is_self_closing = change.old.data[slice(*damaged.closer)] == b"/>"
        if not re.search(rb"[<>]" if is_opener or is_self_closing else rb"[<>/]", text):
            return None
    elif is_opener and text.isalnum():  # The user may be changing `if` to `while`.
        return None
    rule = "mend-tag" if damaged.kind == "tags" else "restore-side"
    return AutomaticRepair(_create_revert(change, rule), damaged.kind, damaged)


def _restore_indent(change: EditorChange) -> AutomaticRepair | None:
    """Applies only to the first line of a block, since the user may dedent the other lines one at a time."""
    old, prefix = change.old, change.old.get_line_prefix(change.start)
    if (prefix + change.deleted_text).strip(b" \t"):
        return None
    line_start = change.start - len(prefix)
    header = old.sanitized_text[:line_start].rstrip()
    indent = get_indent(old.data[line_start : change.old_end + _MAX_PARTIAL_DELETION_SIZE])
    if header.endswith(b":") and len(old.get_statement_indent(len(header) - 1)) < len(indent):
        return AutomaticRepair(_create_revert(change, "restore-indent"), "indentation")
    return None


def _restore_orphaned_delimiters(change: EditorChange, origin: EditOrigin) -> AutomaticRepair | None:
    """Restores only the delimiters of a deletion within one line.

    An opener in a selection is not restored: without its condition, the block would run unconditionally.
    """
    if b"\n" in change.deleted_text or len(change.deleted_text) > _MAX_PARTIAL_DELETION_SIZE:
        return None
    orphaned: dict[Span, str] = {}
    for structure in filter(None, map(change.old.find_structure_at, range(change.start, change.old_end))):
        has_opener, has_closer = (
            change.start <= span.start and span.end <= change.old_end for span in (structure.opener, structure.closer)
        )
        if has_opener != has_closer and (has_closer or origin is EditOrigin.DELETE_KEY):
            orphaned[structure.closer if has_closer else structure.opener] = structure.kind
    data = change.old.data  # A deleted space before a delimiter may separate two tokens, as in the shell's `[ a ]`.
    text = b"".join(data[start - data.endswith(b" ", change.start, start) : end] for start, end in orphaned)
    edit = EditCandidate("restore-orphaned", change.start, change.start, text)
    return (
        AutomaticRepair(edit, next(iter(orphaned.values())))
        if text and change.create_validator().accepts(edit)
        else None
    )


def _create_revert(change: EditorChange, rule: str) -> EditCandidate:
    return EditCandidate(rule, change.start, change.new_end, change.deleted_text)
