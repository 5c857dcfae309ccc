package kage_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/assets/kage"
)

func ExampleUniforms() {
	uniforms, err := kage.Uniforms("flash.kage", `//kage:unit pixels
package main

var Amount float
var Palette [2]vec4

func Fragment() vec4 { return mix(Palette[0], Palette[1], Amount) }`)
	if err != nil {
		log.Fatal(err)
	}
	for _, u := range uniforms {
		fmt.Println(u.Name, u.Len)
	}
	// Output:
	// Amount 1
	// Palette 8
}
