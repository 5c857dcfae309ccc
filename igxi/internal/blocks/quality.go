package blocks

// Quality is how hard an encoder searches. The size of its output is the same at each.
type Quality int

// The qualities.
const (
	Default Quality = iota
	Fast
	Best
)
