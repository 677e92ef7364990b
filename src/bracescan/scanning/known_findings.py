"""Matches the findings of a file with baseline entries, under the file's path or under one that it was moved from."""

import os
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple

from bracescan.check.fault_keys import format_fault_key
from bracescan.scanning.fingerprints import compute_fingerprint
from bracescan.scanning.rediagnosis import DISTINCTIVE_LINE, mark_rediagnosed
from bracescan.syntax.tokens import tokenize_source

if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

    from bracescan.model import Diagnostic, FileResult
    from bracescan.schema import BaselineEntry, DiagnosticRecord

_MAX_PREVIOUS_PATH_COUNT = 200


class Finding(NamedTuple):
    rule: str
    anchor_excerpt: str
    context_id: str | None
    faults: Sequence[Sequence[str]]  # for each fault that it stands for: its fingerprint, then the equivalent ones

    @classmethod
    def from_diagnostic(cls, diagnostic: Diagnostic) -> Finding:
        own = diagnostic.fingerprint or "", *diagnostic.equivalent_fingerprints
        anchor = diagnostic.opener or diagnostic.location
        return cls(diagnostic.rule, anchor.excerpt, diagnostic.context_id, [own, *diagnostic.merged_fingerprints])

    @classmethod
    def from_record(cls, record: DiagnosticRecord) -> Finding:
        own = record["fingerprint"] or "", *record.get("equivalent_fingerprints", ())
        faults = [own, *record.get("merged_fingerprints", ())]
        return cls(record["rule"], (record["opener"] or record)["excerpt"], record.get("context_id"), faults)


class Match(NamedTuple):
    is_known: list[bool]  # for each finding
    fingerprints: set[str]  # of the matched entries
    previous_path: str | None = None


class KnownFindings:
    """The entries of a baseline. An entry stands for one fault, so it matches at most one."""

    def __init__(self, entries: Sequence[BaselineEntry]) -> None:
        self._fingerprints = {entry["fingerprint"] for entry in entries}
        self._entries_by_path: defaultdict[str, list[BaselineEntry]] = defaultdict(list)
        self._paths_by_trait: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for entry in entries:
            path = entry["path"]
            self._entries_by_path[path].append(entry)
            self._paths_by_trait["name", os.path.basename(path)][path] = None
            if "context_id" in entry:
                self._paths_by_trait["context", entry["context_id"]][path] = None
            else:  # an older entry, whose line is the only evidence
                self._paths_by_trait["extension", os.path.splitext(path)[1]][path] = None

    def match(self, root: str, path: str, findings: list[Finding], occupied_paths: Container[str] = ()) -> Match:
        """Matches the `findings` of the file at `root + path`. It was not moved from any of `occupied_paths`."""
        match = self._match_fingerprints(findings)
        if not match.fingerprints:
            for previous_path in self._generate_previous_paths(path, findings):
                if previous_path not in occupied_paths and not _is_other_file(root, previous_path, path):
                    moved_match = self._match_moved_file(previous_path, findings)
                    if moved_match.fingerprints:
                        return moved_match
        return match

    def mark_known(self, root: str, result: FileResult, data: bytes, pairs: tuple[str, ...]) -> None:
        path, diagnostics = result.path or "", result.diagnostics
        match = self.match(root, path, list(map(Finding.from_diagnostic, diagnostics)))
        for diagnostic, is_known in zip(diagnostics, match.is_known, strict=True):
            diagnostic.is_known = is_known
        entries = [
            entry
            for entry in self._entries_by_path.get(path, ())
            if "context_id" not in entry and entry["fingerprint"] not in match.fingerprints
        ]
        if entries and (unknown := [diagnostic for diagnostic in diagnostics if not diagnostic.is_known]):
            mark_rediagnosed(unknown, entries, tokenize_source(data, result.language, pairs))

    def _match_fingerprints(self, findings: list[Finding]) -> Match:
        matched = {fault[0] for finding in findings for fault in finding.faults} & self._fingerprints

        def match_fault(fault: Sequence[str]) -> bool:
            if fault[0] in self._fingerprints:
                return True
            available = [other for other in fault[1:] if other in self._fingerprints and other not in matched]
            matched.update(available[:1])
            return bool(available)

        return Match([False not in list(map(match_fault, finding.faults)) for finding in findings], matched)

    def _generate_previous_paths(self, path: str, findings: list[Finding]) -> Iterator[str]:
        """Yields the paths with evidence of a move, strongest first."""
        traits = [("context", finding.context_id or "") for finding in findings]
        is_distinctive = any(DISTINCTIVE_LINE.search(finding.anchor_excerpt) for finding in findings)
        traits.append(("name", os.path.basename(path)))
        traits += [("extension", os.path.splitext(path)[1])] * is_distinctive
        names = set(path.split("/"))
        for trait in traits:
            # Many files with one name may have moved together, so the most similar path goes first.
            paths = self._paths_by_trait.get(trait, {})
            paths_in_order = sorted(paths, key=lambda other: -len(names.intersection(other.split("/"))))
            for other in paths_in_order[:_MAX_PREVIOUS_PATH_COUNT]:
                if is_distinctive or trait[0] == "context" or "context_id" not in self._entries_by_path[other][0]:
                    yield other

    def _match_moved_file(self, previous_path: str, findings: list[Finding]) -> Match:
        entries = self._entries_by_path[previous_path]
        is_known, matched, ordinals = [], set[str](), Counter[str]()
        for finding in findings:
            ordinals[first_key := format_fault_key(finding.rule, finding.anchor_excerpt)] += 1
            key = format_fault_key(finding.rule, finding.anchor_excerpt, ordinals[first_key])
            same_context = (entry for entry in entries if entry.get("context_id", "") == finding.context_id)
            candidates = {entry["fingerprint"] for entry in same_context}
            candidates = (candidates or {compute_fingerprint(previous_path, key)} & self._fingerprints) - matched
            is_known.append(len(candidates) >= len(finding.faults))
            matched |= candidates
        return Match(is_known, matched, previous_path)


def _is_other_file(root: str, previous_path: str, path: str) -> bool:
    """Returns whether `previous_path` still exists. If `path` is in a submodule, it may be relative to that."""
    submodule = path.removesuffix(previous_path)
    if submodule.endswith("/") and os.path.lexists(f"{root}{submodule}.git"):
        return False
    return os.path.lexists(root + previous_path)
