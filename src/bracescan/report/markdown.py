"""GitHub Flavored Markdown, for a job summary or a pull request comment.

Untrusted text appears only in code spans and code blocks, where GitHub renders no markup, link, mention or emoji.
"""

import re
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from bracescan.patterns import compile_lazily
from bracescan.report import Report
from bracescan.report.formatting import (
    escape_control_characters,
    format_blame,
    format_count,
    format_headline,
    format_partial_scope,
    format_scan,
    format_summary,
)
from bracescan.report.sorting import sort_failing_files

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bracescan.schema import DiagnosticRecord, FileRecord, SummaryRecord, Totals

_MAX_REPORT_BYTES = 60_000  # GitHub accepts 65,536 characters in a comment, and 1 MiB in a job summary.
_MAX_SECTION_BYTES = 4_000  # Of each section other than the findings.
_MAX_LINE_BYTES = 400
_MAX_TABLE_ROWS = 10
_MAX_DIFF_LINES = 24
_INERT_MESSAGE = compile_lazily(r"[A-Za-z](?:[A-Za-z0-9 ,;'()-]|[.:](?= |$)|`[^`]+`(?!`))*")


class MarkdownReport(Report):
    def finish(self, summary: SummaryRecord) -> None:
        text = f"## bracescan: {format_headline(summary)}\n\n{format_summary(summary)}\n"
        if scan := format_scan(summary):
            text += f"Scanned {_format_code(scan)}.\n"
        if scope := format_partial_scope(summary):
            text += f"**Partial scan:** {_format_code(scope)}.\n"
        text += _format_table("Project", summary["projects"]) + _format_table("Owner", summary["owners"])
        errors = [f"{entry['label']}: {entry['error']}" for entry in self.entries if entry["type"] == "error"]
        text += _format_list("Could not be checked", errors) + _format_list("Warnings", summary["warnings"])
        files = sort_failing_files(self.entries)
        findings = [_format_finding(file, diagnostic) for file in files for diagnostic in file["diagnostics"]]
        text += _format_section("Findings", findings, _MAX_REPORT_BYTES - len(text.encode()))
        self.write(text.encode())


def _format_section(title: str, items: list[str], max_bytes: int) -> str:
    """Lists the leading `items` that fit in `max_bytes`, and counts the rest."""
    sizes = accumulate(len(item.encode()) for item in items)
    count = sum(1 for _ in takewhile(lambda size: size <= max_bytes, sizes))
    omission = f"\n{len(items) - count:,} more omitted; the HTML report lists all.\n" if count < len(items) else ""
    return f"\n### {title}\n\n{''.join(items[:count])}{omission}" if items else ""


def _format_list(title: str, lines: list[str]) -> str:
    return _format_section(title, [f"- {_format_code(line)}\n" for line in lines], _MAX_SECTION_BYTES)


def _format_table(title: str, totals_by_name: dict[str, Totals]) -> str:
    groups = sorted((row for row in totals_by_name.items() if row[1]["failed"]), key=lambda row: -row[1]["findings"])
    rows = [
        f"| {_format_code(name).replace('|', r'\|')} | {totals['findings']:,} | {totals['failed']:,} |\n"
        for name, totals in groups[:_MAX_TABLE_ROWS]
    ]
    if len(groups) > _MAX_TABLE_ROWS:
        rows.append(f"| and {format_count(len(groups) - _MAX_TABLE_ROWS, 'other')} | | |\n")
    return f"\n| {title} | Findings | Files |\n|---|--:|--:|\n{''.join(rows)}" if rows else ""


def _format_finding(file: FileRecord, diagnostic: DiagnosticRecord) -> str:
    location = f"{file['path']}:{diagnostic['line']}:{diagnostic['column']}"
    lines = [
        f"- {_format_code(location)} {_format_message(diagnostic['message'])} ({_format_code(diagnostic['rule'])})"
    ]
    if file["owners"]:
        lines.append(f"  - Owners: {_format_code(', '.join(file['owners']))}")
    if blame := format_blame(diagnostic):
        lines.append(f"  - {_format_message(blame)}")
    if fix := diagnostic["fix"]:
        lines.append(f"  - {'Safe repair' if fix['safe'] else 'Best guess'}: {_format_message(fix['title'])}")
        lines += [f"    {line}" for line in _format_diff(line for hunk in fix["preview"] for line in hunk["lines"])]
    return "".join(f"{line}\n" for line in lines)


def _format_diff(lines: Iterable[str]) -> Iterator[str]:
    rows = [_escape_line(line[0] + line[1:].expandtabs(4)) for line in lines]
    if len(rows) > _MAX_DIFF_LINES:
        rows[_MAX_DIFF_LINES:] = [" …"]
    if rows:
        fence = _create_delimiter("\n".join(rows), min_length=3)
        yield from (f"{fence}diff", *rows, fence)


def _format_message(message: str) -> str:
    """Keeps the code spans of `message` if it has no other markup; otherwise returns it as one code span."""
    text = _escape_line(message)
    return text if _INERT_MESSAGE.fullmatch(text) else _format_code(message)


def _format_code(text: str) -> str:
    text = _escape_line(text)
    delimiter = _create_delimiter(text, min_length=1)
    padding = " " if "`" in text or not text else ""
    return f"{delimiter}{padding}{text}{padding}{delimiter}"


def _create_delimiter(text: str, min_length: int) -> str:
    """Returns a run of backticks that is longer than any in `text`."""
    return "`" * max([min_length, *(len(run) + 1 for run in re.findall("`+", text))])


def _escape_line(text: str) -> str:
    """Escapes and truncates `text`. Splits long backtick runs, because GitHub limits the length of a delimiter."""
    data = re.sub("(`{16})(?=`)", r"\1 ", escape_control_characters(text)).encode()
    return data[:_MAX_LINE_BYTES].decode(errors="ignore") + ("…" if len(data) > _MAX_LINE_BYTES else "")
