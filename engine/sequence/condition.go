package sequence

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// condition is comparisons joined by "and" and "or", where "and" binds more tightly. An empty one holds.
type condition []comparison

// comparison tests a flag against a number or another flag.
type comparison struct {
	// afterOr means that an "or" comes before it, and not an "and".
	afterOr bool
	flag    string
	// other is the flag to compare with. If it is empty, number is used.
	other  string
	number int32
	// accepts has the outcomes for which the comparison holds.
	accepts outcomes
}

// outcomes is a set of the results of comparing two numbers.
type outcomes uint8

const (
	less outcomes = 1 << iota
	equal
	greater
)

func operator(word string) (accepts outcomes, ok bool) {
	switch word {
	case "<":
		return less, true
	case "<=":
		return less | equal, true
	case "=", "==":
		return equal, true
	case "!=":
		return less | greater, true
	case ">=":
		return equal | greater, true
	case ">":
		return greater, true
	}
	return 0, false
}

func (c condition) holds(flags *Flags) bool {
	all := true
	for i := range c {
		if c[i].afterOr {
			if all {
				return true
			}
			all = true
		}
		all = all && c[i].holds(flags)
	}
	return all
}

func (c *comparison) holds(flags *Flags) bool {
	left, right := flags.Get(c.flag), c.number
	if c.other != "" {
		right = flags.Get(c.other)
	}
	switch {
	case left < right:
		return c.accepts&less != 0
	case left > right:
		return c.accepts&greater != 0
	}
	return c.accepts&equal != 0
}

// parseCondition reads text such as "met and not angry or gold >= 5". It does not check the names of the flags.
func parseCondition(text string) (condition, error) {
	var parsed condition
	words, afterOr := splitWords(text), false
	for {
		end := slices.IndexFunc(words, func(word string) bool { return isWord(word, "and") || isWord(word, "or") })
		if end < 0 {
			end = len(words)
		}
		next, ok := parseComparison(words[:end])
		if !ok {
			return nil, fmt.Errorf(`want a test such as "met", "not met" or "gold >= 5", joined to others by "and" or "or"; found %q`, strings.Join(words[:end], " "))
		}
		next.afterOr = afterOr
		parsed = append(parsed, next)
		if end == len(words) {
			return parsed, nil
		}
		afterOr = isWord(words[end], "or")
		words = words[end+1:]
	}
}

func parseComparison(words []string) (c comparison, ok bool) {
	negated := len(words) > 0 && isWord(words[0], "not")
	if negated {
		words = words[1:]
	}
	switch len(words) {
	case 1:
		c.accepts = less | greater
	case 3:
		c.accepts, ok = operator(words[1])
		number, err := strconv.ParseInt(words[2], 10, 32)
		switch {
		case !ok:
			return c, false
		case err == nil:
			c.number = int32(number)
		case isFlagName(words[2]):
			c.other = words[2]
		default:
			return c, false
		}
	default:
		return c, false
	}
	if negated {
		c.accepts ^= less | equal | greater
	}
	c.flag = words[0]
	return c, isFlagName(c.flag)
}

// splitWords splits at spaces, and where an operator starts or ends. It spells out "&&", "||" and "!".
func splitWords(text string) []string {
	var spaced strings.Builder
	text = strings.NewReplacer("&&", " and ", "||", " or ", "!=", "!=", "!", " not ").Replace(text)
	inOperator := false
	for _, r := range text {
		if strings.ContainsRune("<>=!", r) != inOperator {
			inOperator = !inOperator
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return strings.Fields(spaced.String())
}

func isWord(word, keyword string) bool { return strings.EqualFold(word, keyword) }

// isFlagName reports whether a condition could tell name from its own words, numbers and operators.
func isFlagName(name string) bool {
	for i, r := range name {
		inside := unicode.IsDigit(r) || unicode.IsMark(r) || r == '.' || r == '-'
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !inside) {
			return false
		}
	}
	return name != "" && !isWord(name, "and") && !isWord(name, "or") && !isWord(name, "not")
}
