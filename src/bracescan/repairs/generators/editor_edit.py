"""Generates candidates from the shape of an editor's change, which distinguishes an intended edit from an accident.

The rule names are public: clients may store them.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bracescan.languages.registry import LanguageSpec
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate
from bracescan.repairs.editor_change import DeletedDelimiter, EditorChange
from bracescan.syntax.document_index import DocumentIndex, Span
from bracescan.syntax.pair_index import Pair

_MAX_CANDIDATES_PER_RULE = 8  # Each validation lexes the whole text.
_OPERAND_PREFIX = compile_lazily(
    rb"(?:\A|[-+*/%=&|^~:;,(\[{]|[\s=][<>!?]|(?<![\w.:-])(?:return|yield|await|not|and|or|in))\s*\Z"
)
_NON_GROUPING_SUFFIX = compile_lazily(rb"[ \t]*(?:=>|->|[({]|(?!(?:and|or|if|else|for|in|is|as)\b)\w)")
_CAST = compile_lazily(rb"\([\w\s:]+(?:\*[\s*]*\)|\)\s*[&*!~-]\w)")
_COMPLETE_TAG = compile_lazily(rb"</?[A-Za-z][^\s<>/]*(?:\s[^<>]*)?>")

type _Replacement = tuple[str, Span, bytes]  # (title, span of the new text, replacement)


def _remove_empty_pair(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    """Applies to a pair or string that contains only whitespace, and to one layer of nested empty pairs."""
    title = "remove the rest of the empty pair"
    if _holds_for_all_deleted(change, lambda deleted: not _get_content(change.old, deleted.pair).strip()):
        deleted = change.deleted_delimiters[0]
        start, end = min(deleted.partner_span.start, change.start), max(deleted.partner_span.end, change.start)
        yield title, _extend_to_blank_line(change.new.data, Span(start, end)), b""
    elif _holds_for_all_deleted(change, lambda deleted: _contains_only_copies(change.old, deleted.pair)):
        yield _delete_partner(change, change.deleted_delimiters[0], title)
    if (quotes := change.old.find_enclosing_quotes(change.start)) and not change.inserted_text:
        opener, closer = quotes
        is_blank = not change.old.data[opener.end : closer.start].strip()
        if is_blank and Span(change.start, change.old_end) in quotes:
            yield "remove the rest of the empty string", Span(opener.start, closer.end + change.size_delta), b""


def _unwrap_tag(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    for deleted in change.deleted_delimiters:
        if change.old.is_tag(deleted.pair):
            yield _delete_partner(change, deleted, "unwrap: remove the other tag")


def _unwrap_grouping(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    if not spec.is_lisp and _holds_for_all_deleted(change, lambda deleted: _is_grouping(change.old, deleted.pair)):
        yield _delete_partner(change, change.deleted_delimiters[0], "unwrap: remove the other parenthesis")


def _unwrap_document(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    """Applies if the deleted opener belongs to redundant brackets around the whole document."""
    for deleted in change.deleted_delimiters:
        pair, code = deleted.pair, change.old.sanitized_text
        is_opening_bracket = deleted.is_opener and pair.kind in b"([{"
        if is_opening_bracket and not code[: pair.open].strip() and not code[pair.close_end :].strip():
            child = next(change.old.pair_index.children(pair), None)
            content = _get_content(change.old, pair).strip()
            is_doubled = child and content == change.old.data[child.open : child.close_end]
            if is_doubled or not (spec.is_data or spec.is_lisp):  # In those, a valid document may be a single pair.
                yield _delete_partner(change, deleted, "unwrap: remove the closer around the document")


def _rename_partner(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    """Applies to any edit of a tag name, except a pure deletion in an end tag."""
    for tag, partner, new_tag in _find_edited_tags(change):
        is_opener = tag < partner
        if _COMPLETE_TAG.fullmatch(new_tag) and (is_opener or change.new_end > change.start):
            name = change.new.data[slice(*change.new.get_tag_name_span(tag.start))]
            target = change.map_span(change.old.get_tag_name_span(partner.start), is_opener)
            yield f"rename the other tag to `{name.decode()}`", target, name


def _restore_damaged_tag(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    """Skips a pure insertion in a start tag, which may be an incomplete attribute."""
    for tag, partner, _ in _find_edited_tags(change):
        if change.deleted_text or tag > partner:
            yield "mend the tag", Span(tag.start, tag.end + change.size_delta), change.old.data[slice(*tag)]


def _remove_inserted_closer(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    closers = [] if change.deleted_text.strip() else change.new.find_closers(change.min_start, change.new_end)
    for span, _ in sorted(closers, key=lambda closer: (closer[1], -closer[0].start)):
        yield "remove the new closer", _extend_to_blank_line(change.new.data, span), b""
    if len(closers) > 1 and not change.inserted_text.strip(b")]} \t\r\n"):
        yield "remove the new closers", Span(change.start, change.new_end), b""


def _move_unmatched_closer(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    """Moves a later closer to the offset of the deleted one. Only an unmatched closer qualifies."""
    pair = change.old.pair_index.at(change.start)
    if pair and pair.close == change.start:
        data, closer = change.new.data, change.old.data[slice(*change.old.get_delimiter_spans(pair)[1])]
        for span, is_matched in change.new.find_closers(change.start, change.new_end):
            if not is_matched and data[slice(*span)] == closer:
                start, end = _extend_to_blank_line(data, span)
                yield "move the spare closer back", Span(change.start, end), closer + data[change.start : start]


def _restore_delimiter(change: EditorChange, spec: LanguageSpec) -> Iterator[_Replacement]:
    for deleted in change.deleted_delimiters[:1]:
        side = "opener" if deleted.is_opener else "closer"
        yield f"restore the deleted {side}", Span(change.start, change.new_end), change.deleted_text


_RULES: dict[str, Callable[[EditorChange, LanguageSpec], Iterator[_Replacement]]] = {
    "remove-empty-pair": _remove_empty_pair,
    "unwrap-tag": _unwrap_tag,
    "unwrap-grouping": _unwrap_grouping,
    "unwrap-document": _unwrap_document,
    "rename-partner": _rename_partner,
    "mend-tag": _restore_damaged_tag,
    "remove-pasted-closer": _remove_inserted_closer,
    "reuse-spare-closer": _move_unmatched_closer,
    "restore-side": _restore_delimiter,
}


def generate_intent_candidates(
    change: EditorChange, spec: LanguageSpec, rule_names: Iterable[str] = _RULES
) -> Iterator[EditCandidate]:
    """Yields the first valid candidate of each rule in `rule_names`, in that order. `message` holds the title."""
    validator = change.create_validator()
    for name in rule_names:
        replacements = islice(_RULES[name](change, spec), _MAX_CANDIDATES_PER_RULE)
        candidates = (EditCandidate(name, *span, text, message=title) for title, span, text in replacements)
        yield from islice(filter(validator.accepts, candidates), 1)


def _holds_for_all_deleted(change: EditorChange, predicate: Callable[[DeletedDelimiter], bool]) -> bool:
    """Either `)` of `f(g())` may be the deleted one, so `predicate` must hold for both."""
    return bool(change.deleted_delimiters) and all(map(predicate, change.deleted_delimiters))


def _get_content(index: DocumentIndex, pair: Pair) -> bytes:
    opener, closer = index.get_delimiter_spans(pair)
    return index.data[opener.end : closer.start]


def _contains_only_copies(index: DocumentIndex, pair: Pair) -> bool:
    brackets = index.data[pair.open : pair.open_end] + index.data[pair.close : pair.close_end]
    return len(brackets) == 2 and not _get_content(index, pair).strip(brackets + b" \t\r\n")


def _is_grouping(index: DocumentIndex, pair: Pair) -> bool:
    """Returns False for a call, condition, cast, tuple, parameter list, object literal or multi-line pair."""
    code = index.sanitized_text
    if index.data[pair.open : pair.open_end] != b"(" or _NON_GROUPING_SUFFIX.match(code, pair.close_end):
        return False
    content = _get_content(index, pair)
    if _CAST.match(code, pair.open) or content.lstrip().startswith(b"{") or b"\n" in content:
        return False
    nested_comma_count = sum(code.count(b",", child.open, child.close) for child in index.pair_index.children(pair))
    prefix = code[: pair.open].rstrip()[-16:]
    return code.count(b",", pair.open, pair.close) == nested_comma_count and bool(_OPERAND_PREFIX.search(prefix))


def _find_edited_tags(change: EditorChange) -> Iterator[tuple[Span, Span, bytes]]:
    """Yields (old span, partner's old span, new text) for each tag that contains the change and still exists."""
    pairs = list(islice(change.old.pair_index.enclosing(max(change.min_start - 1, 0)), 2))
    if (pair_at_start := change.old.pair_index.at(change.start)) and pair_at_start.open == change.start:
        pairs.append(pair_at_start)
    for spans in map(change.old.get_delimiter_spans, filter(change.old.is_tag, pairs)):
        for tag, partner in (spans, spans[::-1]):
            new_tag = change.new.data[tag.start : tag.end + change.size_delta]
            is_adjacent = not change.deleted_text and (change.min_start <= tag.start or change.start >= tag.end)
            if tag.start <= change.start and change.old_end <= tag.end and new_tag and not is_adjacent:
                yield tag, partner, new_tag


def _delete_partner(change: EditorChange, deleted: DeletedDelimiter, title: str) -> _Replacement:
    return title, _extend_to_blank_line(change.new.data, deleted.partner_span), b""


def _extend_to_blank_line(data: bytes, span: Span) -> Span:
    """Returns the whole line of `span` if the rest of that line is whitespace, else `span`."""
    line_start = data.rfind(b"\n", 0, span.start) + 1
    line_end = data.find(b"\n", span.end) + 1 or len(data)
    return span if (data[line_start : span.start] + data[span.end : line_end]).strip() else Span(line_start, line_end)
