"""Classifies a file by its name."""

from bracescan.discovery import defaults
from bracescan.discovery.git_files import find_git_directories
from bracescan.languages import detect
from bracescan.system.files import read_metadata_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    type Classification = tuple[str, None] | tuple[None, str]  # (language, skip_reason)

BY_SHEBANG = "#!"  # the language of a file until its first line is read
_BINARY_CLASSIFICATIONS = dict.fromkeys(defaults.BINARY_EXTENSIONS, (None, defaults.BINARY))


class FileClassifier:
    """The walker looks up `by_name`, then `by_extension`, and calls `classify_name` only if both miss."""

    def __init__(self, forced_language: str | None) -> None:
        self._forced_language = forced_language
        self.by_name: dict[str, Classification] = {}
        self.by_extension: dict[str, Classification] = dict(_BINARY_CLASSIFICATIONS)
        if not forced_language:
            self.by_name = {name: (language, None) for name, language in detect.LANGUAGE_BY_FILE_NAME.items()}
            self.by_extension |= {
                f".{suffix}": (language, None) for suffix, language in detect.LANGUAGE_BY_EXTENSION.items()
            }

    def classify_name(self, name: str) -> Classification:
        if language := self._forced_language or detect.detect_language_by_name(name):
            return language, None
        dot_offset = name.rfind(".")
        if dot_offset <= 0:
            return BY_SHEBANG, None
        return _BINARY_CLASSIFICATIONS.get(name[dot_offset:].lower(), (None, defaults.UNKNOWN_LANGUAGE))


def read_attributes_text(directory: str) -> str:
    """Returns the .gitattributes file in `directory`, or "" if it has no attribute that affects a scan."""
    return _read_relevant_attributes(directory + ".gitattributes")


def read_info_attributes_text(root: str) -> str:
    """Acts as `read_attributes_text` for the info/attributes file of the work tree `root`."""
    return _read_relevant_attributes(find_git_directories(root)[1] + "/info/attributes")


def _read_relevant_attributes(path: str) -> str:
    try:
        text = read_metadata_text(path)
    except OSError:
        return ""
    return text if "linguist-" in text or "working-tree-encoding" in text else ""
