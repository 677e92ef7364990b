val dir = """D:\logs\"""
val said = listOf("""she wrote "(ok"""")
val next = mapOf(1 to "]")
