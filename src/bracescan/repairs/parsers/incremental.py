"""Parses versions of one text with tree-sitter, each incrementally from an earlier tree."""

from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser, Tree

from bracescan._native.repair.diff import get_common_affix_lengths
from bracescan.repairs.parsers import ErrorSpans

# tree-sitter reports progress every 100 operations. Counting reports, not time, gives every machine the same result.
_PROGRESS_BUDGET = 6000
_ERROR_RECOVERY_COST = 4  # an operation takes about this much longer after an error
_MAX_ERROR_COUNT = 200
_CHUNK_SIZE = 16 << 10


@cache
def _load_grammar(name: str) -> Language:
    """`name` is the suffix of a grammar package, followed by `:function` if the package has several grammars."""
    package, _, function = name.partition(":")
    return Language(getattr(import_module(f"tree_sitter_{package}"), function or "language")())


class IncrementalParser:
    """`grammar_names` lists grammars to try in order on the first text, separated by spaces."""

    def __init__(self, grammar_names: str) -> None:
        self._grammar_names = grammar_names.split()
        self._budget = _PROGRESS_BUDGET
        self._base: tuple[bytes, Tree] | None = None

    def find_errors(self, text: bytes) -> ErrorSpans | None:
        if self._budget < 0:
            return None
        if self._base is None:
            return self._parse_first(text)
        base_text, base_tree = self._base
        # Once a version has parsed cleanly, every error comes from the edit, so parsing stops at the first.
        is_base_clean = not base_tree.root_node.has_error
        tree = self._parse(text, base_tree.language, _edit_tree(base_tree, base_text, text), is_base_clean)
        if self._budget < 0:
            return None
        if tree is None or (is_base_clean and tree.root_node.has_error):
            return [(0, len(text))]
        if not tree.root_node.has_error:
            self._base = text, tree
        return _list_error_spans(tree.root_node)

    def _parse_first(self, text: bytes) -> ErrorSpans | None:
        best_errors = None
        for name in self._grammar_names:
            tree = self._parse(text, _load_grammar(name), None, stops_at_error=False)
            if tree is None:
                break
            errors = _list_error_spans(tree.root_node)
            if best_errors is None or len(errors) < len(best_errors):
                best_errors, self._base = errors, (text, tree)
            if not errors:
                break
        return best_errors

    def _parse(self, text: bytes, grammar: Language, old_tree: Tree | None, stops_at_error: bool) -> Tree | None:
        """Returns None if parsing was cancelled."""

        def should_cancel(_offset: int, has_error: bool) -> bool:
            self._budget -= _ERROR_RECOVERY_COST if has_error else 1
            return self._budget < 0 or (has_error and stops_at_error)

        def read_chunk(offset: int, _point: object) -> bytes:
            return text[offset : offset + _CHUNK_SIZE]

        # The progress callback works only with a read function.
        try:
            if old_tree is None:
                return Parser(grammar).parse(read_chunk, progress_callback=should_cancel)
            return Parser(grammar).parse(read_chunk, old_tree, progress_callback=should_cancel)
        except ValueError:
            return None


def _edit_tree(tree: Tree, old: bytes, new: bytes) -> Tree:
    start, suffix_length = get_common_affix_lengths(old, new)
    old_end, new_end = len(old) - suffix_length, len(new) - suffix_length
    edited = tree.copy()
    edited.edit(start, old_end, new_end, _get_point(old, start), _get_point(old, old_end), _get_point(new, new_end))
    return edited


def _get_point(text: bytes, offset: int) -> tuple[int, int]:
    return text.count(b"\n", 0, offset), offset - text.rfind(b"\n", 0, offset) - 1


def _list_error_spans(root: Node) -> ErrorSpans:
    spans: ErrorSpans = []
    pending = [root] if root.has_error else []
    while pending:
        if len(spans) == _MAX_ERROR_COUNT:
            return [root.byte_range]
        node = pending.pop()
        children = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += children
        if not children:
            spans.append(node.byte_range)
    return spans
