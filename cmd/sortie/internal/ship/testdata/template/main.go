// Template runs a template that calls a method.
package main

import (
	"log"
	"os"
	"text/template"
)

type player struct{}

func (player) Name() string { return "Ada" }

func main() {
	greeting := template.Must(template.New("").Parse("Hello, {{.Name}}\n"))
	if err := greeting.Execute(os.Stdout, player{}); err != nil {
		log.Fatal(err)
	}
}
