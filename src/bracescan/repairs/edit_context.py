"""Describes an edit by the text around it, as sparse features whose weights adjust the scores of close candidates."""

from dataclasses import replace
from operator import attrgetter
from zlib import crc32

from bracescan.languages.registry import get_language_spec
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import NO_OFFSET, EditCandidate, RepairStep
from bracescan.repairs.generators.duplicate_lines import DuplicateDeletion
from bracescan.repairs.model_loader import load_context_weights
from bracescan.repairs.positions import get_indent, get_line_window
from bracescan.syntax.delimiters import DIRECTIVE_RULE

_MAX_RERANKED_MARGIN = 7.0
_MAX_RERANKED_COUNT = 12
_FINAL_CLOSER_BONUS = 3.0
_MAX_NEIGHBOR_DISTANCE = 200
_SHAPE_TABLE = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyz_" + bytes(range(128, 256)) + b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\t",
    b"a" * (27 + 128) + b"A" * 26 + b"0" * 10 + b" ",
)
_WORD_TAIL = compile_lazily(rb"(?<=[aA0])[aA0]+|(?<= ) +")
_FIRST_WORD = compile_lazily(rb"\W*(\w*)")
_BLANK_LINE = compile_lazily(rb"\n\r?\n")
_TAG_START = compile_lazily(rb"<%[-_]?\s*\Z")
_FORM_END = compile_lazily(rb"[)\]}]*[ \t]*(?:;[^\n]*)?\s*(?:\Z|(?<=\n)[(;])")
_SUBJECT = compile_lazily(rb"\w{4,}")


def rerank_candidates(step: RepairStep, text: bytes, language: str) -> list[EditCandidate]:
    """Returns the candidates and runners-up of `step` by descending score, with the close ones adjusted."""
    candidates, close = step.candidates + step.runners_up, select_close_candidates(step)
    # Each extra directive of the training faults is a copy of its neighbor, and a real one seldom is.
    if step.best.rule == DIRECTIVE_RULE and not step.best.text:
        close = []
    if required := next((edit for edit in candidates if _completes_else_tag(edit, text)), None):
        return [required]
    if close:
        weights = load_context_weights()
        adjusted = {edit: edit.score + weights.sum_weights(hash_context(edit, text, language)) for edit in close}
        # Only differences were fitted. Keeping the top score keeps the margin over the other candidates.
        shift = step.best.score - max(adjusted.values())
        candidates = [replace(edit, score=adjusted[edit] + shift) if edit in adjusted else edit for edit in candidates]
    if get_language_spec(language).is_lisp:
        candidates = [_favor_final_closer_deletion(edit, text) for edit in candidates]
    return sorted(candidates, key=attrgetter("score"), reverse=True)


def _favor_final_closer_deletion(edit: EditCandidate, text: bytes) -> EditCandidate:
    """People miscount the closers that end a top-level form far more often than the training faults do."""
    is_final = edit.deletes_doubled_closer(text) and _FORM_END.match(text, edit.end)
    return replace(edit, score=edit.score + _FINAL_CLOSER_BONUS) if is_final else edit


def _completes_else_tag(edit: EditCandidate, text: bytes) -> bool:
    """`<% else {` is invalid after any other edit."""
    return edit.text == b"} " and bool(_TAG_START.search(text, max(edit.start - 8, 0), edit.start))


def select_close_candidates(step: RepairStep) -> list[EditCandidate]:
    """Returns no candidate if the best has no close rival, or if the scores are not the model's."""
    close = [edit for edit in step.candidates + step.runners_up if step.best.score - edit.score < _MAX_RERANKED_MARGIN]
    if len(close) < 2 or any(edit.rule == "bad-indent" or isinstance(edit, DuplicateDeletion) for edit in close):
        return []
    return close[:_MAX_RERANKED_COUNT]


def hash_context(edit: EditCandidate, text: bytes, language: str) -> list[int]:
    """Returns the hash of each feature, once for all languages and once for the family of `language`."""
    removed, inserted = (_get_shape(side).strip()[:3] for side in (text[edit.start : edit.end], edit.text))
    adds_line = b"\n" in edit.text
    operation = b"%s|%s|%s|%d" % (edit.rule.encode(), removed, inserted, adds_line)
    family = (get_language_spec(language).model_family or language).encode()
    features = _list_line_features(edit, text) + _list_pair_features(edit, text)
    seeds = crc32(operation), crc32(operation + family)
    return [crc32(feature, seed) for feature in features for seed in seeds]


def _get_shape(text: bytes) -> bytes:
    """Reduces each word to the class of its first byte, and each run of blanks to one space."""
    return _WORD_TAIL.sub(b"", text.translate(_SHAPE_TABLE, b"\r"))


def _get_first_word(text: bytes) -> bytes:
    return _FIRST_WORD.match(text)[1]  # type: ignore[index]


def _get_neighbor_lines(text: bytes, start: int, end: int) -> tuple[bytes, bytes]:
    """Returns the last non-blank line that ends by `start`, and the first that starts from `end`."""
    above = text[max(0, start - _MAX_NEIGHBOR_DISTANCE) : start].rstrip().rpartition(b"\n")[2]
    below = next((line for line in text[end : end + _MAX_NEIGHBOR_DISTANCE].splitlines() if line.strip()), b"")
    return above, below


def _compare_indents(line: bytes, other_line: bytes) -> int:
    indent, other_indent = len(get_indent(line)), len(get_indent(other_line))
    return (indent > other_indent) - (indent < other_indent)


def _list_line_features(edit: EditCandidate, text: bytes) -> list[bytes]:
    line_start, line_end = get_line_window(text, edit.start)
    if edit.text.endswith(b"\n") or text.endswith(b"\n", edit.start, edit.end):  # The edit is a whole line.
        left, right = _get_neighbor_lines(text, edit.start, edit.end)
        line, below = edit.text or text[edit.start : edit.end], right
        above = left
    else:
        left, right = text[line_start : edit.start], text[edit.end : line_end]
        line, (above, below) = text[line_start:line_end], _get_neighbor_lines(text, line_start, line_end)
    before, after, word = _get_shape(left).lstrip(), _get_shape(right), _get_first_word(left[::-1])
    indents = b"%d,%d,%d" % (_compare_indents(above, line), _compare_indents(below, line), bool(get_indent(below)))
    depth_delta = sum(map(line.count, b"([{")) - sum(map(line.count, b")]}"))
    balance = b"%d,%d" % ((depth_delta > 0) - (depth_delta < 0), line.count(b'"') % 2)
    rest = after.lstrip(b")]}")[:2]
    return [
        b"",
        b"message:" + _get_shape((edit.message or "").encode()),
        b"1,1:%s|%s" % (before[-1:], after[:1]),
        b"2,0:" + before[-2:],
        b"0,2:" + after[:2],
        b"2,2:%s|%s" % (before[-2:], after[:2]),
        b"4,0:" + before[-4:],
        b"0,4:" + after[:4],
        b"3,3:%s|%s" % (before[-3:], after[:3]),
        b"previous:%s|%s" % (word, before[-1:]),
        b"next:%s|%s" % (_get_first_word(right), after[:1]),
        b"first:%s|%s" % (_get_first_word(left), after[:1]),
        b"heads:%s|%s" % (before[:2], after.lstrip()[:2]),
        b"indents:%s|%s" % (indents, rest),
        b"ends:%s|%s" % (indents, before[-1:]),
        b"balance:%s|%s" % (balance, rest),
        b"spaces:%d,%d" % (left.endswith(b" ") and right[:1] in b" ", min(len(word), 4)),
    ]


def _list_pair_features(edit: EditCandidate, text: bytes) -> list[bytes]:
    """Describes the pair or the literal that the edit completes."""
    if edit.partner == NO_OFFSET:
        return []
    start, end = sorted((edit.start, edit.partner))
    line_start, line_end = get_line_window(text, start)
    head, tail = _get_shape(text[line_start:start])[-2:], _get_shape(text[end : end + 20].partition(b"\n")[0])[:3]
    features = [b"outside:%s|%s" % (head, tail), b"label:%s|%s" % (_get_first_word(text[line_start:start][::-1]), tail)]
    if end <= line_end:
        content = _get_shape(text[start:end])
        return [
            *features,
            b"content:" + content[:12],
            b"quotes:%d" % (content.count(b'"') % 2),
            b"edges:%s|%s" % (content[:3], content[-2:]),
            b"bytes:" + bytes(sorted(set(content) - set(b"aA0"))),
            b"items:%d,%d|%s" % (min(content.count(b" "), 4), min(content.count(b","), 2), head[-1:]),
        ]
    header, size = text[start:line_end], min(text.count(b"\n", start, end).bit_length(), 6)
    last_line, next_line = _get_neighbor_lines(text, end, end)
    # The body of a block tends to use the last name of its header, and the text after it does not.
    subject = [b"\0", *_SUBJECT.findall(header.lower())][-1]
    body = text[max(line_end, end - _MAX_NEIGHBOR_DISTANCE) : end].lower()
    return [
        *features,
        b"lines:%d|%s" % (size, _get_first_word(header)),
        b"lines_before:%d|%s" % (size, _get_shape(next_line).lstrip()[:2]),
        b"paragraphs:%d,%d,%d" % (size, bool(_BLANK_LINE.search(body)), bool(_BLANK_LINE.match(text, end - 1))),
        b"subject:%d,%d,%d" % (subject in body, subject in last_line.lower(), subject in next_line.lower()),
    ]
