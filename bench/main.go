// Bench times both windowed backends beside plain Ebitengine and LÖVE, and prints the tables of
// docs/performance.md. Run it with `make bench`. Arguments choose rows by any part of their names.
//
// The same scenes run in a browser with `go test -run '^$' -bench Chromium ./bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

// bench is one run of the benchmarks.
type bench struct {
	rounds     int
	quick, cpu bool
	against    string
	// parts are what the names of the chosen rows contain, in lower case.
	parts []string

	builder
	// heading is that of the table in progress.
	heading string
}

func main() {
	b := &bench{}
	flag.IntVar(&b.rounds, "rounds", 0, "how often each program runs (default 7, or 3 with -quick)")
	flag.BoolVar(&b.quick, "quick", false, "time a few rows of each table, in about three minutes")
	flag.BoolVar(&b.cpu, "cpu", false, "give a frame's processor time on all threads, which holds up on a busy machine, and not its length")
	flag.StringVar(&b.against, "against", "", "time the first table beside the same backends in the checkout at `DIR`")
	flag.Parse()
	for _, part := range flag.Args() {
		b.parts = append(b.parts, strings.ToLower(part))
	}
	if b.rounds < 1 {
		b.rounds = 7
		if b.quick {
			b.rounds = 3
		}
	}
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run() (err error) {
	b.dir, err = os.MkdirTemp("", "sortie-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	tables := []func() error{b.besidePlain, b.alone, b.besideLove, b.game, b.startUp}
	if b.against != "" {
		tables = []func() error{b.besideCheckout}
	}
	for _, table := range tables {
		if err := table(); err != nil {
			return err
		}
	}
	if b.heading == "" {
		return fmt.Errorf("no row's name contains any of %q: see docs/performance.md", b.parts)
	}
	return nil
}

// chooses reports whether to time a row. With no arguments that is every row, or every one of the quick form.
func (b *bench) chooses(name string, quick bool) bool {
	if len(b.parts) == 0 {
		return quick || !b.quick
	}
	return slices.ContainsFunc(b.parts, func(part string) bool { return strings.Contains(strings.ToLower(name), part) })
}

// printRow prints a row, after the heading if that starts a new table.
func (b *bench) printRow(heading string, cells ...string) {
	if heading != b.heading {
		b.heading = heading
		fmt.Printf("\n| %s |\n|%s\n", heading, strings.Repeat("---|", len(cells)))
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}
