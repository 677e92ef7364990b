fun total(rows: List<Row>): Int {
    val sum = rows.sumOf { row ->
        row.price * row.count
    println("total: ${sum}")
    return sum
}

fun empty() = total(listOf())
