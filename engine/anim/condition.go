package anim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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
	accepts   outcomes
	number    float32
}

// outcomes is a set of the results of a comparison.
type outcomes uint8

const (
	less outcomes = 1 << iota
	equal
	greater
)

// operators lists those of two characters first, so that "<=" is not taken for "<".
var operators = [...]struct {
	text    string
	accepts outcomes
}{{"<=", less | equal}, {">=", greater | equal}, {"==", equal}, {"!=", less | greater}, {"<", less}, {">", greater}}

// parseCondition reads terms that are joined by && and ||. An empty text always holds.
func parseCondition(text string, parameters map[string]int) (condition, error) {
	if strings.TrimSpace(text) == "" {
		return condition{nil}, nil
	}
	var c condition
	for alternative := range strings.SplitSeq(text, "||") {
		var terms []term
		for part := range strings.SplitSeq(alternative, "&&") {
			t, err := parseTerm(strings.TrimSpace(part), parameters)
			if err != nil {
				return nil, err
			}
			terms = append(terms, t)
		}
		c = append(c, terms)
	}
	return c, nil
}

// parseTerm reads "name", "!name", or a name, an operator and a number.
func parseTerm(text string, parameters map[string]int) (term, error) {
	name, negated := strings.CutPrefix(text, "!")
	t := term{accepts: less | greater}
	if negated {
		t.accepts = equal
	}
	for _, operator := range operators {
		before, after, found := strings.Cut(text, operator.text)
		if !found {
			continue
		}
		number, ok := parseValue(strings.TrimSpace(after))
		if !ok {
			return t, fmt.Errorf("in %q, want a number, true or false after %s", text, operator.text)
		}
		name = before
		t = term{accepts: operator.accepts, number: number}
		break
	}
	name = strings.TrimSpace(name)
	index, known := parameters[name]
	switch {
	case name == doneName:
		index = doneParameter
	case !isName(name):
		return t, fmt.Errorf(`%q is not a term such as "grounded", "!grounded" or "speed > 0.5"; join terms with && or ||`, text)
	case !known:
		return t, fmt.Errorf("there is no parameter or trigger %q%s", name, spelling.Hint(name, slices.Sorted(maps.Keys(parameters))))
	}
	t.parameter = index
	return t, nil
}

func isName(text string) bool { return text != "" && !strings.ContainsAny(text, " \t!&|<>=()") }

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
	switch {
	case value < t.number:
		return t.accepts&less != 0
	case value > t.number:
		return t.accepts&greater != 0
	}
	return t.accepts&equal != 0
}

// needsEnd reports whether the condition can hold only once the tag has ended.
func (c condition) needsEnd() bool {
	waits := func(t term) bool { return t.parameter == doneParameter && !t.holds(nil, false) }
	return !slices.ContainsFunc(c, func(terms []term) bool { return !slices.ContainsFunc(terms, waits) })
}
