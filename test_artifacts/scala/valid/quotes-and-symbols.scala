object Marks {
  val key = List('name)
  val open = List('(', '"')
  def twice(x: Expr[Int])(using Quotes) = '{ $x * 2 }
}
