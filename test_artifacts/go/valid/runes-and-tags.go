package main

/* outer /* same comment */
type Row struct {
	Name string `json:"name,(x"`
}

var marks = []rune{'"', '\'', '`', '}', '\\'}
