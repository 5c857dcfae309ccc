// Package shallow copies values that are known only by reflection.
package shallow

import "reflect"

// Copy returns v in a new variable, which can be set. It shares all that v refers to.
func Copy(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}
