"""Runs the detailed check on a file that BatchScanner defers."""

from bracescan.check.edits import apply_fixes
from bracescan.check.fault_keys import limit_diagnostics
from bracescan.check.rust_tests import mark_test_code
from bracescan.check.text import check_bytes
from bracescan.discovery import roles
from bracescan.discovery.globs import compile_user_globs
from bracescan.languages.registry import PLAIN_TEXT, get_language_spec
from bracescan.model import FileResult, Repaired, StackView
from bracescan.scanning.fingerprints import add_fingerprints, compute_content_id
from bracescan.scanning.messages import CheckedFile, PendingFix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bracescan.config.settings import ScanSettings
    from bracescan.discovery.batch import ScanRoot
    from bracescan.model import PreviousVersion

    type VersionSource = Callable[[bytes], Iterable[PreviousVersion]]  # from the current content, latest first
    type BaseSource = Callable[[], PreviousVersion | None] | None

_PLAIN_TEXT_NOTE = " (read as plain text, where every bracket counts)"


class FileChecker:
    """Checks the files of one scan root. `settings.root` is absolute and ends with a slash."""

    def __init__(self, settings: ScanSettings, scan_root: ScanRoot) -> None:
        self._settings = settings
        self._scan_root = scan_root
        start = scan_root.get_glob_start(settings.root)
        self._per_path_ignores = [
            (compile_user_globs([glob], settings.root, start), rules) for glob, rules in settings.per_path_ignores
        ]

    def check_file(
        self, label: str, language: str, data: bytes, get_versions: VersionSource, read_base: BaseSource = None
    ) -> CheckedFile | None:
        """Returns None if the file needs no record."""
        result = self._check_data(label, language, data, get_versions, read_base)
        if result.balanced:
            return CheckedFile(result, roles.SHIPPED) if self._settings.report_passing else None
        from bracescan.discovery.attributes import get_generated_flag, read_attributes

        attributes = read_attributes(self._scan_root.get_absolute_path(label), self._scan_root.base)
        role = roles.classify_role(self._scan_root.get_repository_path(label), data, get_generated_flag(attributes))
        if not self._settings.fix:
            return CheckedFile(result, role)
        repaired_data, fixed_diagnostics = apply_fixes(data, result.diagnostics, self._settings.unsafe_fixes)
        if repaired_data == data:
            return CheckedFile(result, role)
        repairs = [
            Repaired(label, diagnostic.rule, diagnostic.line, diagnostic.fix.safe, diagnostic.fix, result.source)
            for diagnostic in fixed_diagnostics
            if diagnostic.fix
        ]
        repairs.sort(key=lambda repair: repair.line)
        repaired_result = self._check_data(label, language, repaired_data, get_versions, read_base)
        return CheckedFile(result, role, PendingFix(repaired_data, repairs, repaired_result))

    def record_clean_file(self, label: str, language: str, data: bytes) -> CheckedFile:
        path = self._scan_root.get_repository_path(label)
        return CheckedFile(FileResult(label, language, path=path, content_id=compute_content_id(data)), roles.SHIPPED)

    def _check_data(
        self, label: str, language: str, data: bytes, get_versions: VersionSource, read_base: BaseSource
    ) -> FileResult:
        ignored_rules = self._get_ignored_rules(label)
        read_elision_base = None if "elided-code" in ignored_rules else read_base
        result = check_bytes(
            data,
            language,
            label,
            self._settings.check_options,
            get_versions(data),
            is_limited=False,
            read_base=read_elision_base,
        )
        result.path = self._scan_root.get_repository_path(label)
        if result.diagnostics:
            if get_language_spec(language).has_test_attributes:
                mark_test_code(result, data)
            result.diagnostics = [
                diagnostic
                for diagnostic in result.diagnostics
                if diagnostic.rule not in ignored_rules and not (diagnostic.in_test and self._settings.no_tests)
            ]
            if language == PLAIN_TEXT and not self._settings.language:
                for diagnostic in result.diagnostics:
                    diagnostic.message += _PLAIN_TEXT_NOTE
            if known_findings := self._settings.known_findings:
                add_fingerprints(result.diagnostics, result.path, data)
                known_findings.mark_known(self._scan_root.base, result, data, self._settings.check_options.pairs)
            result.diagnostics = limit_diagnostics(result.diagnostics)
            add_fingerprints(result.diagnostics, result.path, data)
            if self._settings.omits_preexisting and read_base and (base := read_base()):
                from bracescan.check.preexisting import select_new_diagnostics

                previous = check_bytes(base.data, language, label, self._settings.check_options)
                result.diagnostics = select_new_diagnostics(result.diagnostics, previous.diagnostics)
            if self._settings.omits_known:
                result.diagnostics = [diagnostic for diagnostic in result.diagnostics if not diagnostic.is_known]
            if result.balanced:
                result.stack = StackView()
        if result.diagnostics and self._settings.keep_source:
            result.source = data
        result.content_id = compute_content_id(data)
        return result

    def _get_ignored_rules(self, label: str) -> set[str]:
        path = self._scan_root.get_absolute_path(label)
        return {
            rule for globs, rules in self._per_path_ignores if globs.matches_path_or_ancestor(path) for rule in rules
        }
