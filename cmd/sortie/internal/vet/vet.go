// Package vet finds code that would make a game's world differ between two runs or two processors.
//
//   - Check packages: [Check]. Mend their arithmetic: [Fix].
//   - Which code is read: load.go. Which of it runs in a tick: flow.go, instructions.go, calls.go and roots.go.
//   - The analyzers: fuse.go (with trace.go), forbidden.go, maporder.go, capacity.go and pointer.go (with origins.go and changes.go).
//
// A game adds its systems in one package and writes them in others, which do not
// import it. So the whole program's calls are worked out first, and each analyzer
// then looks at one package with that knowledge.
package vet

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
)

// Options says what to check.
type Options struct {
	// Dir is the folder in which Patterns are resolved. Empty is the current one.
	Dir string
	// Patterns name packages, as for go build.
	Patterns []string
	// Tags are build tags, separated by commas.
	Tags string
}

// Finding is one problem, with its remedy.
type Finding struct {
	Position token.Position
	Message  string

	analyzer string
	edits    []edit
}

// Fixable reports whether [Fix] mends the problem.
func (f Finding) Fixable() bool { return len(f.edits) > 0 }

// Check returns the problems of the packages, and of the code that their Tick systems reach, in order of position.
func Check(options Options) ([]Finding, error) {
	p, err := load(options)
	if err != nil {
		return nil, err
	}
	p.flow = solveFlow(p)
	analyzers := []*analysis.Analyzer{fuseAnalyzer(p), forbiddenAnalyzer(p), mapOrderAnalyzer(p), capacityAnalyzer(p), pointerAnalyzer(p)}
	graph, err := checker.Analyze(analyzers, p.followed, &checker.Options{Sequential: true})
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, fmt.Errorf("%v: %w", action, action.Err)
		}
		for _, d := range action.Diagnostics {
			findings = append(findings, Finding{p.fset.Position(d.Pos), d.Message, action.Analyzer.Name, p.editsOf(d)})
		}
	}
	slices.SortStableFunc(findings, compareFindings)
	// Generic and inlined code is met many times.
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 }), nil
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Position.Filename, b.Position.Filename),
		cmp.Compare(a.Position.Line, b.Position.Line),
		cmp.Compare(a.Position.Column, b.Position.Column),
		cmp.Compare(a.analyzer, b.analyzer),
	)
}

// newAnalyzer returns an analyzer that runs although a package's imports have errors: those are read without their bodies.
func newAnalyzer(name, doc string, run func(*analysis.Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: name, Doc: doc, RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			run(pass)
			return nil, nil
		},
	}
}
