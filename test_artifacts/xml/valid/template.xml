---
layout: null
---
<feed title="{{ site.title | default: "a<b" }}">
  {% if full %}<entry kind="a">{% else %}<entry kind="b">{% endif %}
    <{{ name }}>x</{{ name }}>
  </entry>
</feed>
