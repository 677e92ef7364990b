pub fn depth<'a>(text: &'a str) -> i32 {
    let mut level = 0;
    for c in text.chars() {
        match c {
            '{' => {
                level += 1;
            '}' => {
                level -= 1;
            }
            _ => {}
        }
    }
    level
}
