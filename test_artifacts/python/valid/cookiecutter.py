{%- if cookiecutter.use_celery == "y" %}
from .celery import app
{%- endif %}

def settings():
{% if cookiecutter.ordered %}
    return OrderedDict([
{% else %}
    return dict([
{% endif %}
        ("name", "{{ cookiecutter.name | replace('"', "'") }}"),  {# it's escaped #}
    ])
