// Package guard contains codec libraries that index out of range on damaged data.
package guard

import "fmt"

// Recover, when deferred, turns a panic into an error.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("damaged data (%v)", cause)
	}
}
