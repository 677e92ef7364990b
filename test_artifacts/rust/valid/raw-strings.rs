fn texts() -> usize {
    let r#type = (r"D:\", br#"say "(" "#, r##"a "# { b"##);
    r#type.0.len()
}
