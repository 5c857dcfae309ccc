package sequence

import "math"

// Flags is the world resource that holds what scripts set and test. A flag is a
// whole number, 0 until it is set, and true if it is not 0. All scripts and the game share them.
type Flags struct {
	// Values holds the flags that are not 0.
	Values map[string]int32
}

// Get returns a flag's value.
func (f *Flags) Get(name string) int32 { return f.Values[name] }

// Has reports whether a flag is not 0.
func (f *Flags) Has(name string) bool { return f.Values[name] != 0 }

// Set gives a flag a value.
func (f *Flags) Set(name string, value int32) {
	if value == 0 {
		delete(f.Values, name)
		return
	}
	if f.Values == nil {
		f.Values = map[string]int32{}
	}
	f.Values[name] = value
}

// Add changes a flag by an amount. The value stops at the ends of its range.
func (f *Flags) Add(name string, amount int32) {
	sum := int64(f.Get(name)) + int64(amount)
	f.Set(name, int32(min(max(sum, math.MinInt32), math.MaxInt32)))
}
