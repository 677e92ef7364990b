"""Checks the blocks, code and markup of templates: valid forms, and the repair of a deleted delimiter."""

import pytest

import bracescan

RAILS_VIEW = """\
<%= form_with model: @user do |form| %>
  <table>
    <% @rows.each do |row| %>
      <tr class="<%= "odd" if row.odd? %>">
        <td><%= link_to(row.name, row) %></td>
      </tr>
    <% end %>
  </table>
  <%= form.submit %>
<% end %>
"""
EXPRESS_VIEW = """\
<ul>
  <% rows.forEach(function (row) { %>
    <% if (row.visible) { %>
      <li><%= row.name %></li>
    <% } %>
  <% }) %>
</ul>
"""
BLADE_VIEW = """\
@section('content')
    @foreach ($rows as $row)
        @if (count($row))
            <b>{{ trim($row->name) }}</b>
        @endif
    @endforeach
@endsection
"""
HEEX_VIEW = """\
<.card title={String.trim(@title)}>
  <%= if @visible do %>
    <:item :let={row}>
      {row.name}
    </:item>
  <% end %>
</.card>
"""
HEEX_SIGIL = f'def render(assigns) do\n~H"""\n{HEEX_VIEW}"""\nend\n'
STENCIL_SOURCE = """\
{% outer: for a in b %}
{% ifnot a.throws %}
func f() {
{% else %}
func f() throws {
{% endif %}
    g()
}
{% endfor %}
"""
HELM_CHART = """\
{{- if .Values.enabled }}
kind: Service
spec:
{{- if .Values.ports }}
  ports:
    - port: 80
{{- end }}
status: {}
{{- end }}
"""


def get_reported_rules(text, filename):
    return [diagnostic.rule for diagnostic in bracescan.check_text(text, filename=filename).diagnostics]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("filename", "text", "deleted_line"),
    [
        ("a.html.erb", RAILS_VIEW, "    <% end %>\n"),
        ("a.html.erb", RAILS_VIEW, "  </table>\n"),
        ("a.ejs", EXPRESS_VIEW, "    <% } %>\n"),
        ("a.ejs", EXPRESS_VIEW, "  <% }) %>\n"),
        ("a.blade.php", BLADE_VIEW, "        @endif\n"),
        ("a.blade.php", BLADE_VIEW, "    @endforeach\n"),
        ("a.html", "<div>\n  <b>a</b>\n</div>\n", "</div>\n"),
        ("a.heex", HEEX_VIEW, "  <% end %>\n"),
        ("a.heex", HEEX_VIEW, "    </:item>\n"),
        ("a.ex", HEEX_SIGIL, "  <% end %>\n"),
        ("a.ex", HEEX_SIGIL, "</.card>\n"),
        ("a.yaml", HELM_CHART, "{{- end }}\n"),
        ("a.html", "<ul>\n  <li>a</li>\n</ul>\n", "</ul>\n"),
        ("a.html", "<div>\n  <b>a</b>\n</div>\n<p>b</p>\n", "</div>\n"),
    ],
)
def test_restores_deleted_closer(filename, text, deleted_line, newline):
    broken_text = text.replace(deleted_line, "", 1).replace("\n", newline)
    text = text.replace("\n", newline)
    assert get_reported_rules(text, filename) == []
    assert bracescan.repair(broken_text, filename=filename, unsafe=True).text == text


def test_restores_block_end_and_end_tag_together():
    broken_text = RAILS_VIEW.replace("    <% end %>\n  </table>\n", "")
    assert bracescan.repair(broken_text, filename="a.html.erb", unsafe=True).text == RAILS_VIEW


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("a.erb", "<% rows.each { |row| %>a<% } %><% f { %>b<% } %><%= g({}) %><%= a ? {b: 1} : {} %>"),
        ("a.erb", "<%= render(Card.new(title: capture do %>a<% end)) %>"),
        ("a.erb", "<% while a do %>a<% end # it's done %><% return if b %><%% if %>"),
        ("a.erb", "<% case a when 1 %>a<% when 2 %>b<% else %>c<% end -%>"),
        ("a.erb", "<%\n=begin %>\n<% if a %>\n<%\n=end %>"),
        ("a.erb", "<p>a</p>\n<% if a %>\n<div>\n<% end %>\nb\n<% if a %>\n</div>\n<% end %>\n"),
        ("a.erb", '<p>a</p>\n<% if a %>\n<div id="a">a\n<% else %>\n<div>b\n<% end %>\n</div>\n'),
        ("a.erb", "class A < B; List<T> <%= name %>"),
        ("a.ejs", "<% a.map((b) => { if (b) { %>a<% } else { %>b<% } }, this) %><% f(function () { g({}); }) %>"),
        ("a.ejs", "<% switch (a) { case 1: %>a<% break; } %><% /* %><% if (a) { %><% */ %>"),
        ("a.ejs", "<body>\n  <%- include('nav') %>\n  <div>\n"),
        ("a.eex", "<%= Enum.map(rows, fn row -> %>a<% end) %><%= if a, do: b %><%!-- <% end %> --%>"),
        ("a.heex", "<script>if (a) { b(</script><p phx-no-curly-interpolation>{</p><br>"),
        ("a.php", "\n@section('a', 'b')\n@can('a') a@if.com @@if @else @endif @{{ ( }} {{-- @if --}}"),
        ("a.php", "\n@forelse ($a as $b) @empty @endforelse @verbatim @if {{ @endverbatim @push('a', 'b')"),
        ("a.php", "@if ($a)\n  @disk('b')\n    <p>c</p>\n  @elsedisk('d')\n    e\n  @else\n    f\n  @endif\n@endif\n"),
        ("a.php", "@if ($a)\n  <b>@admin c @else d @endif</b>\n@endif\n"),
        ("a.php", "@admin\n<p>a</p>\n@else\nb\n@endif\n"),
        ("a.php", "@if ($a)\n@honeypot\n@endif\n@if ($a) @honeypot @endif\n@admin\n  b\n@endadmin\n"),
        ("a.php", "<?php f(); ?>\n@admin\n  a\n@endif\n"),
        ("a.php", "<script>\n@if ($a)\nf(1, {\n@else\nf(2, {\n@endif\n});\n</script>\n"),
        ("a.php", """<p>{{ $a(['b' => "{{ c }" . "}"]) }}</p>"""),
        ("a.sls", "{% for a in b %}\n{{ a }}:\n  pkg.installed: []\n{% endfor %}\n"),
        ("a.sls", "#!py\ndef run():\n    return {'a': '{%'}\n"),
        ("a.sls", "(library (a) (export b) '{{)\n"),
        ("a.html", "<html>\n<body>\n  <div>\n    <main>\n"),
        ("a.html", "<p>a<br></br></p></body>"),
        ("a.html", "<p><input type=radio>a</input><IMG></img></p>"),
        ("a.html", "<div>\n  <nav>a</nav>\n  <main>\n"),
        ("a.html", "<nav>a</nav>\n<div>\n  <h1>b</h1>\n"),
        ("a.html", "<pre>\n{% if a %}\n</pre>"),
        ("a.html", "<button /* it's */ // a 'b\n>a</button>"),
        ("a.html", '@(a: Int)\n<a class="@if(a == "b"){ c}">@{"<b>"}</a>'),
        ("a.vue", "<template><p>{{ a // it's b }}</p></template>"),
        ("a.xml", "<a><${name} b='c'>d</${name}><${other}/></a>"),
        ("a.xml", "<a>\n<!--#if (A) -->\n<b c='1'>\n<!--#else -->\n<b>\n<!--#endif -->\n</b></a>"),
        ("a.java", "#set( $a = '\\' )\n## it's\n#if( $b )\nclass A extends B {\n#else\nclass A {\n#end\n}\n"),
        ("a.swift", STENCIL_SOURCE),
        ("a.h", f"From {'c' * 40} Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Fix a's type\n"),
        ("a.js", "//#if (A)\nf(1, {\n//#else\nf(2, {\n//#endif\n});\n"),
    ],
)
def test_accepts_valid_template(filename, text):
    assert get_reported_rules(text, filename) == []


@pytest.mark.parametrize(
    ("filename", "text", "expected_rule"),
    [
        ("a.erb", "<%= link_to(a, b %>", "missing-closer"),
        ("a.erb", '<%= t("a) %>', "unterminated-string"),
        ("a.erb", "a<% end %>", "unbalanced-directive"),
        ("a.ejs", "<% a.forEach(b => { %>a<% } %>", "unbalanced-directive"),
        ("a.php", BLADE_VIEW.replace("name)", "name"), "missing-closer"),
        ("a.php", "@csrf\n  a\n@endif\n", "unbalanced-directive"),
        ("a.php", "@if ($a)\n  @admin\n    b\n  @endif\n", "unbalanced-directive"),
        ("a.html", "<p>a</p></hr><p>b</p>", "extra-end-tag"),
        ("a.heex", "<p>{f(@a}</p>", "missing-closer"),
        ("a.sls", "{% if a %}\nb: c\n", "unbalanced-directive"),
        ("a.html", "<p>a</br>b</p>", "extra-end-tag"),
        ("a.html", "<html><body>a</body><p>b</p></body></html>", "extra-end-tag"),
        ("a.html", "<p>text</p>\n" * 100 + "{% if a %}\n", "unbalanced-directive"),
        ("a.html", "@(a: Int)\n<p>@a.take(2</p>", "missing-closer"),
        ("a.java", "#set( $a = '\\' )\nclass A { int b = f(1; }\n", "missing-closer"),
        ("a.swift", STENCIL_SOURCE.replace("g()", "g("), "missing-closer"),
        ("a.h", "/* From a patch. */\nint f(;\n", "missing-closer"),
        ("a.py", 'a = "{% if b %}"\nc = {{f(1}}\n', "missing-closer"),
    ],
)
def test_reports_broken_template(filename, text, expected_rule):
    assert get_reported_rules(text, filename) == [expected_rule]
