class Samples {
    string a = """"
        three """ quotes (
        """";
    string B(int id) => $$"""
        { "id": {{id}}, "tags": [
        """;
}
