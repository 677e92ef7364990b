package calc

func Apply(op rune, a, b int) int {
	result := 0
	switch op {
	case '+':
		result = a + b
	case '(':
		result = a
	default:
		result = b
	return result
}

func Negate(a int) int {
	return -a
}
