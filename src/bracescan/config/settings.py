"""Immutable settings: of one check, of a configuration file, and of a scan."""

from bracescan.config.frozen import Frozen
from bracescan.errors import UsageError
from bracescan.languages.registry import ANGLE_PAIR, DEFAULT_PAIRS
from bracescan.rules import DEFAULT_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from bracescan.model import FileResult

    class KnownFindingMarker(Protocol):
        def mark_known(self, root: str, result: FileResult, data: bytes, pairs: tuple[str, ...]) -> None: ...


DEFAULT_MAX_FILE_SIZE = 1536 << 20
MAX_PAIRS = 12


class CheckOptions(Frozen):
    """`pairs` are the bracket pairs to balance; `rules` are the rules to report, or None for the defaults."""

    pairs: tuple[str, ...] = DEFAULT_PAIRS
    rules: frozenset[str] | None = None
    # A fault that one revert explains then gets no fix and no stable fingerprint, and so needs no search or parser.
    locates_only: bool = False


def parse_pairs(pairs: Iterable[str] | None, include_angle: bool = False) -> tuple[str, ...]:
    """Validates `pairs`, which default to DEFAULT_PAIRS. `include_angle` adds `<>`."""
    unique_pairs = tuple(dict.fromkeys([*(pairs or DEFAULT_PAIRS), *([ANGLE_PAIR] if include_angle else [])]))
    builtin_pairs = (*DEFAULT_PAIRS, ANGLE_PAIR)
    used_characters = set("".join(builtin_pairs))
    for pair in unique_pairs:
        if len(pair) != 2 or pair[0] == pair[1] or not all(char.isprintable() and char != " " for char in pair):
            raise UsageError(f"a pair is two different characters, such as '()', not {pair!r}")
        if pair not in builtin_pairs and not used_characters.isdisjoint(pair):
            raise UsageError(f"the pair {pair!r} shares a character with another pair")
        used_characters.update(pair)
    if len(unique_pairs) > MAX_PAIRS:
        raise UsageError(f"at most {MAX_PAIRS} pairs can be checked")
    return unique_pairs


class Config(Frozen):
    """The validated keys of one configuration file. Globs are relative to `root`, the file's directory."""

    root: str = "."
    pairs: tuple[str, ...] = DEFAULT_PAIRS
    include_angle: bool = False  # the key `all`
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    select: frozenset[str] = DEFAULT_RULES
    ignore: frozenset[str] = frozenset()
    per_path_ignores: tuple[tuple[str, frozenset[str]], ...] = ()
    no_tests: bool = False
    baseline_path: str | None = None  # absolute
    max_file_size: int = DEFAULT_MAX_FILE_SIZE
    languages: tuple[tuple[str, str], ...] = ()
    internal_prefixes: tuple[str, ...] = ()
    is_nearest: bool = False  # found by a search, so a file with a nearer configuration uses that one


class ConfigOverrides(Frozen):
    """The arguments that take precedence over every configuration file of a scan."""

    pairs: tuple[str, ...] = ()
    include_angle: bool = False
    select: frozenset[str] | None = None  # replaces both `Config.select` and `Config.ignore`
    ignore: frozenset[str] = frozenset()
    no_tests: bool = False
    max_file_size: int | None = None


class ScanSettings(Frozen):
    """The parameters of a scan, after the command line and the configuration are merged."""

    uses_nearest_config: bool = False  # replace the fields that `apply_config` sets, for a file under another one
    overrides: ConfigOverrides = ConfigOverrides()

    # File selection. "-" in `paths` is standard input; globs are relative to `root`.
    paths: tuple[str, ...] = (".",)
    root: str = "."
    exclude: tuple[str, ...] = ()
    command_exclude: tuple[str, ...] = ()  # relative to the working directory, or to the scanned directory
    include: tuple[str, ...] = ()
    force_exclude: bool = False
    no_ignore: bool = False
    no_tests: bool = False
    since: str | None = None
    staged: bool = False
    projects: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None  # (1-based index, shard count)
    stdin_filename: str | None = None
    stdin_data: bytes | None = None  # standard input, if the caller has already read it
    max_file_size: int = DEFAULT_MAX_FILE_SIZE

    # Checking.
    check_options: CheckOptions = CheckOptions()
    language: str | None = None
    languages: tuple[tuple[str, str], ...] = ()  # (glob, language)
    per_path_ignores: tuple[tuple[str, frozenset[str]], ...] = ()  # (glob, rules)
    internal_prefixes: tuple[str, ...] = ()
    # From the only file's content and language; preferred to git. It cannot be sent to a worker process.
    recover_previous_version: Callable[[bytes, str], bytes | None] | None = None
    compares_with_head: bool = False  # look for `elided-code`, as `since` and `staged` always do
    omits_preexisting: bool = False  # omit the faults that the compared version already had
    reads_git_versions: bool = True  # compare a broken file with the index and HEAD
    searches_history: bool = False  # and with earlier commits, as `fix` always does
    known_findings: KnownFindingMarker | None = None  # of the baseline; such findings are not repaired
    omits_known: bool = False  # and not reported
    blame: bool = False  # set `Diagnostic.introduced_by`

    # Fixes and output.
    fix: bool = False
    unsafe_fixes: bool = False
    report_passing: bool = False  # yield a record for each file without diagnostics
    report_skipped: bool = False  # yield a record for each skipped path
    keep_source: bool = False  # set `FileResult.source` for each failing file
    compute_totals: bool = True  # count files by project and owner; plain text output does not need it
    attributes_files: bool = True  # set each result's project and owners, and count dependents in its priority

    # Execution.
    jobs: int | None = None
    scheduler: str | None = None
