"""Maps byte offsets to lines."""

import numpy as np

_LF, _CR = b"\n\r"


class LineIndex:
    """Stores the start offset of each line of `text` in `line_starts`. A line ends at LF, CRLF or CR."""

    def __init__(self, text: bytes) -> None:
        byte_values = np.frombuffer(text, np.uint8)
        is_line_end = byte_values == _LF
        if _CR in text:
            is_line_end |= (byte_values == _CR) & ~np.append(is_line_end[1:], False)
        self.line_starts = np.append(0, np.flatnonzero(is_line_end) + 1)

    def get_line_index(self, offset: int) -> int:
        """Returns the zero-based index of the line that contains `offset`."""
        return int(self.line_starts.searchsorted(offset, "right")) - 1
