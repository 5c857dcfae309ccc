// Package notation reads the conditions of state machines and sequences, such as "met and not angry or gold >= 5".
package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Test compares a named value with an operand, which is "0" for a name that stands alone.
type Test struct {
	Name    string
	Accepts Outcomes
	Operand string
}

// Outcomes is the set of the results of a comparison for which a test holds.
type Outcomes uint8

const (
	less Outcomes = 1 << iota
	equal
	greater
)

// Holds reports whether comparing left with right gives one of the outcomes.
func Holds[T cmp.Ordered](accepts Outcomes, left, right T) bool {
	switch {
	case left < right:
		return accepts&less != 0
	case left > right:
		return accepts&greater != 0
	}
	return accepts&equal != 0
}

var operators = map[string]Outcomes{
	"<": less, "<=": less | equal, "=": equal, "==": equal, "!=": less | greater, ">=": equal | greater, ">": greater,
}

// Parse returns the alternatives of a condition, each of which holds if all its tests do.
// What the names and the operands mean is for the caller to check.
func Parse(text string) ([][]Test, error) {
	var alternatives [][]Test
	for _, alternative := range splitAt(splitWords(text), "or") {
		var tests []Test
		for _, words := range splitAt(alternative, "and") {
			test, ok := parseTest(words)
			if !ok {
				return nil, fmt.Errorf(`want a test such as "ready", "not ready" or "health >= 5", joined to others by "and" or "or"; found %q`, strings.Join(words, " "))
			}
			tests = append(tests, test)
		}
		alternatives = append(alternatives, tests)
	}
	return alternatives, nil
}

func parseTest(words []string) (test Test, ok bool) {
	negated := len(words) > 0 && strings.EqualFold(words[0], "not")
	if negated {
		words = words[1:]
	}
	switch len(words) {
	case 1:
		test = Test{words[0], less | greater, "0"}
	case 3:
		test = Test{words[0], operators[words[1]], words[2]}
	}
	ok = test.Accepts != 0 && IsName(test.Name)
	if negated {
		test.Accepts ^= less | equal | greater
	}
	return test, ok
}

// splitAt returns the runs of words before, between and after the uses of a keyword.
func splitAt(words []string, keyword string) [][]string {
	var runs [][]string
	for {
		end := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
		if end < 0 {
			return append(runs, words)
		}
		runs = append(runs, words[:end])
		words = words[end+1:]
	}
}

// spellOut replaces the signs of logic with their words. It matches "!=" first, so as to leave that alone.
var spellOut = strings.NewReplacer("&&", " and ", "||", " or ", "!=", "!=", "!", " not ")

// splitWords splits at spaces, and where an operator starts or ends.
func splitWords(text string) []string {
	var spaced strings.Builder
	inOperator := false
	for _, r := range spellOut.Replace(text) {
		if strings.ContainsRune("<>=!", r) != inOperator {
			inOperator = !inOperator
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return strings.Fields(spaced.String())
}

// IsName reports whether a condition could tell name from its own words, numbers and operators.
func IsName(name string) bool {
	for i, r := range name {
		inside := unicode.IsDigit(r) || unicode.IsMark(r) || r == '.' || r == '-'
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !inside) {
			return false
		}
	}
	return name != "" && !strings.EqualFold(name, "and") && !strings.EqualFold(name, "or") && !strings.EqualFold(name, "not")
}
