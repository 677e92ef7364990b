"""Applies ignore rules and exclusions. Paths are absolute, and a directory path ends with a slash."""

import os

from bracescan._native.filesystem.globs import Globs, matches_chain
from bracescan.config.loader import CONFIG_FILE_NAMES, read_directory_config
from bracescan.discovery import defaults
from bracescan.discovery.file_types import read_attributes_text, read_info_attributes_text
from bracescan.discovery.globs import compile_user_globs, read_ignore_file
from bracescan.discovery.manifest_names import is_manifest_name
from bracescan.discovery.metadata_paths import METADATA_EXTENSIONS, METADATA_NAMES
from bracescan.discovery.repository import Repository
from bracescan.system.paths import get_parent_directory, resolve_directory, resolve_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bracescan.config.settings import Config, ScanSettings
    from bracescan.discovery.attributes import AttributeFile
    from bracescan.discovery.batch import ScanRoot
    from bracescan.discovery.file_types import Classification, FileClassifier
    from bracescan.discovery.metadata_paths import MetadataPaths

_NO_GLOBS = Globs([], "/")
_ARBITRARY_NAME = "\x01"  # matches only a pattern for every file of a directory


class PathOverrides:
    """What configurations, .gitattributes and .gitmodules specify for the entries of one directory."""

    def __init__(self) -> None:
        self.config: Config | None = None  # as in ScanRoot
        self.excludes: tuple[Globs, ...] = ()  # including those of the ancestors' configurations
        self.include = _NO_GLOBS
        self.languages: list[tuple[Globs, str]] = []
        self.attribute_files: tuple[AttributeFile, ...] = ()  # ends with `info_attribute_files`
        self.info_attribute_files: tuple[AttributeFile, ...] = ()  # .git/info/attributes, if it is relevant
        self.missing_submodules = _NO_GLOBS
        self.globs: tuple[Globs, ...] = ()  # all of the above; the walker calls a method for each match

    def replace(self, **changes: object) -> PathOverrides:
        overrides = PathOverrides()
        vars(overrides).update(vars(self), **changes)
        lists = [*overrides.excludes, overrides.include, overrides.missing_submodules]
        lists += [*(globs for globs, _ in overrides.languages), *(file.globs for file in overrides.attribute_files)]
        overrides.globs = tuple(filter(None, lists))
        return overrides

    def is_excluded(self, path: str) -> bool:
        return any(globs.matches(path) for globs in self.excludes)

    def get_configured_language(self, path: str) -> str | None:
        return next((language for globs, language in reversed(self.languages) if globs.matches(path)), None)


class FilterScope:
    """The filter state for the entries of one directory. Most directories share their parent's instance."""

    __slots__ = ("ignore_chain", "is_ignored", "is_pruned", "overrides", "repository", "skip_reason")

    def __init__(
        self,
        overrides: PathOverrides,
        repository: Repository | None = None,
        ignore_chain: tuple[Globs, ...] = (),
        skip_reason: str | None = None,
        is_ignored: bool = False,
        is_pruned: bool = False,
    ) -> None:
        self.overrides = overrides
        self.repository = repository
        self.ignore_chain = ignore_chain  # highest precedence first
        self.skip_reason = skip_reason  # applies to every file that neither `include` nor an attribute exempts
        self.is_ignored = is_ignored  # git ignores the directory, so only its tracked files are checked
        self.is_pruned = is_pruned  # the directory is not listed

    def prune(self, skip_reason: str) -> FilterScope:
        return FilterScope(self.overrides, self.repository, skip_reason=skip_reason, is_pruned=True)

    def is_tracked(self, path: str) -> bool:
        return self.repository is not None and self.repository.is_tracked(path)

    def ignores_case(self) -> bool:
        return self.repository is not None and self.repository.ignores_case

    def matches_ignore_rules(self, path: str) -> bool:
        """Returns whether the ignore rules match `path`, tracked or not."""
        return self.is_ignored or matches_chain(self.ignore_chain, path)


class PathFilter:
    """The rules for all paths below one base directory, which need not be a repository.

    The walker reads the public attributes to decide which entries need a method call.
    """

    vcs_directory_names = defaults.VCS_DIRECTORY_NAMES
    scope_file_names = frozenset(  # for `enter_directory`
        {".git", ".git/", ".gitignore", ".gitattributes", ".gitmodules", *CONFIG_FILE_NAMES, *defaults.MARKER_FILES}
    )
    metadata_names = METADATA_NAMES
    metadata_extensions = METADATA_EXTENSIONS
    skip_candidate_names = frozenset(
        f"{name}/"
        for name in (*defaults.SKIPPED_DIRECTORIES, *defaults.GENERATED_DIRECTORIES, defaults.SNAPSHOT_DIRECTORY)
    )

    def __init__(
        self,
        scan_root: ScanRoot,
        settings: ScanSettings,
        repositories: dict[str, Repository],
        classifier: FileClassifier,
        metadata_paths: MetadataPaths,
        base_config: Config | None,
    ) -> None:
        """`settings.root` is canonical. `base_config` applies in `scan_root.base`, and is as in ScanRoot."""
        self.classifier = classifier
        self.metadata_paths = metadata_paths
        self._scan_root = scan_root
        self._settings = settings
        self._base = scan_root.base
        self._repositories = repositories  # by root; shared by the filters of a scan
        self._start_directories = {self._base}
        self._skips_by_attributes = not settings.no_ignore
        self._directory_cache: dict[str, tuple[FilterScope, list[str]]] = {}
        start = self._base if scan_root.is_explicit else scan_root.directory
        excludes = (
            compile_user_globs(settings.command_exclude, resolve_directory("."), start),
            compile_user_globs(settings.command_exclude, start, scan_root.directory),
        )
        self._base_overrides = self._apply_config(PathOverrides().replace(excludes=excludes), base_config)

    def get_start_scope(self, directory: str, force_exclude: bool) -> FilterScope:
        """Returns the initial scope for a walk of `directory`, which is itself skipped only under `force_exclude`."""
        scope = self._resolve_scope(directory)
        if force_exclude:
            return scope
        self._start_directories.add(directory)
        if self._apply_skip_attributes(scope.overrides, directory + _ARBITRARY_NAME, None):
            self._skips_by_attributes = False
        ignore_chain = () if scope.is_pruned or scope.is_ignored else scope.ignore_chain
        return FilterScope(self._get_named_overrides(scope, self._scan_root.config), scope.repository, ignore_chain)

    def filter_explicit_file(self, path: str, classification: Classification) -> Classification:
        """Returns the classification that a walk from the base directory would give `path`."""
        scope, _ = self._load_directory(get_parent_directory(path))
        if scope.is_pruned and scope.skip_reason:
            return None, scope.skip_reason
        return self.filter_file(scope, path, classification)

    def classify_named_file(self, path: str, config: Config | None, classification: Classification) -> Classification:
        """Applies only the rules that select the language of `path`, whose nearest configuration is `config`."""
        scope, _ = self._load_directory(get_parent_directory(path))
        return self._override_language(self._get_named_overrides(scope, config), path, classification)

    def enter_directory(self, scope: FilterScope, directory: str, names: list[str]) -> FilterScope:
        """Returns the scope inside `directory`, given the `names` of its entries."""
        if not self._settings.no_ignore:
            scope = self._read_ignore_files(self._apply_marker_files(scope, directory, names), directory, names)
        overrides = self._read_overrides(scope, directory, names)
        return FilterScope(overrides, scope.repository, scope.ignore_chain, scope.skip_reason, scope.is_ignored)

    def filter_directory(self, scope: FilterScope, directory: str, sibling_names: list[str]) -> FilterScope:
        overrides = scope.overrides
        if overrides.is_excluded(directory):
            return scope.prune(defaults.EXCLUDED)
        if overrides.include.matches(directory):
            scope = FilterScope(overrides, scope.repository, scope.ignore_chain)
        elif not self._settings.no_ignore:
            reason = scope.skip_reason or self._get_default_skip_reason(scope, directory, sibling_names)
            is_ignored = scope.matches_ignore_rules(directory)
            if is_ignored and not scope.is_tracked(directory):
                return scope.prune(reason or defaults.IGNORED)
            scope = FilterScope(overrides, scope.repository, scope.ignore_chain, reason, is_ignored)
        if not scope.skip_reason and overrides.missing_submodules.matches(directory):
            return scope.prune(defaults.NOT_CHECKED_OUT)
        return scope

    def filter_file(self, scope: FilterScope, path: str, classification: Classification) -> Classification:
        """Returns `classification`, which comes from the file name, unless a rule for `path` overrides it."""
        overrides = scope.overrides
        if overrides.is_excluded(path):
            return None, defaults.EXCLUDED
        if not overrides.include.matches(path):
            if skip_reason := self._apply_skip_attributes(overrides, path, scope.skip_reason):
                return None, skip_reason
            if scope.matches_ignore_rules(path) and not scope.is_tracked(path):
                return None, defaults.IGNORED
        return self._override_language(overrides, path, classification)

    @staticmethod
    def get_irregular_skip_reason(is_link: bool) -> str:
        return defaults.SYMLINK if is_link else defaults.SPECIAL_FILE

    def _apply_skip_attributes(self, overrides: PathOverrides, path: str, skip_reason: str | None) -> str | None:
        if not (overrides.attribute_files and self._skips_by_attributes):
            return skip_reason
        if overrides.include.matches_path_or_ancestor(path):
            return skip_reason
        from bracescan.discovery.attributes import get_attributes, override_skip_reason

        return override_skip_reason(get_attributes(overrides.attribute_files, path), skip_reason)

    def _get_named_overrides(self, scope: FilterScope, config: Config | None) -> PathOverrides:
        """No configuration is read in a skipped directory, so `scope` may lack the `config` of a path named there."""
        return self._apply_config(scope.overrides, config) if scope.skip_reason else scope.overrides

    def _override_language(self, overrides: PathOverrides, path: str, classification: Classification) -> Classification:
        if self._settings.language:
            return classification
        if language := overrides.get_configured_language(path):
            return language, None
        if not overrides.attribute_files:
            return classification
        from bracescan.discovery.attributes import get_attributes, override_classification

        return override_classification(get_attributes(overrides.attribute_files, path), classification)

    def _read_overrides(self, scope: FilterScope, directory: str, names: list[str]) -> PathOverrides:
        overrides = scope.overrides
        # A configuration among fixtures or vendored code may be invalid, and has no file to apply to.
        reads_config = self._settings.uses_nearest_config and directory != self._base and not scope.skip_reason
        if reads_config and (config := read_directory_config(directory, names)):
            overrides = self._apply_config(overrides, config)
        is_repository_root = ".git/" in names or ".git" in names
        if is_repository_root:
            info_files = _parse_attribute_files(read_info_attributes_text(directory), directory, scope)
            if info_files or overrides.attribute_files:
                overrides = overrides.replace(attribute_files=info_files, info_attribute_files=info_files)
        if ".gitattributes" in names and (
            files := _parse_attribute_files(read_attributes_text(directory), directory, scope)
        ):
            outer_files = (file for file in overrides.attribute_files if file not in overrides.info_attribute_files)
            overrides = overrides.replace(attribute_files=(*outer_files, *files, *overrides.info_attribute_files))
        if ".gitmodules" in names and is_repository_root:
            from bracescan.discovery.submodules import is_uninitialized, read_submodule_directories

            missing = filter(is_uninitialized, read_submodule_directories(directory))
            overrides = overrides.replace(missing_submodules=compile_user_globs(missing, directory, directory))
        return overrides

    def _apply_config(self, overrides: PathOverrides, config: Config | None) -> PathOverrides:
        source = config or self._settings
        start = self._scan_root.get_glob_start(source.root)
        exclude = () if self._settings.no_ignore else source.exclude
        return overrides.replace(
            config=config,
            excludes=(*overrides.excludes, compile_user_globs(exclude, source.root, start)),
            include=compile_user_globs(source.include, source.root, start),
            languages=[(compile_user_globs([glob], source.root, start), name) for glob, name in source.languages],
        )

    def _get_default_skip_reason(self, scope: FilterScope, directory: str, sibling_names: list[str]) -> str | None:
        *ancestor_names, name = directory[len(self._base) : -1].lower().split("/")
        if name == defaults.SNAPSHOT_DIRECTORY:
            return None if defaults.TEST_DIRECTORIES.isdisjoint(ancestor_names) else defaults.FIXTURE
        if name in defaults.AMBIGUOUS_VENDOR_DIRECTORIES and _is_source_package(ancestor_names, sibling_names):
            return None
        if name not in defaults.GENERATED_DIRECTORIES:
            return defaults.SKIPPED_DIRECTORIES.get(name)
        reason, manifest_suffixes = defaults.GENERATED_DIRECTORIES[name]
        has_manifest = any(sibling.endswith(manifest_suffixes) for sibling in sibling_names)
        return reason if has_manifest and not scope.is_tracked(directory) else None

    def _apply_marker_files(self, scope: FilterScope, directory: str, names: list[str]) -> FilterScope:
        reason = next(filter(None, map(defaults.MARKER_FILES.get, names)), None)
        if reason is None or scope.skip_reason:
            return scope
        if directory in self._start_directories or scope.overrides.include.matches_path_or_ancestor(directory):
            return scope
        return FilterScope(scope.overrides, scope.repository, scope.ignore_chain, reason, scope.is_ignored)

    def _read_ignore_files(self, scope: FilterScope, directory: str, names: list[str]) -> FilterScope:
        if ".git/" in names or ".git" in names:
            repository = self._repositories.setdefault(directory, Repository(directory))
            paths = map(resolve_path, repository.get_ignore_files())
            chains = (read_ignore_file(path, directory, repository.ignores_case) for path in paths)
            scope = FilterScope(scope.overrides, repository, sum(chains, ()), scope.skip_reason)
        if ".gitignore" in names:
            ignore_chain = (
                read_ignore_file(directory + ".gitignore", directory, scope.ignores_case()) + scope.ignore_chain
            )
            scope = FilterScope(scope.overrides, scope.repository, ignore_chain, scope.skip_reason, scope.is_ignored)
        return scope

    def _resolve_scope(self, directory: str) -> FilterScope:
        if directory == self._base:
            return FilterScope(self._base_overrides)
        scope, sibling_names = self._load_directory(get_parent_directory(directory))
        return scope if scope.is_pruned else self.filter_directory(scope, directory, sibling_names)

    def _load_directory(self, directory: str) -> tuple[FilterScope, list[str]]:
        if directory not in self._directory_cache:
            scope = self._resolve_scope(directory)
            names = [] if scope.is_pruned else _list_entry_names(directory)
            scope = scope if scope.is_pruned else self.enter_directory(scope, directory, names)
            for name in self.metadata_names.intersection(names if scope.skip_reason is None else ()):
                self.metadata_paths.add_entry(directory, name)
            self._directory_cache[directory] = scope, names
        return self._directory_cache[directory]


def _parse_attribute_files(text: str, directory: str, scope: FilterScope) -> tuple[AttributeFile, ...]:
    if not text:
        return ()
    from bracescan.discovery.attributes import AttributeFile

    return (AttributeFile(text, directory, scope.ignores_case()),)


def _is_source_package(ancestor_names: list[str], sibling_names: list[str]) -> bool:
    if any(map(is_manifest_name, sibling_names)):
        return False
    for index, name in enumerate(ancestor_names):
        if name in defaults.SOURCE_DIRECTORIES or (
            name in defaults.JVM_SOURCE_DIRECTORIES and "src" in ancestor_names[:index][-2:]
        ):
            return defaults.ASSET_DIRECTORIES.isdisjoint(ancestor_names)
    return False


def _list_entry_names(directory: str) -> list[str]:
    try:
        with os.scandir(directory) as entries:
            return [entry.name + "/" * entry.is_dir(follow_symlinks=False) for entry in entries]
    except OSError:
        return []  # an ancestor may have search permission without read permission
