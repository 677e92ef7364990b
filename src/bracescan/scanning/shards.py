"""Merges the JSON Lines of shards into the records of the equivalent unsharded scan."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import orjson

from bracescan.errors import UsageError
from bracescan.patterns import compile_lazily
from bracescan.scanning.summary import SCHEMA_VERSION
from bracescan.schema import ErrorRecord, FileRecord, RepairRecord, SkippedRecord, SummaryRecord
from bracescan.system.files import read_input_text

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from bracescan.schema import BaselineOutcome, Entry, Totals

_REQUIRED_FIELDS = {
    "file": FileRecord.__required_keys__,
    "repair": RepairRecord.__required_keys__,
    "skipped": SkippedRecord.__required_keys__,
    "error": ErrorRecord.__required_keys__,
    "summary": SummaryRecord.__required_keys__,
}
_ESCAPED_BYTE = compile_lazily(rb"\\x([89a-f][0-9a-f])")


class _Shard:
    """The records of one shard. An unsharded scan is shard 1 of 1."""

    def __init__(self, source: str, entries: list[Entry], summary: SummaryRecord) -> None:
        self.source = source
        self.entries = entries
        self.summary = summary
        self.index, self.shard_count = summary.get("shard", (1, 1))


def merge_shards(sources: Sequence[str]) -> tuple[list[Entry], SummaryRecord]:
    shards = [shard for source in sources for shard in _read_shards(source)]
    _validate_shards(shards)
    entries = sorted(_deduplicate_errors(shards), key=_encode_label)
    _mark_duplicates(entries)
    summary = _merge_summaries([shard.summary for shard in shards])
    summary["errors"] = sum(entry["type"] == "error" for entry in entries)
    return entries, summary


def _read_shards(source: str) -> Iterator[_Shard]:
    """Yields the shards in the file `source`, which may be a concatenation of several."""
    text = read_input_text(source)
    entries: list[Entry] = []
    has_summary = False
    for line_number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        record = _parse_record(line, f"{source}:{line_number}")
        has_summary = record["type"] == "summary"
        if not has_summary:
            entries.append(record)
            continue
        if record["failed"] != sum(entry["type"] == "file" and not entry["balanced"] for entry in entries):
            raise UsageError(
                f"{source} is corrupt: the count of failing file records differs from `failed` in its summary"
            )
        yield _Shard(source, entries, record)
        entries = []
    if not has_summary:
        raise UsageError(f"{source} is truncated: it does not end with a summary")


def _parse_record(line: str, location: str) -> Any:
    try:
        record = orjson.loads(line)
        if record.get("schema", SCHEMA_VERSION) > SCHEMA_VERSION:
            raise UsageError(f"{location}: schema {record['schema']} needs a later release of bracescan")
        if _REQUIRED_FIELDS[record["type"]] <= record.keys():
            return record
    except orjson.JSONDecodeError, AttributeError, KeyError, TypeError:
        pass
    raise UsageError(f"{location}: the line is truncated, or is not a record of `--format jsonl`")


def _validate_shards(shards: list[_Shard]) -> None:
    first = shards[0]
    shard_count = first.shard_count
    sources: dict[int, str] = {}
    digests: dict[str, tuple[str, str]] = {}  # (digest, source)
    for shard in shards:
        index = shard.index
        identity = shard.summary.get("scan_identity", {})
        for name, digest in identity.items():
            other_digest, other_source = digests.setdefault(name, (digest, shard.source))
            if digest != other_digest:
                raise UsageError(f"{other_source} and {shard.source} are not of the same scan: their {name} differ")
        if _get_scan_signature(shard) != _get_scan_signature(first):
            raise UsageError(f"{first.source} and {shard.source} are not shards of the same scan")
        if index in sources:
            raise UsageError(f"shard {index}/{shard_count} is repeated: in {sources[index]} and in {shard.source}")
        sources[index] = shard.source
    if len(sources) < shard_count:
        missing_index = next(index for index in range(1, shard_count + 1) if index not in sources)
        raise UsageError(f"shard {missing_index}/{shard_count} is missing; {len(sources)} of {shard_count} were given")


def _get_scan_signature(shard: _Shard) -> object:
    return shard.shard_count, "baseline" in shard.summary, "partial" in shard.summary


def _deduplicate_errors(shards: list[_Shard]) -> Iterator[Entry]:
    """Removes repeats, because every shard reports a missing path or an unreadable directory."""
    seen = set()
    for entry in (entry for shard in shards for entry in shard.entries):
        if entry["type"] == "error":
            if (entry["label"], entry["error"]) in seen:
                continue
            seen.add((entry["label"], entry["error"]))
        yield entry


def _encode_label(entry: Entry) -> bytes:
    """Returns the label as file system bytes, which is the sort key of a scan."""
    return _ESCAPED_BYTE.sub(lambda match: bytes([int(match[1], 16)]), entry["label"].encode())


def _mark_duplicates(entries: list[Entry]) -> None:
    first_labels: dict[tuple[str, str], str] = {}
    for entry in entries:
        if entry["type"] == "file" and entry["content_id"]:
            first_label = first_labels.setdefault((entry["content_id"], entry["language"]), entry["label"])
            entry["duplicate_of"] = None if first_label == entry["label"] else first_label


def _merge_summaries(summaries: list[SummaryRecord]) -> SummaryRecord:
    merged = summaries[0].copy()
    merged.pop("shard", None)
    merged.pop("scan_identity", None)
    for count_key in ("checked", "failed", "repaired", "bytes"):
        merged[count_key] = sum(summary[count_key] for summary in summaries)
    for counter_key in ("skipped", "rules"):
        merged[counter_key] = dict(
            sorted(sum((Counter(summary[counter_key]) for summary in summaries), Counter()).items())
        )
    for table_key in ("languages", "projects", "owners"):
        merged[table_key] = _merge_totals(summary[table_key] for summary in summaries)
    merged["warnings"] = sorted({warning for summary in summaries for warning in summary["warnings"]})
    if "baseline" in merged:
        merged["baseline"] = _merge_baselines([summary["baseline"] for summary in summaries])
    return merged


def _merge_totals(tables: Iterable[dict[str, Totals]]) -> dict[str, Totals]:
    sums: dict[str, Totals] = {}
    for name, totals in (row for table in tables for row in table.items()):
        row = sums.setdefault(name, {"checked": 0, "failed": 0, "findings": 0, "bytes": 0})
        for field in ("checked", "failed", "findings", "bytes"):
            row[field] += totals[field]
    return dict(sorted(sums.items()))


def _merge_baselines(outcomes: list[BaselineOutcome]) -> BaselineOutcome:
    """Reports an entry as fixed if no shard matched it."""
    unmatched = [outcome.get("unmatched", outcome["fixed"]) for outcome in outcomes]
    unmatched_fingerprints = set.intersection(*({entry["fingerprint"] for entry in entries} for entries in unmatched))
    return {
        "known": sum(outcome["known"] for outcome in outcomes),
        "fixed": [entry for entry in unmatched[0] if entry["fingerprint"] in unmatched_fingerprints],
        "known_files": sorted((file for each in outcomes for file in each.get("known_files", ())), key=_encode_label),
    }
