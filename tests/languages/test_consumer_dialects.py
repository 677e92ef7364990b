"""Checks forms that are valid only for the tool that consumes them, each against a broken twin."""

import pytest

import bracescan

BLADE_CONDITIONAL_PUSH = """\
@if ($a)
  @push('b') @if (ajax()) @endpush @endif
  <b>{{ f($c) }}</b>
  @if (!ajax()) @endpush @endif
@endif
"""
BLADE_CONDITIONAL_SECTION = """\
@if ($a)
  @section('b')
@else
  @section('c')
@endif
<b>{{ $d }}</b>
@endsection
"""
LIQUID_HEADING = """\
{% if a %}
  {% capture node %}<h{{ node }}{% endcapture %}
  {% capture link %}<a href="{{ url }}"{% endcapture %}
{% endif %}
{% capture heading %}
<h{{ attributes }}
  {{ text }}
</h{{ level }}>
{% endcapture %}
<b id="c">d</b>
"""
ERLANG_MACRO_USE = """\
start(Name) ->
    ?CASE_START(Name) % The macro has the first clause.
        {error, Reason} -> fun() -> Reason end
    end.
"""
VUE_MIXED_CASE_FORM = """\
<template>
  <form @submit="save()">
    <Button />
    <Label><p>a</p></label>
  </Form>
</template>
"""
RAZOR_SVG_TEXT = """\
@if (a)
{
  <text>
    <text x="@(b > 0)" y="1">@c</text>
    <text x="2" />
  </text>
}
"""
RAZOR_PARTIAL = """\
<div>
  <partial name="A" model="@f(b)">
  <partial name="B"></partial>
</div>
@if (c) { <partial name="C"> }
"""
COMMENTED_JSON_LINES = """\
# The loader's input: 1) names
{"a": [1]}
# 2) types
{"b": "#"}
"""
LIQUID_RAW_FENCE = """\
---
title: a
---
```python{% raw %}
a = "{{ b }}"
{% endraw %}```

```
{% raw %}
c
{% endraw %}```

```sh
{% raw %}
d
```{% endraw %}
"""
AGENT_PROMPT = """\
---
name: reviewer
description: Reviews code. Example: user: "Review this"\\nassistant: "I'll do it"
tools: [Read, Grep]
---
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("filename", "text", "original", "replacement"),
    [
        ("a.blade.php", BLADE_CONDITIONAL_PUSH, "\n@endif", ""),
        ("a.blade.php", BLADE_CONDITIONAL_PUSH, "$c)", "$c"),
        ("a.blade.php", BLADE_CONDITIONAL_SECTION, "@if ($a)", ""),
        ("a.blade.php", "<nav>\n  {{ $a }}\n  @error('b')\n\n  <i>c</i>\n</nav>\n", "  <i>", "    <i>"),
        ("a.blade.php", "<nav>\n  {{ $a }}\n  @error('b')\n  <i>c</i>\n</nav>\n", ">c<", ">{{ $message }}<"),
        ("a.blade.php", "<nav>\n  {{ $a }}\n  @error('b')\n</nav>\n", "$a", "f($a"),
        ("a.blade.php", "@if ($a)\nUse `@can` or `@can(`.\n@endif\n", "@endif", ""),
        ("a.blade.php", "@forelse ($a as $b) @empty($b) c @endempty @empty {{ $d }} @endforelse", "@endempty", ""),
        ("a.sh.cmake", "#!/bin/sh\ncase $a in\n  b) c ;;\nesac\n", "/bin/sh", "/usr/bin/cmake -P"),
        ("a.xml.cmake", "<a>1) b</a>\n", "<a>", "set"),
        ("a.md", AGENT_PROMPT.replace(" user:", "\n<example>\nuser:"), "Grep]", "Grep"),
        ("a.html", LIQUID_HEADING, '"c">', '"c"'),
        ("a.html", LIQUID_HEADING, "{% endif %}", ""),
        ("a.svg", '<svg>\n  <g data-name="<Clip Group>"></g>\n</svg>\n', "</g>", ""),
        ("a.svg", '<svg>\n  <g data-name="<Clip Group>"></g>\n</svg>\n', '>"', ">"),
        ("a.hrl", "-define(CASE_START(N),\n    case f(N) of\n        ok -> ok;).\n", ";", ""),
        ("a.erl", ERLANG_MACRO_USE, "fun() -> ", ""),
        ("a.erl", ERLANG_MACRO_USE, "(Name) %", "(Name), %"),
        ("a.cmake", "# Style\n---\nForEachMacros: [ foreach ]\nforeach: 1\n", "---", "set(A b)"),
        ("a.fish.cmake", '# Paths\nset PATH "@BIN@"\nif test -z "$A"\nend\n', '"@BIN@"', '"@BIN@")'),
        ("a.yml", "os: [a, b]#, c]\nd: {e: f}#, g: h}\ni: [[j]#, k]\n  ]\n", "b]#", "b]"),
        ("a.yml", "on: push\nos: [a, b]#, c]\n", "b]#", "b #"),
        ("a.md", AGENT_PROMPT, "Grep]", "Grep"),
        ("a.md", AGENT_PROMPT, "description: ", 'description: "'),
        ("a.md", "---\nargument-hint: [file] [--depth [n]]\n---\n", "[file]", "[file"),
        ("a.vue", VUE_MIXED_CASE_FORM, "</Form>", ""),
        ("a.vue", VUE_MIXED_CASE_FORM, "</Form>", "</Table>"),
        ("a.vue", VUE_MIXED_CASE_FORM, "</p>", ""),
        ("a.vue", VUE_MIXED_CASE_FORM, "<Button />", "<Button>"),
        ("a.vue", VUE_MIXED_CASE_FORM, "save()", "save("),
        ("a.razor", RAZOR_SVG_TEXT, "  </text>", ""),
        ("a.razor", RAZOR_SVG_TEXT, "@c</text>", "@c"),
        ("a.cshtml", RAZOR_PARTIAL, "f(b)", "f(b"),
        ("a.cshtml", RAZOR_PARTIAL, '"C">', '"C"'),
        ("a.cshtml", RAZOR_PARTIAL, "</div>", ""),
        ("a.jsonl", COMMENTED_JSON_LINES, "[1]}", "[1]"),
        ("a.jsonl", COMMENTED_JSON_LINES, '"#"', '"#'),
        ("a.md", LIQUID_RAW_FENCE, "c\n{% endraw %}```", "c\n{% endraw %}"),
        ("a.md", LIQUID_RAW_FENCE, "d\n```", "d"),
        ("a.md", LIQUID_RAW_FENCE, "title: a", "title: [a"),
        ("a.md", "```{% raw %}\n{{ a }}\n{% endraw %}```\n", "endraw %}```", "endraw %}"),
    ],
)
def test_accepts_valid_form_and_reports_broken_twin(filename, text, original, replacement, newline):
    broken_text = text.replace(original, replacement, 1)
    assert not bracescan.check_text(text.replace("\n", newline), filename=filename).diagnostics
    assert bracescan.check_text(broken_text.replace("\n", newline), filename=filename).diagnostics


def test_reports_stray_quote_after_multiline_attribute_at_the_quote():
    text = '<div x-data="{\n  a: 1\n  }"\n  b="c"">\n  <b>d</b>\n</div>\n'
    assert [diagnostic.line for diagnostic in bracescan.check_text(text, filename="a.html").diagnostics] == [4]


def test_removes_quote_before_tag_name():
    text = '<p>\n  <"img src="a.png">\n</p>\n'
    assert bracescan.repair(text, filename="a.html", unsafe=True).text == text.replace('<"', "<")
