"""Keyword blocks, template blocks and conditionals: detection, location, repair and the pair index."""

import pytest

from bracescan.check.edits import apply_fixes
from bracescan.check.text import check_bytes
from bracescan.model import PreviousVersion
from bracescan.syntax.tokens import tokenize_source

MISSING, DIRECTIVE = "missing-end-keyword", "unbalanced-directive"
# (language, rule, text). `@@` marks the line of an inner closer.
CLOSERS = [
    ("ruby", MISSING, "def run(a)\n  while a do\n    step if a\n@@  end\n  a\nend\n"),
    ("lua", MISSING, "function run(a)\n  if a then\n    step()\n@@  end\n  return a\nend\n"),
    ("bash", MISSING, "for a in b; do\n  case $a in\n    x) step ;;\n@@  esac\ndone\n"),
    ("zsh", MISSING, "run() {\n  if true; then\n    step\n@@  fi\n  stop\n}\n"),
    ("fish", MISSING, "function run\n    if true\n        step\n@@    end\n    stop\nend\n"),
    ("vim", MISSING, "function! Run()\n  for a in b\n    call Step()\n@@  endfor\n  return a\nendfunction\n"),
    ("elixir", MISSING, "defmodule A do\n  def run do\n    :ok\n@@  end\n\n  def stop, do: :end\nend\n"),
    ("erlang", MISSING, "run() ->\n    begin\n        if a ->\n            b\n@@        end\n    end.\n"),
    ("julia", MISSING, "function run(a)\n    for b in a\n        step(b)\n@@    end\n    return a[end]\nend\n"),
    ("cmake", MISSING, "IF(A)\n  FOREACH(b c)\n    step(b)\n@@  ENDFOREACH()\n  stop()\nENDIF()\n"),
    ("php", MISSING, "<?php\nif ($a):\n    while ($b):\n        step();\n@@    endwhile;\n    stop();\nendif;\n"),
    ("make", DIRECTIVE, "ifdef A\n  ifeq ($(B),1)\n    C = 1\n@@  endif\nendif\n"),
    ("c", DIRECTIVE, "#ifndef A_H\n#define A_H\nint f() {\n#ifdef B\n  g();\n@@#endif\n}\n#endif\n"),
    ("jinja", DIRECTIVE, "{% for a in b %}\n  {% if a %}\n    x\n@@  {% endif %}\n  y\n{% endfor %}\n"),
    ("handlebars", DIRECTIVE, "{{#each a}}\n  {{#if b}}\n    x\n@@  {{/if}}\n  y\n{{/each}}\n"),
    ("svelte", DIRECTIVE, "<div>\n  {#if a}\n    <b>x</b>\n@@  {/if}\n</div>\n"),
    (
        "yaml",
        DIRECTIVE,
        "{{- if .Values.a }}\nspec:\n  {{- with .Values.b }}\n  b: 1\n@@  {{- end }}\nkind: A\n{{- end }}\n",
    ),
]
VALID_TEXTS = [
    ("erlang", "-spec run(fun((a) -> b)) -> c.\nrun(_) -> find(fun(({a, _})) -> true end).\n"),
    ("html", "@(a: Int)\n<script>\nb = '@a match {\n  case 1 => {<b></b>}\n}'\n</script>\n"),
    ("erlang", "run() ->\n    maybe\n        % a comment\n        ok ?= step()\n    end.\n"),
    ("handlebars", '{{#> (concat "icons/" a)}}\n  b\n{{/undefined}}\n'),
    ("cmake", "/* Define if the function (see below) exists. */\n#cmakedefine HAVE_A 1\n"),
    ("cmake", "diff --git a/b.txt b/b.txt\n endif ()\n"),
    ("markdown", "- a\n\n  <pre><code>```js\n  b\n  ```</code></pre>\n"),
    ("ruby", "def a(b) = b\ndef c=(d)\nend\nx = if a then 1 else 2 end\nsave! if x.end\nf(if: :end)\nb \\\n  if a\n"),
    ("ruby", 'until a &&\n    b do\nend\nalias end stop\ntest "an alias works" do\nend\n'),
    ("lua", "local a = if b then 1 else 2\nlocal c = ...\nif c then repeat until c end\n"),
    ("bash", "echo nothing to do if $(date) done\nwords=(\n  if\n)\necho a \\\n  done\nfor a do { b; } done\n"),
    ("zsh", "if [[ -n $a ]] { b } else { c }\nif (( a )) b\nif a; then b; elif c; then d; fi\n"),
    ("fish", "A=1 if true\nelse if false\nend\necho end\ntrue; and begin; end\n"),
    (
        "vim",
        "if a | set b | endif\nwindo if a | b | endif\nau A *\n\\ if a\n\\| setf b\n\\| endif\nsyn match A /a|if b/\n",
    ),
    ("vim", "describe 'a'\n  it 'b'\n  end\nend\n"),
    ("erlang", "-if(A).\n-type a() :: fun((b) -> c) | fun().\n-endif.\nf() -> {maybe, fun g/1, fun() -> ok end}.\n"),
    ("make", "define A\n  ifdef B\n    define C\n      $(f \\\n)\n    endef\n  endif\nendef\nifdef D\nendif\n"),
    ("julia", "a = [b for b in c\n    if b > 0\n        # d\n        && b < 9]\n"),
    ("zsh", "f() { if (($1==0)){a=${b};} elif (($1==1)){a=2;} else {a=3;}; }\nif [[ a ]] { b=$({c || d;} | e) }\n"),
    ("zsh", "case $a; in\n  b) c;;\nesac\ncase ($a) in\n  (b) c;;\nesac\ncase $a[(w)1] in\n  b) c;;\nesac\n"),
    ("cmake", "--- a.cmake\n+++ a.cmake\n@@ -3,2 +3,2 @@\n )\n"),
    ("zsh", "if [[ a ]] { b }\n{c}\n{d,e}f\n{g\nh\n}\n"),
    ("php", "@pushOnce('a')\n@endPushOnce\n@push('a')\n@endPush\n@forEach ($a as $b)\n@ENDFOREACH\n"),
    ("make", "define A\n  echo b \\\n  define c\nendef\n"),
    ("make", "ifeq (a,b)\nelse ifdef C\nendif\nall:\n\tif a; then \\\n\tb; \\\n\telse c; fi\n"),
    ("php", "<?php\nif ($a):\nendif;\nclass A { function for($b): int { if ($b) { return $b ? f($b) : 1; } } }\n"),
]


def edit_closer_line(text, count):
    """Returns `text` with `count` copies of its marked line."""
    before, _, rest = text.partition("@@")
    line, _, after = rest.partition("\n")
    return (before + f"{line}\n" * count + after).encode()


@pytest.mark.parametrize(("language", "text"), VALID_TEXTS)
def test_accepts_keywords_that_open_no_block(language, text):
    assert not check_bytes(text.encode(), language).diagnostics


@pytest.mark.parametrize(("language", "rule", "text"), CLOSERS, ids=[case[0] for case in CLOSERS])
def test_restores_lost_closer_as_best_guess(language, rule, text):
    broken = edit_closer_line(text, 0)
    [diagnostic] = check_bytes(broken, language).diagnostics
    assert diagnostic.rule == rule
    assert apply_fixes(broken, [diagnostic], True)[0] == edit_closer_line(text, 1)
    assert apply_fixes(broken, [diagnostic], False)[0] == broken


@pytest.mark.parametrize("count", [0, 2])
@pytest.mark.parametrize(("language", "_rule", "text"), CLOSERS, ids=[case[0] for case in CLOSERS])
def test_repairs_closer_safely_from_previous_version(language, _rule, text, count):
    original, broken = edit_closer_line(text, 1), edit_closer_line(text, count)
    diagnostics = check_bytes(broken, language, previous_versions=[PreviousVersion(original, "HEAD")]).diagnostics
    assert apply_fixes(broken, diagnostics, False)[0] == original


@pytest.mark.parametrize("removed_lines", [b"  if a\n", b"    b\n  end\n"])
def test_offers_no_safe_repair_if_code_was_removed(removed_lines):
    original = b"def run\n  if a\n    b\n  end\n  c\nend\n"
    broken = original.replace(removed_lines, b"")
    diagnostics = check_bytes(broken, "ruby", previous_versions=[PreviousVersion(original, "HEAD")]).diagnostics
    assert diagnostics
    assert apply_fixes(broken, diagnostics, False)[0] == broken


@pytest.mark.parametrize(
    ("language", "text", "expected_rule"),
    [
        ("make", "define A\n  b\n", DIRECTIVE),
        ("make", "define A\n  define B\n  endef\nC = 1\n", DIRECTIVE),
        ("make", "define A\n  define B\n    $(f\n  endef\nendef\n", "missing-closer"),
        ("julia", "a = [b for b in c\n    if b > 0\n        && f(b]\n", "missing-closer"),
        ("zsh", "if [[ a ]] { b }\n{c || d;\n", "missing-closer"),
        ("zsh", "case $a[(w)1]; in\n  b) c;;\n", MISSING),
        ("cmake", "# --- a.cmake\nif(A)\n", MISSING),
        ("php", "@pushOnce('a')\n@endPush\n", DIRECTIVE),
    ],
)
def test_reports_fault_in_rare_block_form(language, text, expected_rule):
    assert [diagnostic.rule for diagnostic in check_bytes(text.encode(), language).diagnostics] == [expected_rule]


def test_reports_middle_word_outside_block():
    [diagnostic] = check_bytes(b"a\nelse\nb\n", "ruby").diagnostics
    assert (diagnostic.rule, diagnostic.message) == ("extra-end-keyword", "`else` belongs to no open block")


@pytest.mark.parametrize(
    ("language", "text", "expected_kinds"),
    [
        ("lua", b"do f() end", b"k("),
        ("jinja", b"{% if (a) %}{% endif %}", b"%("),
        ("c", b"#if A\nf();\n#endif\n", b"#("),
        ("c", b"#if A\n{\n#endif\n}\n", b"{"),
    ],
)
def test_indexes_blocks_that_nest(language, text, expected_kinds):
    row_size = 27
    assert tokenize_source(text, language).token_list.get_pair_rows()[row_size - 1 :: row_size] == expected_kinds
