"""The best guess for a lost block end or a mistyped tag restores the author's text."""

import pytest

EJS_TABLE = """\
<% if (users.length > 0) { %>
<table>
  <% for (const user of users) { %>
  <tr><td><%= user.name %></td></tr>
  <% } %>
</table>
<% } else { %>
<p>No users</p>
<% } %>
"""
EJS_SCRIPT = """\
<%
  let total = 0;
  for (const item of items) {
    total += item.price;
  }
  const label = format(total);
%>
Total: <%= label %>
"""
EJS_CLASS = """\
public class User {
<%_ if (hasId) { _%>
    private Long id;
<%_ } _%>
}
"""
JINJA_LIST = """\
{% block title %}{{ title }}{% endblock %}

{% block content %}
<ul>
  {%- for user in users -%}
    <li>{{ user.name }}</li>
  {%- endfor -%}
</ul>
{% endblock %}
"""
HELM_ACCOUNT = """\
{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}
  {{- with .Values.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  namespace: {{ .Release.Namespace }}
automountServiceAccountToken: false
{{- end }}
"""
C_HEADER = """\
// Copyright
// The authors
//
// All rights reserved.
#ifndef POOL_H
#define POOL_H

#ifdef _WIN32
#include <windows.h>
#endif

int create_pool(int size);

#endif
"""
XML_DOCUMENT = """\
<project>
  <version>1.0</version>
  <description>
    A parser.
  </description>
  <modules>
    <module>core</module>
  </modules>
</project>
"""


@pytest.mark.parametrize(
    ("language", "text", "old", "new"),
    [
        ("ejs", EJS_TABLE, "<% } else", "<% else"),
        ("ejs", EJS_TABLE, "  <% } %>\n", ""),
        ("ejs", EJS_SCRIPT, "  }\n", ""),
        ("ejs", EJS_CLASS, "<%_ } _%>\n", ""),
        ("jinja", JINJA_LIST, "{{ title }}{% endblock %}", "{{ title }}"),
        ("jinja", "{% block body %}{% if user %}Hello{% endif %}{% endblock %}\n", "{% endif %}", ""),
        ("jinja", JINJA_LIST, "  {%- endfor -%}\n", ""),
        ("yaml", HELM_ACCOUNT, "  {{- end }}\n", ""),
        ("c", C_HEADER, "<windows.h>\n#endif\n", "<windows.h>\n"),
        ("ruby", "class A\n  def run\n    start\n  end\n\n  def stop; end\nend\n", "  end\n", "  ned\n"),
        ("xml", XML_DOCUMENT, "</description>", "<description>"),
        ("xml", XML_DOCUMENT, "</version>", "/version>"),
        ("xml", XML_DOCUMENT, "<modules>", "<modules/>"),
        ("json", '{\n  "name": "icon.png",\n  "scale": 2\n}\n', '"icon', "“icon"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_restores_fault_with_one_best_guess(check, language, text, old, new, newline):
    broken = text.replace(old, new, 1).replace("\n", newline)
    checked = check(broken, language)
    assert len(checked.diagnostics) == 1
    assert checked.best == text.replace("\n", newline)
    assert checked.safe == broken


def test_does_not_edit_balanced_pair_before_two_stray_end_tags(check):
    text = (
        '<div class="footer">\n'
        '  <%= render partial: "banner", locals: { banner: banner, context: CONTEXT } %>\n'
        "  <p>One</p>\n  </ul>\n  <p>Two</p>\n  </ul>\n</div>\n"
    )
    checked = check(text, "erb")
    assert checked.locations == [("extra-end-tag", 4), ("extra-end-tag", 6)]
    assert checked.best == text.replace("  </ul>\n", "")


def test_locates_lost_end_of_whole_file_condition_among_alternatives(check):
    broken = HELM_ACCOUNT.removesuffix("{{- end }}\n")
    [diagnostic] = check(broken, "yaml").diagnostics
    assert diagnostic.opener.line == 1
    assert len(broken) in [fix.edits[0].start for fix in (diagnostic.fix, *diagnostic.alternatives)]
