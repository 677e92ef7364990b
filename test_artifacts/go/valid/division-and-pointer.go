package main

func ratio(a, b *int) int { // see D:\
	return (*a / *b) / (2 / 1) }
