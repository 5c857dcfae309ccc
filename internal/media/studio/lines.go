package studio

import "strings"

// Bars joins bars into a line.
func Bars(each ...string) string { return strings.Join(each, " | ") }

// Times returns a line that is played n times.
func Times(n int, line string) string { return strings.Repeat(line+" | ", n-1) + line }
