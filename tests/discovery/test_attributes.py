import pytest

ATTRIBUTES = """\
* linguist-language=Go
external/** linguist-vendored
external/ours.c -linguist-vendored
vendor/ours/* linguist-vendored=false
*.pb.c linguist-vendored=true
"with space.xyz" linguist-language=Shell
*.h linguist-language=C++
*.pl linguist-language=Prolog
*.sql linguist-language=PLpgSQL
"""
EXPECTED_STATUSES = {
    "a.h": "cpp",
    "a.pb.c": "vendored",
    "a.pl": "unknown-language",
    "a.sql": "sql",
    "a.xyz": "unknown-language",
    "external/a.c": "vendored",
    "external/ours.c": "c",
    "lib/a.pb.c": "c",
    "vendor/a.c": "vendored",
    "vendor/ours/a.c": "c",
    "with space.xyz": "bash",
}


@pytest.fixture
def tree(write_files):
    write_files(dict.fromkeys(EXPECTED_STATUSES, "\n"))
    write_files({".gitattributes": ATTRIBUTES, "lib/.gitattributes": "*.c !linguist-vendored\n"})


@pytest.mark.parametrize("arguments", [(), ("--force-exclude", *EXPECTED_STATUSES)])
def test_applies_linguist_attributes(tree, get_scan_statuses, arguments):
    assert get_scan_statuses(*arguments).items() >= EXPECTED_STATUSES.items()


def test_checks_named_paths_despite_skip_attributes(tree, get_scan_statuses):
    statuses = get_scan_statuses("a.h", "a.pb.c", "external")
    assert statuses == {"a.h": "cpp", "a.pb.c": "c", "external/a.c": "c", "external/ours.c": "c"}
    assert get_scan_statuses("--no-ignore")["a.pb.c"] == "c"


def test_lowers_priority_of_generated_file(write_files, run_cli):
    write_files({".gitattributes": "a.c linguist-generated\n", "a.c": "f(1;\n", "b.c": "f(2;\n"})
    files = run_cli("--format", "jsonl").files
    assert files["a.c"]["priority"] < files["b.c"]["priority"]


def test_prefers_extension_if_declared_language_fits_worse(write_files, run_cli):
    write_files({".gitattributes": "*.js linguist-language=Python\n", "a.js": "// it's (\n", "b.js": "// it's\nf(1;\n"})
    assert {label: file["language"] for label, file in run_cli("--format", "jsonl").files.items()} == {
        "b.js": "javascript"
    }


def test_checks_go_template_declared_as_handlebars(write_files, run_cli):
    go_template = "{{/* c */}}\n{{range $a := .B}}\n  {{$a}}\n{{end}}\n"
    write_files(
        {".gitattributes": "*.tmpl linguist-language=Handlebars\n", "a.tmpl": go_template, "b.tmpl": "{{#if a}}\n"}
    )
    write_files({"c.tmpl": go_template.replace("{{end}}", "")})
    languages = {label: file["language"] for label, file in run_cli("--format", "jsonl").files.items()}
    assert languages == {"b.tmpl": "handlebars", "c.tmpl": "go-template"}


def test_selects_engine_by_block_tags(write_files, run_cli):
    template = "{% if a %}\n{{ {'b': {'c': 1}} }}{{ 'it' ~ \"'s\" }}{# {{ #}\n{% endif %}\n"
    write_files({".gitattributes": "*.tmpl linguist-language=Handlebars\n", "a.tmpl": template})
    assert run_cli().status == 0


@pytest.mark.parametrize("arguments", [(), ("a.h", "lib/b.h")])
def test_gives_info_attributes_highest_precedence(write_files, run_git, get_scan_statuses, arguments):
    run_git("init", "-q")
    write_files({"a.h": "", "lib/b.h": "", "lib/.gitattributes": "*.h linguist-language=Objective-C\n"})
    write_files({".git/info/attributes": "*.h linguist-language=C++\n"})
    assert get_scan_statuses(*arguments).items() >= {"a.h": "cpp", "lib/b.h": "cpp"}.items()


@pytest.mark.parametrize(("value", "expected_status"), [("true", "c"), ("false", "ignored")])
def test_applies_ignore_case_to_tracked_paths(write_files, run_git, get_scan_statuses, value, expected_status):
    root = write_files({".gitignore": "*.c\n", "Z.c": "", "a.c": "", "lib/Main.c": ""})
    run_git("init", "-q")
    run_git("add", "-f", ".")
    run_git("config", "core.ignoreCase", value)
    (root / "lib/Main.c").rename(root / "lib/mAIN.c")
    assert get_scan_statuses().items() >= {"Z.c": "c", "a.c": "c", "lib/mAIN.c": expected_status}.items()


@pytest.mark.parametrize(("value", "expected_status"), [("true", "ignored"), ("false", "c")])
def test_applies_ignore_case(write_files, run_git, get_scan_statuses, value, expected_status):
    write_files({".gitignore": "Output*.c\n", "a.c": "", "outPUT1.c": ""})
    run_git("init", "-q")
    run_git("config", "core.ignoreCase", value)
    assert get_scan_statuses()["outPUT1.c"] == expected_status


def test_distinguishes_source_packages_named_vendor(write_files, get_scan_statuses):
    expected_statuses = {
        "src/main/java/shop/vendor/a.c": "c",
        "app/Models/Vendor/a.c": "c",
        "src/main/resources/com/shop/vendor/a.c": "vendored",
        "services/cart/vendor/a.c": "vendored",
        "lib/vendor/a.c": "vendored",
    }
    write_files(dict.fromkeys([*expected_statuses, "services/cart/go.mod"], ""))
    assert get_scan_statuses().items() >= expected_statuses.items()
