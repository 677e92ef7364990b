"""Injects faults into balanced text. An injector returns (start, end, replacement) edits, or None if none applies."""

import re
from functools import lru_cache

from bracescan._native.lexer.scanner import TokenList, is_text_clean
from bracescan._native.lexer.tokens import TokenType
from bracescan.syntax.delimiters import is_block, is_tag

OPENERS, CLOSERS = b"([{", b")]}"


@lru_cache(maxsize=1024)
def list_tokens(text, table):
    return list(TokenList(text, table))


class FaultTarget:
    """Holds a balanced text, its tokens and a random number generator."""

    def __init__(self, text, table, rng):
        self.text, self.table, self.rng = text, table, rng
        self.tokens = list_tokens(text, table)

    def choose_token(self, token_type, predicate):
        candidates = [token for token in self.tokens if token.type == token_type and token.end > token.start]
        return next(filter(predicate, self.rng.sample(candidates, min(len(candidates), 50))), None)

    def choose_bracket(self, token_type, predicate=lambda token: True):
        return self.choose_token(
            token_type, lambda token: not is_tag(token) and not is_block(token) and predicate(token)
        )

    def choose_end_tag(self):
        return self.choose_token(TokenType.CLOSER, lambda token: self.text.startswith(b"</", token.start))

    def get_line_span(self, offset):
        return self.text.rfind(b"\n", 0, offset) + 1, self.text.find(b"\n", offset) + 1 or len(self.text)

    def get_line_text(self, offset):
        return self.text[slice(*self.get_line_span(offset))].strip()

    def create_deletion(self, start, end):
        """Deletes `start:end`, its line if that becomes empty, and a redundant space with probability 0.5."""
        if self.get_line_text(start) == self.text[start:end]:
            return [(*self.get_line_span(start), b"")]
        if self.rng.random() < 0.5 and self.text[start - 1 : start].isspace() and self.text[end : end + 1].isspace():
            return [(start, end + 1, b"") if self.text[end] == 32 else (start - 1, end, b"")]
        return [(start, end, b"")]

    def choose_line_range(self):
        start = end = self.get_line_span(self.rng.randrange(len(self.text)))[0]
        for _ in range(self.rng.randint(1, 8)):
            end = self.get_line_span(end)[1]
        return start, end

    def choose_offset(self):
        start, end = self.get_line_span(self.rng.choice(self.tokens).start)
        return self.rng.choice([match.end() for match in re.compile(rb"\w+|\S").finditer(self.text, start, end)] or [0])

    def is_balanced(self, text):
        return is_text_clean(text, self.table)


def delete_closer(target):
    token = target.choose_bracket(TokenType.CLOSER)
    return token and target.create_deletion(token.end - 1, token.end)


def delete_block_closer(target):
    token = target.choose_bracket(TokenType.CLOSER, lambda token: len(target.get_line_text(token.start)) == 1)
    return token and target.create_deletion(token.start, token.end)


def delete_callback_closer(target):
    """Deletes the `)` of `end)`, which is often omitted because it is far from its opener."""
    pattern = re.compile(rb"end\)")
    token = target.choose_bracket(TokenType.CLOSER, lambda token: pattern.match(target.get_line_text(token.start)))
    return token and target.create_deletion(token.end - 1, token.end)


def delete_opener(target):
    token = target.choose_bracket(TokenType.OPENER)
    return token and target.create_deletion(token.end - 1, token.end)


def _insert_bracket(target, token_type, brackets):
    """Inserts one of `brackets` at a random offset with probability 0.4; otherwise duplicates a bracket."""
    token = target.choose_bracket(token_type)
    if token is None:
        return None
    if target.rng.random() < 0.4:
        offset = target.choose_offset()
        return [(offset, offset, bytes([target.rng.choice(brackets)]))]
    start, end = (
        target.get_line_span(token.start) if len(target.get_line_text(token.start)) == 1 else (token.end - 1, token.end)
    )
    return [(end, end, target.text[start:end])]


def insert_closer(target):
    return _insert_bracket(target, TokenType.CLOSER, CLOSERS)


def duplicate_final_closer(target):
    """Miscounts the run of closers that ends a line."""
    pattern = re.compile(rb"[)\]}]{2}[;,]?\r?\n")
    token = target.choose_bracket(TokenType.CLOSER, lambda token: pattern.match(target.text, token.end - 2))
    return token and [(token.end, token.end, target.text[token.end - 1 : token.end])]


def insert_opener(target):
    return _insert_bracket(target, TokenType.OPENER, OPENERS)


def _replace_bracket(target, token_type, brackets):
    token = target.choose_bracket(token_type)
    return token and [(token.end - 1, token.end, bytes([target.rng.choice(brackets)]))]


def replace_closer(target):
    return _replace_bracket(target, TokenType.CLOSER, CLOSERS)


def replace_opener(target):
    return _replace_bracket(target, TokenType.OPENER, OPENERS)


def delete_quote(target):
    """Deletes the opening quote with probability 0.2, otherwise the closing quote."""
    pattern = re.compile(rb"([\"'`])[^\n]+\1")
    token = target.choose_token(
        TokenType.STRING_SPAN, lambda token: pattern.fullmatch(target.text, token.start, token.end)
    )
    offset = token and (token.start if target.rng.random() < 0.2 else token.end - 1)
    return token and [(offset, offset + 1, b"")]


def duplicate_quote(target):
    token = target.choose_token(TokenType.STRING_SPAN, lambda token: target.text[token.end - 1] in b"\"'")
    return token and [(token.end, token.end, target.text[token.end - 1 : token.end])]


def replace_quote(target):
    """Makes the opening quote typographic with probability 0.3, otherwise gives the closing quote the other kind."""
    token = target.choose_token(TokenType.STRING_SPAN, lambda token: target.text[token.end - 1] in b"\"'")
    if token and target.text.startswith(b'"', token.start) and target.rng.random() < 0.3:
        return [(token.start, token.start + 1, "\N{LEFT DOUBLE QUOTATION MARK}".encode())]
    return token and [(token.end - 1, token.end, b"\"'".replace(target.text[token.end - 1 : token.end], b""))]


def unescape_quotes(target):
    """Replaces a string with one whose inner quotes are not escaped."""
    pattern = re.compile(rb"([\"']).*\\\1\w.*\1")
    token = target.choose_token(
        TokenType.STRING_SPAN, lambda token: pattern.fullmatch(target.text, token.start, token.end)
    )
    string = token and target.text[token.start : token.end]
    return token and [(token.start, token.end, string.replace(b"\\" + string[:1], string[:1]))]


def delete_multiline_terminator(target):
    """Deletes the terminator of a block comment or a triple-quoted string."""
    closer = re.compile(rb"(?: ?\*[/)]|-->|\"\"\")\Z")
    token_type = target.rng.choice([TokenType.COMMENT_SPAN, TokenType.STRING_SPAN])
    token = target.choose_token(token_type, lambda token: closer.search(target.text, token.start, token.end))
    return token and target.create_deletion(closer.search(target.text, token.start, token.end).start(), token.end)


def delete_end_tag(target):
    token = target.choose_end_tag()
    return token and target.create_deletion(token.start, token.end)


def delete_start_tag(target):
    token = target.choose_end_tag()
    start = token and target.tokens[token.partner].start
    return token and target.create_deletion(start, target.text.find(b">", start) + 1)


def duplicate_end_tag(target):
    token = target.choose_end_tag()
    if token is None:
        return None
    start, end = (
        target.get_line_span(token.start)
        if target.get_line_text(token.start).startswith(b"</")
        else (token.start, token.end)
    )
    return [(end, end, target.text[start:end])]


def replace_end_tag(target):
    token, other_token = target.choose_end_tag(), target.choose_end_tag()
    return token and other_token and [(token.start, token.end, target.text[other_token.start : other_token.end])]


def mistype_end_tag(target):
    """Deletes the `/` of an end tag with probability 0.75, otherwise its `<`."""
    token = target.choose_end_tag()
    offset = token and token.start + (target.rng.random() < 0.75)
    return token and [(offset, offset + 1, b"")]


def self_close_start_tag(target):
    token = target.choose_end_tag()
    offset = token and target.text.find(b">", target.tokens[token.partner].start)
    return token and [(offset, offset, b"/")]


def delete_block_end(target):
    token = target.choose_token(TokenType.CLOSER, is_block)
    if token and target.get_line_text(token.start).startswith(b"#"):  # with the comment after `#endif`
        return [(*target.get_line_span(token.start), b"")]
    return token and target.create_deletion(token.start, token.end)


def duplicate_block_end(target):
    token = target.choose_token(
        TokenType.CLOSER,
        lambda token: is_block(token) and target.get_line_text(token.start) == target.text[token.start : token.end],
    )
    if token is None:
        return None
    start, end = target.get_line_span(token.start)
    return [(end, end, target.text[start:end])]


def replace_block_end(target):
    token, other_token = (target.choose_token(TokenType.CLOSER, is_block) for _ in range(2))
    return token and other_token and [(token.start, token.end, target.text[other_token.start : other_token.end])]


def inject_two_faults(target):
    injectors = target.rng.choices(
        [delete_closer, delete_block_closer, delete_opener, insert_closer, replace_closer], k=2
    )
    edits = sorted(edit for injector in injectors for edit in injector(target) or ())
    are_independent = len(edits) == 2 and edits[0][1] < edits[1][0] and all(is_broken(target, [edit]) for edit in edits)
    return edits if are_independent else None


def duplicate_hunk(target):
    for _ in range(10):
        start, end = target.choose_line_range()
        if is_broken(target, edits := [(end, end, target.text[start:end])]):
            return edits
    return None


def delete_hunk(target):
    return next((edits for _ in range(10) if is_broken(target, edits := [(*target.choose_line_range(), b"")])), None)


def delete_closing_line(target):
    """Deletes a line such as `});`."""
    pattern = re.compile(rb"[)\]}]+[)\]};,]")
    token = target.choose_bracket(TokenType.CLOSER, lambda token: pattern.fullmatch(target.get_line_text(token.start)))
    return token and [(*target.get_line_span(token.start), b"")]


def delete_opening_line(target):
    token = target.choose_token(
        TokenType.OPENER, lambda token: target.text.count(b"\n", token.start, target.tokens[token.partner].start) > 1
    )
    return token and [(*target.get_line_span(token.start), b"")]


def delete_consecutive_closers(target):
    pattern = re.compile(rb"[)\]}](?:\s*[)\]}]){1,3}")
    token = target.choose_bracket(TokenType.CLOSER, lambda token: pattern.match(target.text, token.start))
    return token and target.create_deletion(*pattern.match(target.text, token.start).span())


def truncate_text(target):
    """Truncates at a line boundary with probability 0.5, otherwise at any offset."""
    offset = target.rng.randrange(len(target.text) // 3, len(target.text))
    return [(target.get_line_span(offset)[0] if target.rng.random() < 0.5 else offset, len(target.text), b"")]


def randomize_indentation(target):
    """Gives a third of the lines a random indent."""

    def randomize_indent(match):
        return b" " * target.rng.randrange(len(match[0].expandtabs(4)) + 5) if target.rng.random() < 0.33 else match[0]

    return re.sub(rb"(?m)^[ \t]*(?=\S)", randomize_indent, target.text)


def minify_text(target):
    text, pieces, previous_end = target.text, [], 0
    spans = [(token.type, token.start, token.end) for token in target.tokens]
    for token_type, start, end in [*spans, (TokenType.COMMENT_SPAN, len(text), len(text))]:
        if token_type in (TokenType.STRING_SPAN, TokenType.COMMENT_SPAN):
            code = re.sub(rb" ?([^\w ]) ?", rb"\1", re.sub(rb"\s+", b" ", text[previous_end:start]))
            pieces += code, text[start:end] if token_type == TokenType.STRING_SPAN else b""
            previous_end = end
    return b"".join(pieces) + b"\n"


def apply_byte_edits(text, edits):
    for start, end, replacement in reversed(edits):
        text = text[:start] + replacement + text[end:]
    return text


def remove_whitespace(text):
    return b"".join(text.split())


def is_broken(target, edits):
    return not target.is_balanced(apply_byte_edits(target.text, edits))


def inject_bracket_fault(target):
    return target.rng.choice([delete_closer, delete_opener, insert_closer, replace_closer])(target)


# Fault kind: (sampling weight in training, transform applied first, injector)
FAULT_KINDS = {
    "lost closer": (16, None, delete_closer),
    "lost block closer": (10, None, delete_block_closer),
    "lost closer after `end`": (10, None, delete_callback_closer),
    "lost opener": (14, None, delete_opener),
    "extra closer": (14, None, insert_closer),
    "extra final closer": (4, None, duplicate_final_closer),
    "extra opener": (2, None, insert_opener),
    "wrong closer": (10, None, replace_closer),
    "wrong opener": (0.1, None, replace_opener),
    "lost quote": (12, None, delete_quote),
    "extra quote": (1, None, duplicate_quote),
    "mistyped quote": (1, None, replace_quote),
    "unescaped quotes": (20, None, unescape_quotes),
    "lost comment or long string end": (2, None, delete_multiline_terminator),
    "lost end tag": (20, None, delete_end_tag),
    "lost start tag": (3, None, delete_start_tag),
    "extra end tag": (6, None, duplicate_end_tag),
    "wrong end tag": (6, None, replace_end_tag),
    "mistyped end tag": (3, None, mistype_end_tag),
    "self-closed start tag": (1, None, self_close_start_tag),
    "lost block end": (32, None, delete_block_end),
    "extra block end": (8, None, duplicate_block_end),
    "wrong block end": (2, None, replace_block_end),
    "two faults": (6, None, inject_two_faults),
    "hunk applied twice": (1, None, duplicate_hunk),
    "lost hunk": (1, None, delete_hunk),
    "lost closing line": (3, None, delete_closing_line),
    "lost opening line": (1, None, delete_opening_line),
    "several closers lost": (3, None, delete_consecutive_closers),
    "cut short": (1, None, truncate_text),
    "badly indented": (3, randomize_indentation, inject_bracket_fault),
    "minified": (2, minify_text, inject_bracket_fault),
}


def inject_fault(kind, text, table, rng):
    """Returns (original text, broken text, edits), or None if no fault of `kind` was injected."""
    _, transform, injector = FAULT_KINDS[kind]
    target = FaultTarget(text, table, rng)
    if transform:
        target = FaultTarget(transform(target), table, rng)
    edits = target.tokens and is_text_clean(target.text, table) and injector(target)
    return (target.text, apply_byte_edits(target.text, edits), edits) if edits and is_broken(target, edits) else None
