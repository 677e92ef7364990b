package limits

func Allowed(n int) bool {
<<<<<<< ours
	if n > 10 {
||||||| base
	if n > 5 {
=======
	if n > 20 {
>>>>>>> theirs
		return false
	}
	return true
}
