object Page {
  def list(items: Seq[String]) =
    <ul class="a)">1) it's a 3" list :( {{ { items.map(item => <li>{ item } ]</li>) }<br/></ul>
  def less(a: Int, b: Int) = a < b
}
