package assets

import "reflect"

// writable lifts reflect's ban on an unexported field. The field must be in a
// copy that nothing else can see yet; its type and address stay as they are.
func writable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
