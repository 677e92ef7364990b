"""Each rule, with the words and examples behind `--explain`, SARIF and the manual."""

from bracescan.errors import UsageError, format_unknown_name


class Rule:
    """`broken` is a text in `language` that breaks the rule once; `repaired` is that text made right."""

    __slots__ = ("broken", "default", "explanation", "language", "name", "repaired", "summary")

    def __init__(
        self, name: str, summary: str, explanation: str, language: str, broken: str, repaired: str, default: bool = True
    ) -> None:
        self.name = name
        self.summary = summary
        self.explanation = explanation
        self.language = language
        self.broken = broken
        self.repaired = repaired
        self.default = default


_ALL = (
    Rule(
        "missing-closer",
        "A bracket is opened and never closed",
        "The finding is where the closer belongs, which indentation and the neighbouring tokens "
        "give away. It also names the opener.",
        "c",
        "int sign(int x) {\n    if (x < 0) {\n        return -1;\n    return 1;\n}\n",
        "int sign(int x) {\n    if (x < 0) {\n        return -1;\n    }\n    return 1;\n}\n",
    ),
    Rule(
        "missing-opener",
        "A bracket is closed, but its opener was lost",
        "The closer is where one would expect it, so the finding is where the opener belongs.",
        "c",
        "int sign(int x) {\n    if (x < 0)\n        log(x);\n        return -1;\n    }\n    return 1;\n}\n",
        "int sign(int x) {\n    if (x < 0) {\n        log(x);\n        return -1;\n    }\n    return 1;\n}\n",
    ),
    Rule(
        "extra-closer",
        "A closing bracket has nothing to close",
        "The finding is at the closer that is one too many. That is often well before the point where a compiler "
        "runs out of openers.",
        "go",
        "func run() {\n\tif ready {\n\t\tstart()\n\t}\n\t}\n\twait()\n}\n",
        "func run() {\n\tif ready {\n\t\tstart()\n\t}\n\twait()\n}\n",
    ),
    Rule(
        "extra-opener",
        "An opening bracket is one too many",
        "Removing the opener explains the text better than adding a closer anywhere would.",
        "rust",
        "fn run() {\n    if ready() {{\n        start();\n    }\n    wait();\n}\n",
        "fn run() {\n    if ready() {\n        start();\n    }\n    wait();\n}\n",
    ),
    Rule(
        "wrong-closer",
        "A bracket is closed by one of another kind",
        "The two count as one finding, at the closer, not as an unclosed opener and an extra closer.",
        "python",
        "sizes = [1, 2, 3)\n",
        "sizes = [1, 2, 3]\n",
    ),
    Rule(
        "unterminated-string",
        "A string, template, regex or heredoc never ends",
        "A lost quote turns the text after it inside out. It is one finding, on the line that lost the quote.",
        "javascript",
        'console.log("hello);\n',
        'console.log("hello");\n',
    ),
    Rule(
        "unterminated-comment",
        "A block comment never ends",
        "The comment runs to the end of the file.",
        "c",
        "/* The entry point.\nint main(void) {\n    return 0;\n}\n",
        "/* The entry point. */\nint main(void) {\n    return 0;\n}\n",
    ),
    Rule(
        "missing-end-tag",
        "An element is opened and never closed",
        "Applies to HTML, XML, JSX, Vue, Svelte and Astro. End tags that HTML makes optional, such as that of "
        "`<li>`, are not required.",
        "xml",
        "<order>\n  <items>\n    <item/>\n  <total>3</total>\n</order>\n",
        "<order>\n  <items>\n    <item/>\n  </items>\n  <total>3</total>\n</order>\n",
    ),
    Rule(
        "extra-end-tag",
        "An end tag has no element to close",
        "Either the end tag is one too many, or its start tag was lost.",
        "html",
        "<main>\n  <div>Hello</div>\n  </div>\n</main>\n",
        "<main>\n  <div>Hello</div>\n</main>\n",
    ),
    Rule(
        "wrong-end-tag",
        "An element is closed under another name",
        "This is what renaming only one end of an element leaves behind.",
        "html",
        "<main>\n  <section>\n    <h1>Hello</h1>\n  </div>\n</main>\n",
        "<main>\n  <section>\n    <h1>Hello</h1>\n  </section>\n</main>\n",
    ),
    Rule(
        "missing-end-keyword",
        "A keyword block is opened and never ended",
        "Finds a lost `end`, `fi`, `done`, `endif` or equivalent. The finding is on the line where it belongs, and "
        "names the keyword that opened the block.",
        "ruby",
        "def sign(x)\n  if x < 0\n    return -1\n  1\nend\n",
        "def sign(x)\n  if x < 0\n    return -1\n  end\n  1\nend\n",
    ),
    Rule(
        "extra-end-keyword",
        "A keyword has no block to end or continue",
        "Either the keyword is one too many, or the line that opened its block was lost.",
        "lua",
        "function run()\n  if ready then\n    start()\n  end\n  end\n  wait()\nend\n",
        "function run()\n  if ready then\n    start()\n  end\n  wait()\nend\n",
    ),
    Rule(
        "wrong-end-keyword",
        "A block is ended by the keyword of another kind of block",
        "The two count as one finding, at the end keyword.",
        "bash",
        'for name in *; do\n  echo "$name"\nfi\n',
        'for name in *; do\n  echo "$name"\ndone\n',
    ),
    Rule(
        "broken-tag",
        "A tag is not finished",
        "The next tag, or the end of the file, comes before the tag's `>`.",
        "xml",
        '<order>\n  <item id="1"\n    <name>Tea</name>\n  </item>\n</order>\n',
        '<order>\n  <item id="1">\n    <name>Tea</name>\n  </item>\n</order>\n',
    ),
    Rule(
        "unbalanced-directive",
        "A directive lacks its other half",
        "Finds `#if` without `#endif`, Make's `ifeq` without `endif`, a template block without its end, "
        "`bracescan: off` without `bracescan: on`, and the reverse of each.",
        "c",
        "#ifdef DEBUG\nint verbose = 1;\n",
        "#ifdef DEBUG\nint verbose = 1;\n#endif\n",
    ),
    Rule(
        "bad-indent",
        "Python or YAML indentation does not nest",
        "Finds a dedent to no open level, an unexpected indent, a missing block, and tabs whose meaning depends "
        "on their width. In YAML it finds a key or an item that is out of its siblings' column, and a tab.",
        "python",
        "def total(items):\n    count = len(items)\n  return count\n",
        "def total(items):\n    count = len(items)\n    return count\n",
    ),
    Rule(
        "conflict-marker",
        "A merge was left unresolved",
        "Lock files are searched too. No repair is safe. The best guess removes leftover markers, or keeps a side if "
        "it alone balances and parses, or if the other is empty or the same. "
        "The leftover markers of a SEARCH/REPLACE edit are reported too, with a best guess that keeps the replacement.",
        "python",
        "<<<<<<< HEAD\nretries = 3\n=======\nretries = 5\n>>>>>>> topic\n",
        "retries = 5\n",
    ),
    Rule(
        "unterminated-fence",
        "A Markdown code fence is never closed",
        "The fence runs to the end of the file, or contains the opening line of the next one.",
        "markdown",
        "```sh\nmake\n\n## Usage\n",
        "```sh\nmake\n```\n\n## Usage\n",
    ),
    Rule(
        "stray-fence",
        "A Markdown fence line is left in a source file",
        "Pasting an answer from a chat leaves one. A fence in a literal or a comment is not reported.",
        "python",
        "```python\nretries = 3\n",
        "retries = 3\n",
    ),
    Rule(
        "elided-code",
        "Lines were replaced by a comment such as `// ... rest of the code`",
        "It needs the previous version, so only the agent hook, `--staged`, `--since`, `--compare-head` and `before=` "
        "report it, even where the file balances. The best guess restores the lines. A comment that replaced nothing "
        "is not a finding.",
        "c",
        "void run(void) {\n    start();\n    // ... rest of the code\n}\n",
        "void run(void) {\n    start();\n    wait();\n    stop();\n}\n",
    ),
    Rule(
        "closer-indent",
        "A line-leading `}` is out of line with its opener",
        "The file balances, but perhaps not as its author thinks: two faults can cancel out.",
        "c",
        "void run(void) {\n    if (ready) {\n        start();\n        }\n}\n",
        "void run(void) {\n    if (ready) {\n        start();\n    }\n}\n",
        default=False,
    ),
)

RULES = {rule.name: rule for rule in _ALL}
DEFAULT_RULES = frozenset(rule.name for rule in _ALL if rule.default)


def get_rule(name: str) -> Rule:
    if name not in RULES:
        raise UsageError(format_unknown_name("rule", name, RULES))
    return RULES[name]
