const root = `C:\\`;
const hint = `write \${name or \` (see http://example.com/*`;
log(root, hint);
