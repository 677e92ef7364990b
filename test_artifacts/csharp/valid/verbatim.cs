class Paths {
    string root = @"D:\data\";
    string note = @"say ""hi"" (
#if {";
    char open = '{';
}
