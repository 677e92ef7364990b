fn pick<'a>(s: &'a str, t: (&'a str, char)) -> &'a str {
    'scan: loop { if t.1 == '(' || t.1 == '"' { break 'scan; } return t.0; }
    let _ = (b'{', '\'', '\u{7d}');
    s
}
