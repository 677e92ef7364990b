object Shapes {
  def area(shape: Shape): Double = {
    val result = shape match {
      case Circle(r) => math.Pi * r * r
      case Square(s) => s * s
    result.abs
  }

  def total(shapes: List[Shape]): Double = {
    shapes.map(area).sum
  }
}
