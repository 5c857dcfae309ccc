package kage

import (
	"fmt"
	"strings"
	"testing"
)

const start = "//kage:unit pixels\npackage main\n"

func TestUniforms(t *testing.T) {
	for source, want := range map[string]string{
		start + "const n = 2\nvar A, B float\nvar (\nC [(n+1)*2]vec3\nD ivec2\n)": "[{A 1 false} {B 1 false} {C 18 false} {D 2 true}]",
		start + "var A []float":        "e.kage:3:5: uniform A needs a type",
		start + "var A [99999]mat4":    "e.kage:3:5: uniform A needs a type",
		start + "func {":               "e.kage:3:6:",
		"package main\nvar Time float": "e.kage:1: add the line //kage:unit pixels",
	} {
		uniforms, err := Uniforms("e.kage", source)
		got := fmt.Sprint(uniforms)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func FuzzUniforms(f *testing.F) {
	f.Add(start + "const a, b = 1<<2, a/2\nvar X [a-b]mat3\nvar Y = 1")
	f.Fuzz(func(t *testing.T, source string) {
		uniforms, _ := Uniforms("e.kage", source)
		for _, u := range uniforms {
			if u.Len < 1 || u.Len > maxUniformLen {
				t.Errorf("%+v is out of range", u)
			}
		}
	})
}
