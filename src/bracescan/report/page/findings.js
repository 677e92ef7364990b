// Renders one finding.

/** Long rows wrap instead of scrolling, so that every mark is visible at any width. */
function createCodeRow(className, gutterText, ...children) {
  const row = createElement("div", `row ${className}`, createElement("span", "", ...children));
  row.dataset.gutter = gutterText;
  return row;
}

/** Returns the nodes for `characters`, with a mark element around the range from `start` to `end`. */
function markRange(characters, start, end) {
  const getSlice = (...range) => escapeControls(characters.slice(...range).join(""));
  return [getSlice(0, start), createElement("mark", "", getSlice(start, end)), getSlice(end)];
}

function createExcerptRow({ line, excerpt, excerpt_column: column }, className, label) {
  return createCodeRow(className, line, ...markRange([...excerpt], column - 1, column), createElement("em", "", label));
}

function createSourcePane(finding) {
  const rows = [createExcerptRow(finding, "error", "here")];
  const { opener } = finding;
  if (opener && (opener.line !== finding.line || opener.column !== finding.column)) {
    if (Math.abs(finding.line - opener.line) > 1) rows.push(createCodeRow("", "⋮"));
    rows.push(createExcerptRow(opener, "opener", "opened here"));
    if (opener.line <= finding.line) rows.reverse();
  }
  const heading = createElement("h3", "", "Source", createChip(finding.language));
  return createElement("div", "pane source", heading, createElement("div", "code", ...rows));
}

/** Returns the nodes for `text`, marking what remains without its common prefix and suffix with `otherText`. */
function markDifference(text, otherText) {
  const [characters, others] = [[...text], [...otherText]];
  const maxLength = Math.min(characters.length, others.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < maxLength && characters[prefixLength] === others[prefixLength]) prefixLength++;
  while (prefixLength + suffixLength < maxLength && characters.at(~suffixLength) === others.at(~suffixLength)) {
    suffixLength++;
  }
  return markRange(characters, prefixLength, characters.length - suffixLength);
}

/** Compares each removed line with the added line of the same index. */
function createHunkRows({ line, lines }) {
  const [removed, added] = ["-", "+"].map((marker) => lines.filter((text) => text[0] === marker));
  return lines.map((text) => {
    const counterpart = { "-": added, "+": removed }[text[0]]?.shift();
    const nodes = counterpart ? markDifference(text.slice(1), counterpart.slice(1)) : [escapeControls(text.slice(1))];
    if (text[0] === "+") return createCodeRow("added success", "+", ...nodes);
    if (text[0] === "-") return createCodeRow("removed error", `${line++} −`, ...nodes);
    return createCodeRow("", line++, ...nodes);
  });
}

function createFixPane(fix, rank) {
  const chip = fix.safe ? createChip("safe", "success") : createChip(rank ? "alternative" : "best guess", "warning");
  const heading = createElement("h3", "", createElement("span", "", ...renderMessage(fix.title)), chip);
  const code = createElement("div", "code", ...fix.preview.flatMap(createHunkRows));
  return createElement("div", "pane repair", heading, code);
}

function createDuplicateList(duplicates) {
  const title = createElement("summary", "", `The same in ${formatCount(duplicates.length, "identical file")}`);
  const list = createElement("ul");
  for (const { label } of duplicates) {
    list.append(createElement("li", "", createElement("code", "", escapeControls(label))));
  }
  return createElement("details", "duplicates", title, list);
}

/** The command applies a safe repair, prints a best guess for review, and otherwise checks the file again. */
function createActions(finding) {
  const [fix] = finding.fixes;
  const modeOptions = !fix ? [] : fix.safe ? ["--fix"] : ["--diff", "--unsafe-fixes"];
  const command = finding.status === "new" && formatCommand(modeOptions, [finding.path]);
  return createElement(
    "div",
    "actions",
    createCopyButton("location", () => escapeControls(formatLocation(finding.path, finding))),
    finding.patch && createCopyButton("patch", () => finding.patch),
    command && createCopyButton("command", () => command),
    command && createElement("code", "", escapeControls(command)),
  );
}

/** Returns the card for `finding`. `duplicates` are the same finding in identical files. */
function createFindingCard([finding, ...duplicates]) {
  const position = createElement("span", "", formatLocation("", finding));
  const chips = createElement(
    "span",
    "chips",
    finding.status === "known" && createChip("known", "known"),
    createChip(finding.rule, "error"),
    finding.in_test && createChip("test"),
    finding.project && createChip(finding.project),
    ...finding.owners.map((owner) => createChip(owner)),
    finding.priority !== null && createChip(`priority ${finding.priority}`),
  );
  const card = createElement(
    "article",
    "card finding",
    createElement("div", "toolbar", createElement("span", "location", escapeControls(finding.label), position), chips),
    createElement("p", "message", ...renderMessage(finding.message)),
    finding.blame && createElement("p", "blame", escapeControls(finding.blame)),
    createElement("div", "panes", createSourcePane(finding), ...finding.fixes.map(createFixPane)),
    createActions(finding),
    duplicates.length > 0 && createDuplicateList(duplicates),
  );
  card.tabIndex = -1;
  return card;
}
