/* outer /* inner */ still a comment { */
fun show(xs: List<Int>) = "(${xs.joinToString("}") { "[$it" }} \${"
