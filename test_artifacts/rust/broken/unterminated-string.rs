pub fn describe(n: i32) -> String {
    if n < 0 {
        return String::from("negative);
    }
    if n == 0 {
        return String::from("zero");
    }
    format!("positive {}", n)
}

pub fn double(n: i32) -> i32 {
    n * 2
}
