val price = """${'$'}{amount ${'"'} ("""
val label = run outer@{ return@outer "$price]" }
