import random

import pytest

from bracescan.report.patch import build_patch


def generate_random_changes(rng, source):
    offsets = sorted(rng.choices(range(len(source) + 1), k=rng.randint(1, 5)))
    for start, max_end in zip(offsets, [*offsets[1:], len(source)], strict=True):
        end = min(start + rng.choice([0, 0, 1, 4]), max_end)
        yield start, end, rng.choice([b"", b"}", b"}\n", b"\n}", b"\r\n"])


def test_builds_patches_that_git_applies(write_files, run_git):
    rng = random.Random(1)
    sources, expected, patches = {}, {}, []
    for index in range(400):
        source = b"".join(rng.choices([b"a", b"b;", b"\n", b"\n", b"\r\n", b"\xe9"], k=rng.randint(1, 90)))
        changes = list(generate_random_changes(rng, source))
        result = source
        for start, end, text in reversed(changes):
            result = result[:start] + text + result[end:]
        name = f"{index}.c"
        sources[name], expected[name] = source, result
        patches.append(build_patch(name, source, changes))

    directory = write_files(sources)
    run_git("apply", stdin=b"".join(patches))
    assert {name: (directory / name).read_bytes() for name in expected} == expected


def test_writes_inserted_line_as_one_added_row():
    assert build_patch("a.c", b"a\nb\n", [(1, 1, b"\n}")]) == (
        b"diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,3 @@\n a\n+}\n b\n"
    )


@pytest.mark.parametrize("encoding", ["UTF-16LE", "UTF-16", "SHIFT-JIS", "EUC-JP"])
def test_patches_file_with_working_tree_encoding(write_files, run_cli, run_git, encoding):
    expected = 'name = "日本語"\nprint(len(name))\n'
    run_git("init", "-q")
    attributes = f"*.py working-tree-encoding={encoding}\n"
    root = write_files({".gitattributes": attributes, "a.py": expected.replace("))", ")").encode(encoding)})
    run_cli("--diff", "--unsafe-fixes", "-o", "fix.patch")
    run_git("apply", "fix.patch")
    assert (root / "a.py").read_bytes().decode(encoding) == expected
