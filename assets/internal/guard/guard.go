// Package guard contains codec libraries that index out of range on damaged data.
package guard

import "fmt"

// Recover turns a panic into an error. Defer it.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("damaged data (%v)", cause)
	}
}
