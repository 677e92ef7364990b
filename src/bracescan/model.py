"""The result types. Importing dataclasses is slow, so a clean scan never imports this module."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Location:
    """A position in a file. `line` and `column` count from 1, columns in characters."""

    line: int
    column: int
    offset: int  # in bytes, into the file as stored
    excerpt: str  # the line without its line end, cut around the position if it is very long
    excerpt_column: int  # where the position is in `excerpt`, from 1


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces the bytes from `start` to `end` of the file as stored."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    """One way to repair a fault. Its edits are sorted and do not overlap."""

    title: str  # "insert `}` at line 41"
    safe: bool
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    author: str
    date: str  # the author date, in ISO 8601
    subject: str


@dataclass(slots=True)
class Diagnostic:
    """One root cause, at the position where its repair belongs."""

    rule: str
    message: str
    location: Location
    opener: Location | None = None
    occurrences: int = 1
    certain: bool = True  # false where another repair is about as likely
    fix: Fix | None = None
    alternatives: tuple[Fix, ...] = ()  # other repairs, likeliest first
    in_test: bool = False
    fingerprint: str | None = None
    is_known: bool = False  # accepted by the baseline, and so never repaired
    equivalent_fingerprints: tuple[str, ...] = ()  # of the same fault, under other diagnoses of the text
    merged_fingerprints: tuple[tuple[str, ...], ...] = ()  # of each other fault that this diagnostic stands for
    context_id: str | None = None  # identifies the fault after its file is moved
    introduced_by: Commit | None = None  # with the setting `blame`
    # What the fingerprints hash.
    fault_keys: tuple[str, ...] = field(default=(), repr=False, compare=False)
    merged_fault_keys: tuple[tuple[str, ...], ...] = field(default=(), repr=False, compare=False)

    @property
    def line(self) -> int:
        return self.location.line

    @property
    def column(self) -> int:
        return self.location.column


@dataclass(frozen=True, slots=True)
class PreviousVersion:
    """A previous version of a text. `name` says in messages where it is from: `HEAD`, or a short commit id."""

    data: bytes
    name: str = "the previous version"
    is_uncommitted: bool = True  # whether the changes since this version are all uncommitted


@dataclass(frozen=True, slots=True)
class Unmatched:
    """A bracket or tag that the plain stack check left over."""

    location: Location
    text: str
    needs: str | None  # the closer that an opener lacks; None for a closer


@dataclass(frozen=True, slots=True)
class StackView:
    """The plain stack check's view of a file. The counts are exact; the lists are capped."""

    unclosed_count: int = 0
    extra_count: int = 0
    unclosed: tuple[Unmatched, ...] = ()
    extra: tuple[Unmatched, ...] = ()
    fix_suggestion: str | None = None  # the closers to append, where they clearly belong at the end


@dataclass(slots=True)
class FileResult:
    """The outcome of checking one text."""

    label: str
    language: str
    diagnostics: list[Diagnostic] = field(default_factory=list)  # likeliest first
    stack: StackView = StackView()
    project: str | None = None
    owners: tuple[str, ...] = ()
    path: str | None = None  # from the repository's root
    content_id: str | None = None
    duplicate_of: str | None = None
    priority: int | None = None
    has_blame: bool = False  # whether `introduced_by` was searched for
    source: bytes | None = field(default=None, repr=False)  # of a failing file, with the setting `keep_source`

    @property
    def balanced(self) -> bool:
        return not self.diagnostics


@dataclass(frozen=True, slots=True)
class Repaired:
    """A fix that was written to a file."""

    label: str
    rule: str
    line: int
    safe: bool
    fix: Fix | None = field(default=None, repr=False, compare=False)
    source: bytes | None = field(default=None, repr=False, compare=False)  # what `fix` edited, with `keep_source`


@dataclass(frozen=True, slots=True)
class Skipped:
    label: str
    reason: str


@dataclass(frozen=True, slots=True)
class FileError:
    """A file or directory that could not be checked, or a repair that could not be written."""

    label: str
    error: str
    path: str | None = field(default=None, compare=False)  # from the repository's root


@dataclass(frozen=True, slots=True)
class Dependency:
    name: str
    requirement: str | None
    internal: bool  # part of the same tree, or named with an internal prefix
    dev: bool  # needed only to test or develop the project


@dataclass(frozen=True, slots=True)
class Project:
    """A project as its manifest declares it. Paths are relative to the directory that was searched."""

    name: str
    kind: str
    path: str
    manifest: str
    version: str | None
    workspace: str | None  # the directory of the workspace that it is a member of
    dependencies: tuple[Dependency, ...]
    dependents: int  # the projects that depend on it directly


Record = FileResult | Repaired | Skipped | FileError
