"""Detects an encoding from its byte order mark, or from a declaration. Other text is treated as UTF-8."""

_BYTE_ORDER_MARKS = (
    (b"\xef\xbb\xbf", "utf-8"),
    (b"\xff\xfe\0\0", "utf-32-le"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
)
_WIDE_CODECS = {"utf16le": "utf-16-le", "utf16be": "utf-16-be", "utf32le": "utf-32-le", "utf32be": "utf-32-be"}
# Only in these can the second byte of a character be a backslash or a bracket. Each codec is a superset of its names.
_NAME_PATTERNS_BY_CODEC = {
    "cp932": r"s(?:hift)?[-_]?jis|(?:cp|ms|windows-)?932|windows-31j|ms_kanji",
    "gb18030": r"gbk|gb[-_]?2312|gb[-_]?18030|(?:cp|ms|windows-)?936",
    "big5hkscs": r"big-?5[-_]?hkscs",
    "cp950": r"big-?5|(?:cp|ms|windows-)?950",
}
# Covers Python, Ruby, Emacs, Vim, Perl, XML, HTML, CSS and resource scripts.
_DECLARATION_PATTERN = r"""(?:coding|charset|fenc|code_page)[ \t]*[:=( ][ \t]*["']?(?:japanese-|chinese-|x-)?([\w-]+)"""
_DECLARATION_SAMPLE_SIZE = 1024


class DeclaredBytes(bytes):
    """A file's content, with the `encoding_name` that its `working-tree-encoding` attribute declares."""

    encoding_name: str


def declare_encoding(data: bytes, encoding_name: str | None) -> bytes:
    if not encoding_name:
        return data
    declared = DeclaredBytes(data)
    declared.encoding_name = encoding_name
    return declared


def detect_codec(data: bytes) -> tuple[str, int]:
    """Returns the codec name and the offset after the byte order mark."""
    for bom, codec in _BYTE_ORDER_MARKS:
        if data.startswith(bom):
            return codec, len(bom)
    if isinstance(data, DeclaredBytes) and (wide_codec := get_wide_codec(data.encoding_name)):
        return wide_codec if _is_decodable(data, wide_codec) and 0 in data else "utf-8", 0
    return ("utf-8" if is_utf8(data) else _find_declared_codec(data)), 0


def get_wide_codec(encoding_name: str) -> str | None:
    """Returns the codec for a name such as `UTF-16LE`, with which git writes no byte order mark."""
    return _WIDE_CODECS.get(encoding_name.lower().replace("-", ""))


def decode_text(data: bytes, errors: str = "replace") -> str:
    codec, start = detect_codec(data)
    return data[start:].decode(codec, errors)


def is_utf8(data: bytes) -> bool:
    return data.isascii() or _is_decodable(data, "utf-8")


def _find_declared_codec(data: bytes) -> str:
    """Ignores a declaration that `data` contradicts, because offsets could not be mapped back to the stored bytes."""
    import re

    names = re.findall(_DECLARATION_PATTERN, data[:_DECLARATION_SAMPLE_SIZE].decode("latin-1").lower())
    for name in [data.encoding_name.lower()] if isinstance(data, DeclaredBytes) else names:
        codec = next((codec for codec, pattern in _NAME_PATTERNS_BY_CODEC.items() if re.match(pattern, name)), None)
        if codec:
            return codec if _is_decodable(data, codec) else "utf-8"
    return "utf-8"


def _is_decodable(data: bytes, codec: str) -> bool:
    try:
        data.decode(codec)
    except UnicodeDecodeError:
        return False
    return True
