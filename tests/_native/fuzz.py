"""Mutates the files of test_artifacts/ from a seed, and checks the properties that hold for any input.

    python tests/_native/fuzz.py SEED ROUNDS           check the properties
    python tests/_native/fuzz.py SEED ROUNDS digest    print a digest of every token, to compare builds or SIMD paths

docs/contributing.md shows how to run it under the sanitizers.
"""

import hashlib
import random
import sys
from pathlib import Path

from bracescan._native.lexer.lexer import SIMD_PATH_NAME
from bracescan._native.lexer.scanner import TokenList, is_text_clean
from bracescan.check.edits import apply_fixes
from bracescan.check.text import check_bytes
from bracescan.config.settings import CheckOptions
from bracescan.errors import LimitError
from bracescan.languages.compile import get_table
from bracescan.languages.image import get_fast_table
from bracescan.languages.registry import DEFAULT_PAIRS, LANGUAGES
from bracescan.model import PreviousVersion
from bracescan.rules import RULES
from bracescan.syntax.embedded import extract_snippets

ARTIFACTS_DIRECTORY = Path(__file__).parents[2] / "test_artifacts"
FRAGMENTS = (
    *(bytes([byte]) for byte in b"()[]{}<>\"'`\\/#$%@*=:;|&!?-~\n\r\t\0\xff"),
    *b'""" /* */ // ${ #{ {{ }} {% %} <% %> <!-- --> </ /> <a> </a> <script> </script> <<A <?php ?> case esac'.split(),
    *(b" end ", b"\nend\n", b"\nif ", b"\nelse\n", b" do ", b"\nfi\n", b"{{ end }}", b"{% if a %}", b"{% endif %}"),
    *(b"\n#if 0\n", b"\n#if A\n", b"\n#else\n", b"\n#endif\n", b"\nA\n", b"\n---\n", b"\xef\xbb\xbf", b"\xff\xfe"),
    *(b"\n<<<<<<< a\n", b"\n=======\n", b"\n>>>>>>> b\n", b"// bracescan: off\n", b"// bracescan: on\n"),
)
OPTIONS = [CheckOptions()] * 6 + [
    CheckOptions((*DEFAULT_PAIRS, "<>"), frozenset(RULES)),
    CheckOptions(("()", "«»", "%&")),
]


def mutate_text(text, rng):
    for _ in range(rng.choice((0, 1, 1, 1, 2, 3, 10))):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice((0, 0, 1, 1, 2, 20, 400)))
        duplicate = text[rng.randint(0, start) : end] * rng.choice((1, 1, 2, 30))
        text = (
            text[:start]
            + rng.choice((b"", rng.choice(FRAGMENTS), rng.choice(FRAGMENTS), duplicate[:4000]))
            + text[end:]
        )
    return text


def generate_samples(seed, round_count):
    """Yields (language, original text, mutated text, rng). Leading line feeds vary the block alignment."""
    rng = random.Random(seed)
    texts_by_language = {
        name: [path.read_bytes() for path in sorted(ARTIFACTS_DIRECTORY.glob(f"{name}/*/*.*"))] for name in LANGUAGES
    }
    all_texts = [text for texts in texts_by_language.values() for text in texts]
    for _ in range(round_count):
        language = rng.choice(list(LANGUAGES))
        text = rng.choice(
            texts_by_language[language] if texts_by_language[language] and rng.random() < 0.85 else all_texts
        )
        if rng.random() < 0.05:
            text = rng.randbytes(rng.randint(0, 300))
        original = b"\n" * rng.choice((0, rng.randint(0, 64))) + text
        yield language, original, mutate_text(original, rng), rng


def check_tokens(language, text):
    token_list = TokenList(text, get_table(language))
    offsets = [0, *(offset for token in token_list for offset in (token.start, token.end)), len(text)]
    assert offsets == sorted(offsets)
    is_clean = is_text_clean(text, get_table(language))
    assert token_list.balanced or not is_clean
    assert is_text_clean(text, get_fast_table(language)) == is_clean
    sanitized = token_list.sanitize()
    assert [len(line) for line in sanitized.split(b"\n")] == [len(line) for line in text.split(b"\n")]
    token_list.get_pair_rows()


def check_repair(language, original, text, rng):
    options = rng.choice(OPTIONS)
    versions = rng.choice(((), (), (PreviousVersion(original, "HEAD"),)))
    diagnostics = check_bytes(text, language, options=options, previous_versions=versions).diagnostics
    assert all(0 <= diagnostic.location.offset <= len(text) for diagnostic in diagnostics)
    apply_fixes(text, diagnostics, unsafe=True)
    repaired, applied = apply_fixes(text, diagnostics)
    reveals_snippets = not TokenList(text, get_table(language)).balanced and extract_snippets(
        TokenList(repaired, get_table(language))
    )
    if applied and not reveals_snippets:  # Embedded code is checked only once its host balances.
        remaining = check_bytes(repaired, language, options=options).diagnostics
        assert len(applied) < len(diagnostics) or {diagnostic.rule for diagnostic in remaining} <= {"closer-indent"}
        assert not apply_fixes(repaired, remaining)[1]


def check_properties(seed, round_count):
    for language, original, text, rng in generate_samples(seed, round_count):
        try:
            check_tokens(language, text)
            check_repair(language, original, text, rng)
        except LimitError:
            pass
        except Exception as error:
            error.add_note(f"{language}: {text!r}\noriginal: {original!r}")
            raise


def compute_digest(seed, round_count):
    hasher = hashlib.sha256()
    for language, _, text, _ in generate_samples(seed, round_count):
        try:
            token_list = TokenList(text, get_table(language))
            result = (
                is_text_clean(text, get_table(language)),
                [
                    (token.type, token.start, token.end, token.kind, token.partner, token.language)
                    for token in token_list
                ],
                token_list.get_errors(100),
            )
        except LimitError:
            result = None
        hasher.update(repr(result).encode())
    return hasher.hexdigest()


if __name__ == "__main__":
    run = compute_digest if sys.argv[3:] else check_properties
    print(SIMD_PATH_NAME, run(int(sys.argv[1]), int(sys.argv[2])) or "passed")
