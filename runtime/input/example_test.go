package input_test

import (
	"fmt"

	"github.com/sortie/sortie/runtime/input"
)

func ExampleKey_UnmarshalText() {
	var key input.Key
	err := key.UnmarshalText([]byte("arrowleft"))
	fmt.Println(key, key == input.KeyArrowLeft, err)
	// Output: ArrowLeft true <nil>
}
