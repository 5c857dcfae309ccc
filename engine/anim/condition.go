package anim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/notation"
	"github.com/sortie/sortie/internal/spelling"
)

// doneName is what a condition calls the end of the current tag, and doneParameter stands for its index.
const (
	doneName      = "done"
	doneParameter = -1
)

// condition holds if all the terms of any one of its lists do.
type condition [][]term

// term compares a parameter with a number.
type term struct {
	parameter int
	accepts   notation.Outcomes
	number    float32
}

// parseCondition looks up the names of a condition among the parameters. An empty text always holds.
func parseCondition(text string, parameters map[string]int) (condition, error) {
	if strings.TrimSpace(text) == "" {
		return condition{nil}, nil
	}
	alternatives, err := notation.Parse(text)
	if err != nil {
		return nil, err
	}
	c := make(condition, len(alternatives))
	for i, tests := range alternatives {
		for _, test := range tests {
			t, err := termOf(test, parameters)
			if err != nil {
				return nil, err
			}
			c[i] = append(c[i], t)
		}
	}
	return c, nil
}

func termOf(test notation.Test, parameters map[string]int) (term, error) {
	number, ok := parseValue(test.Operand)
	if !ok {
		return term{}, fmt.Errorf("want a number, true or false to compare %q with, found %q", test.Name, test.Operand)
	}
	index, known := parameters[test.Name]
	switch {
	case test.Name == doneName:
		index = doneParameter
	case !known:
		return term{}, fmt.Errorf("there is no parameter or trigger %q%s", test.Name, spelling.Hint(test.Name, slices.Sorted(maps.Keys(parameters))))
	}
	return term{parameter: index, accepts: test.Accepts, number: number}, nil
}

// parseValue reads a finite number, or true or false as 1 or 0.
func parseValue(text string) (float32, bool) {
	if text == "true" || text == "false" {
		return numberOf(text == "true"), true
	}
	number, err := strconv.ParseFloat(text, 32)
	return float32(number), err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func numberOf(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// match returns the first list of terms that all hold.
func (c condition) match(values []float32, done bool) ([]term, bool) {
	for _, terms := range c {
		if !slices.ContainsFunc(terms, func(t term) bool { return !t.holds(values, done) }) {
			return terms, true
		}
	}
	return nil, false
}

func (t term) holds(values []float32, done bool) bool {
	value := numberOf(done)
	if t.parameter != doneParameter {
		value = values[t.parameter]
	}
	return notation.Holds(t.accepts, value, t.number)
}

// needsEnd reports whether the condition can hold only once the tag has ended.
func (c condition) needsEnd() bool {
	waits := func(t term) bool { return t.parameter == doneParameter && !t.holds(nil, false) }
	return !slices.ContainsFunc(c, func(terms []term) bool { return !slices.ContainsFunc(terms, waits) })
}
