"""The specification of every language. A definition module is imported only when a file requires it."""

PLAIN_TEXT = "text"
DEFAULT_PAIRS = ("()", "[]", "{}")
ANGLE_PAIR = "<>"


class LanguageSpec:
    """Holds a language's detection data, and the traits that other packages read instead of comparing names.

    `definition` is a function of this package, as `module.function`. An item of `file_names` may end in `*`.
    """

    __slots__ = (
        "block_pattern",
        "definition",
        "extensions",
        "file_names",
        "has_c_macros",
        "has_test_attributes",
        "interpreters",
        "is_data",
        "is_lisp",
        "is_repairable",
        "model_family",
        "model_rank",
        "parser",
    )

    def __init__(
        self,
        definition: str,
        extensions: str = "",
        file_names: str = "",
        interpreters: str = "",
        *,
        model_family: str | None = None,
        model_rank: int = 0,
        parser: str | None = None,
        block_pattern: str | None = None,
        has_c_macros: bool = False,
        has_test_attributes: bool = False,
        is_lisp: bool = False,
        is_data: bool = False,
        is_repairable: bool = True,
    ) -> None:
        self.definition = definition
        self.extensions = extensions.split()
        self.file_names = file_names.split()
        self.interpreters = interpreters.split()
        self.model_family = model_family  # Members of a family can use each other's repair models.
        self.model_rank = model_rank  # The family's models are tried by ascending rank, then in LANGUAGES order.
        self.parser = parser  # Validates repairs: a strict parser, or tree-sitter grammars to try in order.
        self.block_pattern = block_pattern  # A regex for the block tags that identify this template engine.
        self.has_c_macros = has_c_macros
        self.has_test_attributes = has_test_attributes
        self.is_lisp = is_lisp
        self.is_data = is_data
        self.is_repairable = is_repairable


# The order is public API: it determines the language IDs.
LANGUAGES = {
    # C family
    "c": LanguageSpec(
        "definitions.c.define_c", "c h", model_family="cpp", model_rank=1, has_c_macros=True, parser="c cpp"
    ),
    "cpp": LanguageSpec(
        "definitions.c.define_cpp",
        "cpp cc cxx c++ hpp hh hxx h++ ipp inl tcc cu cuh ino",
        model_family="cpp",
        has_c_macros=True,
        parser="cpp",
    ),
    "objective-c": LanguageSpec(
        "definitions.c.define_objective_c", "m mm", model_family="cpp", model_rank=1, has_c_macros=True
    ),
    "csharp": LanguageSpec(
        "definitions.csharp.define_csharp", "cs csx", model_family="java", model_rank=1, parser="c_sharp"
    ),
    "java": LanguageSpec("definitions.jvm.define_java", "java", model_family="java", parser="java"),
    "kotlin": LanguageSpec(
        "definitions.jvm.define_kotlin", "kt kts", interpreters="kotlin", model_family="kotlin", parser="kotlin"
    ),
    "scala": LanguageSpec(
        "definitions.jvm.define_scala",
        "scala sbt",
        interpreters="scala",
        model_family="kotlin",
        model_rank=1,
        parser="scala",
    ),
    "groovy": LanguageSpec(
        "definitions.jvm.define_groovy",
        "groovy gradle",
        "Jenkinsfile Jenkinsfile.*",
        "groovy",
        model_family="java",
        model_rank=2,
    ),
    "rust": LanguageSpec(
        "definitions.systems.define_rust", "rs", interpreters="rust-script", has_test_attributes=True, parser="rust"
    ),
    "go": LanguageSpec("definitions.systems.define_go", "go", parser="go"),
    "swift": LanguageSpec(
        "definitions.systems.define_swift", "swift", interpreters="swift", model_family="kotlin", parser="swift"
    ),
    "dart": LanguageSpec(
        "definitions.systems.define_dart", "dart", interpreters="dart", model_family="java", model_rank=1
    ),
    # Python
    "python": LanguageSpec(
        "definitions.python.define_python",
        "py pyi pyw pyx pxd pxi",
        "SConstruct SConscript",
        "python pypy",
        model_family="python",
        parser="python",
    ),
    "starlark": LanguageSpec(
        "definitions.python.define_starlark",
        "bzl bazel star",
        "BUILD WORKSPACE Tiltfile",
        model_family="python",
        parser="python",
    ),
    # Web
    "javascript": LanguageSpec(
        "definitions.javascript.define_javascript",
        "js jsx mjs cjs",
        interpreters="node nodejs",
        model_family="typescript",
        model_rank=1,
        parser="javascript",
    ),
    "typescript": LanguageSpec(
        "definitions.javascript.define_typescript",
        "ts mts cts",
        interpreters="deno bun ts-node tsx",
        model_family="typescript",
        parser="typescript:language_typescript",
    ),
    "tsx": LanguageSpec(
        "definitions.javascript.define_tsx",
        "tsx",
        model_family="typescript",
        model_rank=1,
        parser="typescript:language_tsx",
    ),
    "vue": LanguageSpec("definitions.components.define_vue", "vue", model_family="html", model_rank=1),
    "svelte": LanguageSpec("definitions.components.define_svelte", "svelte", model_family="html", model_rank=1),
    "astro": LanguageSpec("definitions.components.define_astro", "astro", model_family="html", model_rank=1),
    "html": LanguageSpec("definitions.html.define_html", "html htm", model_family="html"),
    "xml": LanguageSpec(
        "definitions.xml.define_xml",
        "xml svg xsd xsl xslt wsdl xhtml rss atom plist entitlements storyboard xib xaml axaml resx xlf xliff "
        "csproj fsproj vbproj vcxproj sqlproj wixproj props targets nuspec wxs slnx config ui qrc fxml pom iml",
        model_family="html",
        parser="xml",
    ),
    "css": LanguageSpec("definitions.css.define_css", "css", model_family="scss", model_rank=1, parser="css"),
    "scss": LanguageSpec("definitions.css.define_scss", "scss", model_family="scss"),
    "sass": LanguageSpec("definitions.css.define_sass", "sass", model_family="scss", model_rank=2),
    "less": LanguageSpec("definitions.css.define_less", "less", model_family="scss", model_rank=1),
    "php": LanguageSpec("definitions.php.define_php", "php phtml", interpreters="php", parser="php:language_php"),
    # Standalone templates
    "jinja": LanguageSpec(
        "templates.engines.define_jinja",
        "j2 jinja jinja2 njk twig",
        model_family="html",
        model_rank=1,
        block_pattern=r"\{%",
    ),
    "liquid": LanguageSpec(
        "templates.engines.define_liquid", "liquid", model_family="html", model_rank=1, block_pattern=r"\{%"
    ),
    "handlebars": LanguageSpec(
        "templates.engines.define_handlebars",
        "hbs handlebars mustache",
        model_family="html",
        model_rank=1,
        block_pattern=r"\{\{~?[#^]",
    ),
    "erb": LanguageSpec("templates.erb.define_erb", "erb rhtml", model_family="html", model_rank=1),
    "go-template": LanguageSpec(
        "templates.engines.define_go_template",
        "gohtml gotmpl",
        model_family="html",
        model_rank=1,
        block_pattern=r"\{\{(?:- )?\s*(?:(?:if|range|with|define|template|block|end)\b|/\*|[.$])",
    ),
    # Data and interfaces
    "json": LanguageSpec(
        "definitions.data.define_json",
        "json jsonc json5 webmanifest jsonl ndjson jsonld geojson topojson avsc avpr har sarif arb gltf "
        "code-workspace code-snippets xcstrings",
        "composer.lock Pipfile.lock flake.lock deno.lock Package.resolved .babelrc .swcrc .prettierrc .eslintrc "
        ".stylelintrc .jshintrc .releaserc .lintstagedrc .nycrc .bowerrc .firebaserc .watchmanconfig",
        is_data=True,
        parser="json",
    ),
    "graphql": LanguageSpec("definitions.data.define_graphql", "graphql graphqls gql"),
    "proto": LanguageSpec("definitions.data.define_proto", "proto"),
    # Shells and build files
    "bash": LanguageSpec(
        "definitions.shell.define_bash",
        "sh bash ksh bats ebuild eclass",
        ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .kshrc .envrc bashrc PKGBUILD APKBUILD",
        "sh bash dash ash ksh mksh bats",
        model_family="bash",
        parser="bash",
    ),
    "zsh": LanguageSpec(
        "definitions.shell.define_zsh",
        "zsh zsh-theme",
        ".zshrc .zshenv .zprofile .zlogin .zlogout zshrc",
        "zsh",
        model_family="bash",
    ),
    "fish": LanguageSpec("definitions.fish.define_fish", "fish", interpreters="fish"),
    "powershell": LanguageSpec(
        "definitions.powershell.define_powershell", "ps1 psm1 psd1", interpreters="pwsh powershell", parser="powershell"
    ),
    "dockerfile": LanguageSpec(
        "definitions.dockerfile.define_dockerfile",
        "dockerfile containerfile",
        "Dockerfile* Containerfile* dockerfile",
        model_family="bash",
        model_rank=1,
    ),
    "make": LanguageSpec(
        "definitions.builds.define_make",
        "mk mak make",
        "Makefile makefile GNUmakefile Makefile.* Makefile.frag Kbuild",
        "make",
        model_family="bash",
    ),
    "cmake": LanguageSpec("definitions.builds.define_cmake", "cmake", "CMakeLists.txt"),
    # Configuration, queries and text
    "yaml": LanguageSpec(
        "definitions.yaml.define_yaml",
        "yaml yml",
        ".clang-format .clang-tidy CITATION.cff",
        model_family="yaml",
        is_data=True,
        parser="yaml",
    ),
    "helm": LanguageSpec("templates.engines.define_helm", "tpl", model_family="yaml"),
    "toml": LanguageSpec(
        "definitions.configuration.define_toml",
        "toml",
        "Cargo.lock uv.lock poetry.lock pdm.lock Gopkg.lock Pipfile",
        is_data=True,
        parser="toml",
    ),
    "hcl": LanguageSpec("definitions.configuration.define_hcl", "hcl tf tfvars tofu nomad", parser="hcl"),
    "sql": LanguageSpec("definitions.sql.define_sql", "sql psql pgsql"),
    "markdown": LanguageSpec("definitions.markdown.define_markdown", "md markdown"),
    "lockfile": LanguageSpec("definitions.configuration.define_lockfile", "lock lockfile", "go.sum go.work.sum go.mod"),
    PLAIN_TEXT: LanguageSpec("definitions.data.define_text", is_repairable=False),
    # Scripting languages
    "ruby": LanguageSpec(
        "definitions.ruby.define_ruby",
        "rb rake gemspec podspec jbuilder rbi thor",
        "config.ru Gemfile Rakefile Guardfile Podfile Vagrantfile Brewfile "
        "Fastfile Capfile Dangerfile Berksfile Appraisals",
        "ruby jruby",
        parser="ruby",
    ),
    "perl": LanguageSpec("definitions.perl.define_perl", "pl pm psgi", "cpanfile", "perl", model_family="perl"),
    "perl-test": LanguageSpec("definitions.perl.define_perl_test", "t", model_family="perl"),
    "lua": LanguageSpec(
        "definitions.scripting.define_lua", "lua luau rockspec", ".luacheckrc", "lua luajit resty", parser="lua"
    ),
    "r": LanguageSpec("definitions.scripting.define_r", "r", ".Rprofile", "Rscript"),
    "vim": LanguageSpec("definitions.vim.define_vim", "vim", ".vimrc _vimrc vimrc .gvimrc gvimrc"),
    # Functional languages
    "clojure": LanguageSpec(
        "definitions.lisp.define_clojure", "clj cljs cljc edn", interpreters="bb", model_family="clojure", is_lisp=True
    ),
    "elisp": LanguageSpec(
        "definitions.lisp.define_elisp", "el", ".emacs .spacemacs", model_family="clojure", is_lisp=True
    ),
    "haskell": LanguageSpec(
        "definitions.haskell.define_haskell",
        "hs hs-boot",
        interpreters="runghc runhaskell",
        model_family="haskell",
        parser="haskell",
    ),
    "elm": LanguageSpec("definitions.haskell.define_elm", "elm", model_family="haskell"),
    "ocaml": LanguageSpec(
        "definitions.ml.define_ocaml",
        "ml mli",
        interpreters="ocaml",
        model_family="ocaml",
        parser="ocaml:language_ocaml ocaml:language_ocaml_interface",
    ),
    "fsharp": LanguageSpec("definitions.ml.define_fsharp", "fs fsi fsx", model_family="ocaml"),
    "elixir": LanguageSpec("definitions.beam.define_elixir", "ex exs", interpreters="elixir", parser="elixir"),
    "erlang": LanguageSpec("definitions.beam.define_erlang", "erl hrl escript", "rebar.config", "escript"),
    "julia": LanguageSpec("definitions.julia.define_julia", "jl", interpreters="julia"),
    # Documents with embedded code
    "mdx": LanguageSpec("definitions.mdx.define_mdx", "mdx", model_family="html", model_rank=1),
    "notebook": LanguageSpec("definitions.notebook.define_notebook", "ipynb", parser="json"),
    # Other Lisp dialects
    "common-lisp": LanguageSpec(
        "definitions.lisp.define_common_lisp",
        "lisp lsp cl asd",
        interpreters="sbcl clisp",
        model_family="clojure",
        is_lisp=True,
    ),
    "scheme": LanguageSpec(
        "definitions.lisp.define_scheme", "scm ss sld sps", interpreters="guile", model_family="clojure", is_lisp=True
    ),
    "racket": LanguageSpec(
        "definitions.lisp.define_racket", "rkt rktl rktd", interpreters="racket", model_family="clojure", is_lisp=True
    ),
    # Shaders
    "glsl": LanguageSpec(
        "definitions.shaders.define_glsl",
        "glsl vert frag geom tesc tese comp vs vsh fsh rgen rchit rahit rmiss",
        model_family="cpp",
        model_rank=2,
        has_c_macros=True,
    ),
    "hlsl": LanguageSpec(
        "definitions.shaders.define_hlsl",
        "hlsl hlsli fx fxh cginc compute usf ush",
        model_family="cpp",
        model_rank=2,
        has_c_macros=True,
    ),
    "metal": LanguageSpec(
        "definitions.shaders.define_metal", "metal", model_family="cpp", model_rank=2, has_c_macros=True
    ),
    "wgsl": LanguageSpec("definitions.shaders.define_wgsl", "wgsl wesl"),
    # Other programming languages
    "zig": LanguageSpec("definitions.systems.define_zig", "zig zon"),
    "solidity": LanguageSpec("definitions.solidity.define_solidity", "sol", model_family="java", model_rank=3),
    "razor": LanguageSpec("definitions.razor.define_razor", "razor cshtml", model_family="html", model_rank=1),
    # Other configuration and schema languages
    "nix": LanguageSpec("definitions.configuration_languages.define_nix", "nix"),
    "jsonnet": LanguageSpec("definitions.configuration_languages.define_jsonnet", "jsonnet libsonnet"),
    "cue": LanguageSpec("definitions.configuration_languages.define_cue", "cue"),
    "bicep": LanguageSpec("definitions.configuration_languages.define_bicep", "bicep bicepparam"),
    "nginx": LanguageSpec("definitions.nginx.define_nginx", "conf nginx nginxconf"),
    "prisma": LanguageSpec("definitions.data.define_prisma", "prisma"),
    "thrift": LanguageSpec("definitions.data.define_thrift", "thrift"),
    # Other templates
    "ejs": LanguageSpec("templates.erb.define_ejs", "ejs", model_family="html", model_rank=1),
    "eex": LanguageSpec("templates.heex.define_eex", "eex leex", model_family="html", model_rank=1),
    "heex": LanguageSpec("templates.heex.define_heex", "heex", model_family="html", model_rank=1),
    "salt": LanguageSpec("templates.salt.define_salt", "sls", model_family="yaml", model_rank=1),
}

# ID 0 means no language.
LANGUAGE_IDS = {name: language_id for language_id, name in enumerate(LANGUAGES, 1)}


def get_language_spec(name: str) -> LanguageSpec:
    return LANGUAGES[name]


def get_family_members(name: str) -> list[str]:
    """Returns the languages in the `model_family` of language `name`, preferred model first; [] if it has none."""
    family = LANGUAGES[name].model_family
    members = [member for member, spec in LANGUAGES.items() if family and spec.model_family == family]
    return sorted(members, key=lambda member: LANGUAGES[member].model_rank)
