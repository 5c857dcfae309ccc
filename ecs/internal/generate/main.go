// Command generate writes the typed queries and maps of package ecs, one for
// each number of components, into the current directory.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"strconv"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var templates embed.FS

// outputs gives each generated file's template and highest arity.
var outputs = []struct {
	file, template string
	most           int
}{
	{"query_gen.go", "query.tmpl", 8},
	{"map_gen.go", "map.tmpl", 12},
}

// An arity is a number of components.
type arity int

// List repeats pattern for each component, with commas between. In a pattern,
// @ is the type parameter, ~ a variable named after it and # its position.
func (n arity) List(pattern string) string { return n.repeat(pattern, ", ") }

// Lines is List with line breaks between.
func (n arity) Lines(pattern string) string { return n.repeat(pattern, "\n") }

func (n arity) repeat(pattern, separator string) string {
	items := make([]string, n)
	for i := range items {
		letter := string(rune('A' + i))
		items[i] = strings.NewReplacer("@", letter, "~", strings.ToLower(letter), "#", strconv.Itoa(i)).Replace(pattern)
	}
	return strings.Join(items, separator)
}

func render(name string, most int) ([]byte, error) {
	t, err := template.ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	arities := make([]arity, most)
	for i := range arities {
		arities[i] = arity(i + 1)
	}
	var source bytes.Buffer
	fmt.Fprintf(&source, "// Code generated from internal/generate/%s. DO NOT EDIT.\n\n", name)
	if err := t.Execute(&source, arities); err != nil {
		return nil, err
	}
	return format.Source(source.Bytes())
}

func main() {
	for _, out := range outputs {
		source, err := render(out.template, out.most)
		if err == nil {
			err = os.WriteFile(out.file, source, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", out.file, err)
		}
	}
}
