{# it's a template #}
name: "{{ lookup("env", "NAME") }}"
{% if fast %}
args: [--fast,
{% else %}
args: [--slow,
{% endif %}
  --quiet]
script: |
{% for step in steps %}
  "{{ step }} [
{% endfor %}
