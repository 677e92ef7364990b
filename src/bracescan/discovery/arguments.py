"""Resolves path arguments into batches of files."""

import os
import stat

from bracescan.config.loader import ConfigFinder
from bracescan.config.settings import ScanSettings
from bracescan.discovery import defaults
from bracescan.discovery.batch import FileBatch, ScanRoot, merge_batches
from bracescan.discovery.file_types import BY_SHEBANG, FileClassifier, read_attributes_text, read_info_attributes_text
from bracescan.discovery.metadata_paths import MetadataPaths
from bracescan.system.links import find_link_error
from bracescan.system.paths import (
    convert_separators,
    find_repository_root,
    get_parent_directory,
    get_root_prefix,
    make_relative,
    resolve_directory,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bracescan.config.settings import Config
    from bracescan.discovery.file_types import Classification
    from bracescan.discovery.filters import PathFilter
    from bracescan.discovery.repository import Repository

BATCH_SIZE = 256


class PathArgument:
    """One path argument. For a directory, `label` is the prefix of its entries' labels."""

    __slots__ = ("error", "label", "mode", "scan_root")

    def __init__(self, label: str, scan_root: ScanRoot, mode: int, error: OSError | None) -> None:
        self.label = label
        self.scan_root = scan_root
        self.mode = mode
        self.error = error

    def get_absolute_path(self) -> str:
        return self.scan_root.get_absolute_path(self.label)


class Discovery:
    """Lists files in path order, under the file selection fields of `settings`."""

    def __init__(self, settings: ScanSettings) -> None:
        self.metadata_paths = MetadataPaths()
        self._root = resolve_directory(settings.root)
        self._settings = settings._replace(root=self._root)
        self._classifier = FileClassifier(settings.language)
        self._force_exclude = settings.force_exclude
        self._config_finder = ConfigFinder()
        self._has_attributes_by_directory: dict[str, bool] = {}
        self._scan_roots: dict[tuple[str, bool], ScanRoot] = {}
        self._repositories: dict[str, Repository] = {}
        self._link_errors: dict[str, OSError | None] = {}
        self._filters: dict[tuple[str, str | None], PathFilter] = {}

    def resolve_arguments(self, paths: Iterable[str]) -> list[PathArgument]:
        """Returns the distinct arguments in path order. A nested one takes the label prefix of the outer one."""
        distinct: dict[str, PathArgument] = {}
        outer = None
        for argument in sorted(
            map(self._create_argument, map(convert_separators, paths)), key=PathArgument.get_absolute_path
        ):
            path, scan_root = argument.get_absolute_path(), argument.scan_root
            if outer and path.startswith(outer.directory) and not argument.error and not stat.S_ISLNK(argument.mode):
                prefix = outer.prefix + scan_root.directory[len(outer.directory) :]
                argument.label = prefix + scan_root.get_relative_path(argument.label)
                argument.scan_root = self._get_scan_root(prefix, scan_root.is_explicit)
            elif not scan_root.is_explicit:
                outer = scan_root
            distinct.setdefault(path, argument)
        return sorted(distinct.values(), key=lambda argument: os.fsencode(argument.label))

    def generate_batches(self, arguments: list[PathArgument]) -> Iterator[FileBatch]:
        """Lists `arguments` in order, merging those whose labels start with the label of a directory argument."""
        explicit_files: list[PathArgument] = []
        index = 0
        while index < len(arguments):
            outer = arguments[index]
            index += 1
            if outer.scan_root.is_explicit:
                explicit_files.append(outer)
                continue
            yield from self._list_files(explicit_files)
            explicit_files = []
            streams = [self._walk_directory(outer.scan_root)]
            while index < len(arguments) and arguments[index].label.startswith(outer.label):
                inner = arguments[index]
                is_file = inner.scan_root.is_explicit
                streams.append(self._list_files([inner]) if is_file else self._walk_directory(inner.scan_root))
                index += 1
            yield from merge_batches(streams, BATCH_SIZE) if len(streams) > 1 else streams[0]
        yield from self._list_files(explicit_files)

    def create_buffer_batch(self, path: str) -> FileBatch:
        """Returns the batch for an in-memory text that is treated as the file `path`, which need not exist."""
        path = convert_separators(path)
        return next(self._list_files([PathArgument(path, self._get_file_scan_root(path), stat.S_IFREG, None)]))

    def create_stdin_batch(self, path: str) -> FileBatch:
        """Like `create_buffer_batch`, but rejects a link that leaves the tree, where metadata and git would be read."""
        if link_error := self._find_link_error(path):
            return next(self._list_files([self._create_link_argument(path, link_error)]))
        return self.create_buffer_batch(path)

    def get_repository_errors(self) -> list[tuple[str, str]]:
        """Returns (label, cause) for each repository whose index was needed, but could not be read."""
        repositories = sorted(self._repositories.items())
        return [(make_relative(root), repository.error) for root, repository in repositories if repository.error]

    def _create_argument(self, path: str) -> PathArgument:
        link_error = self._find_link_error(path[: path.rfind("/") + 1])
        try:
            mode = 0 if link_error else os.lstat(path).st_mode
            if stat.S_ISLNK(mode):
                mode = os.stat(path).st_mode
                link_error = self._find_link_error(path) if stat.S_ISDIR(mode) or stat.S_ISREG(mode) else None
        except OSError as error:
            return PathArgument(path, self._get_file_scan_root(path), 0, error)
        if link_error:
            return self._create_link_argument(path, link_error)
        if not stat.S_ISDIR(mode):
            mode_error = None if stat.S_ISREG(mode) or self._force_exclude else OSError("not a regular file")
            return PathArgument(path, self._get_file_scan_root(path), mode, mode_error)
        prefix = "" if path.rstrip("/") == "." else path.rstrip("/") + "/"
        return PathArgument(prefix, self._get_scan_root(prefix, is_explicit=False), mode, None)

    def _find_link_error(self, path: str) -> OSError | None:
        if path and path not in self._link_errors:
            self._link_errors[path] = find_link_error(path, self._root)
        return self._link_errors.get(path)

    def _create_link_argument(self, path: str, link_error: OSError) -> PathArgument:
        """Returns an argument whose root refers to no link target, so that no metadata is read there."""
        directory = resolve_directory(get_root_prefix(path) or ".")
        scan_root = ScanRoot(get_root_prefix(path), directory, find_repository_root(directory) or directory, True)
        return PathArgument(path, scan_root, stat.S_IFLNK, None if self._force_exclude else link_error)

    def _get_file_scan_root(self, path: str) -> ScanRoot:
        return self._get_scan_root(path[: path.rfind("/") + 1], is_explicit=True)

    def _get_scan_root(self, prefix: str, is_explicit: bool) -> ScanRoot:
        if (prefix, is_explicit) not in self._scan_roots:
            directory = resolve_directory(prefix or ".")
            base = _find_base(directory) or (self._root if directory.startswith(self._root) else directory)
            self._scan_roots[prefix, is_explicit] = ScanRoot(
                prefix, directory, base, is_explicit, self._find_config(directory)
            )
            self.metadata_paths.start_directories.append(directory)
        return self._scan_roots[prefix, is_explicit]

    def _find_config(self, directory: str) -> Config | None:
        return self._config_finder.find_nearest(directory) if self._settings.uses_nearest_config else None

    def _has_attributes(self, directory: str, base: str) -> bool:
        visited = []
        cache = self._has_attributes_by_directory
        while directory not in cache and directory.startswith(base):
            if read_attributes_text(directory) or (directory == base and read_info_attributes_text(base)):
                break
            visited.append(directory)
            directory = get_parent_directory(directory)
        has_attributes = cache.get(directory, directory.startswith(base))
        cache |= dict.fromkeys(visited or [directory], has_attributes)
        return has_attributes

    def _walk_directory(self, scan_root: ScanRoot) -> Iterator[FileBatch]:
        from bracescan._native.filesystem.walk import Walker

        path_filter = self._get_filter(scan_root)
        scope = path_filter.get_start_scope(scan_root.directory, self._force_exclude)
        if scope.is_pruned and scope.skip_reason:
            batch = FileBatch(scan_root)
            batch.skipped.append((scan_root.prefix, scope.skip_reason))
            yield batch
            return
        walker = Walker(scan_root.prefix, scan_root.directory, scope, path_filter)
        has_more = True
        while has_more:
            batch = FileBatch(scan_root)
            has_more = walker.fill_batch(batch, BATCH_SIZE)
            if walker.config and walker.config is not scan_root.config:
                batch.scan_root = scan_root = scan_root.replace_config(walker.config)
            yield batch

    def _list_files(self, arguments: list[PathArgument]) -> Iterator[FileBatch]:
        batch = None
        for argument in arguments:
            if batch is None or batch.scan_root is not argument.scan_root or len(batch.labels) >= BATCH_SIZE:
                if batch:
                    yield batch
                batch = FileBatch(argument.scan_root)
            if argument.error:
                batch.errors.append((argument.label, argument.error))
                continue
            language, skip_reason = self._classify_argument(argument)
            if language:
                batch.add_file(argument.label, language)
            elif skip_reason:
                batch.skipped.append((argument.label, skip_reason))
        if batch:
            yield batch

    def _classify_argument(self, argument: PathArgument) -> Classification:
        scan_root, path = argument.scan_root, argument.get_absolute_path()
        classification = self._classifier.classify_name(scan_root.get_relative_path(argument.label))
        if not self._force_exclude:
            has_languages = (scan_root.config or self._settings).languages
            if has_languages or self._has_attributes(scan_root.directory, scan_root.base):
                named_language = classification[0]
                classification = self._get_filter(scan_root).classify_named_file(path, scan_root.config, classification)
                if named_language and classification[1]:
                    return classification
            return classification[0] or BY_SHEBANG, None
        if stat.S_ISLNK(argument.mode) or os.path.islink(path):
            return None, defaults.SYMLINK
        if not stat.S_ISREG(argument.mode):
            return None, defaults.SPECIAL_FILE
        segments = scan_root.get_repository_path(argument.label).split("/")
        if any(f"{segment}/" in defaults.VCS_DIRECTORY_NAMES for segment in segments):
            return None, defaults.IGNORED
        return self._get_filter(scan_root).filter_explicit_file(path, classification)

    def _get_filter(self, scan_root: ScanRoot) -> PathFilter:
        base, start = scan_root.base, None if scan_root.is_explicit else scan_root.directory
        if (base, start) not in self._filters:
            from bracescan.discovery.filters import PathFilter

            self._filters[base, start] = PathFilter(
                scan_root,
                self._settings,
                self._repositories,
                self._classifier,
                self.metadata_paths,
                self._find_config(base),
            )
        return self._filters[base, start]


def _find_base(directory: str) -> str | None:
    """Returns the repository of `directory`. For a submodule that is named from outside, returns its superproject."""
    root, working_directory = find_repository_root(directory), resolve_directory(".")
    while root and not working_directory.startswith(root):
        parent = find_repository_root(get_parent_directory(root))
        if parent is None or not os.path.isfile(parent + ".gitmodules"):
            break
        from bracescan.discovery.submodules import read_submodule_directories

        if root not in read_submodule_directories(parent):
            break
        root = parent
    return root


def list_metadata_paths(directory: str) -> MetadataPaths:
    """Returns the manifests and CODEOWNERS files that a default scan of `directory` finds."""
    discovery = Discovery(ScanSettings())
    for _ in discovery.generate_batches(discovery.resolve_arguments([directory])):
        pass
    return discovery.metadata_paths
