package sequence

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/engine/internal/notation"
)

// condition holds if all the comparisons of any one of its lists do. An empty one holds.
type condition [][]comparison

// comparison tests a flag against a number or another flag.
type comparison struct {
	flag string
	// other is the flag to compare with. If it is empty, number is used.
	other   string
	number  int32
	accepts notation.Outcomes
}

func (c condition) holds(flags *Flags) bool {
	fails := func(test comparison) bool { return !test.holds(flags) }
	return len(c) == 0 || slices.ContainsFunc(c, func(tests []comparison) bool { return !slices.ContainsFunc(tests, fails) })
}

func (c comparison) holds(flags *Flags) bool {
	right := c.number
	if c.other != "" {
		right = flags.Get(c.other)
	}
	return notation.Holds(c.accepts, flags.Get(c.flag), right)
}

// parseCondition does not check the names of the flags.
func parseCondition(text string) (condition, error) {
	alternatives, err := notation.Parse(text)
	if err != nil {
		return nil, err
	}
	parsed := make(condition, len(alternatives))
	for i, tests := range alternatives {
		for _, test := range tests {
			next := comparison{flag: test.Name, accepts: test.Accepts}
			number, err := strconv.ParseInt(test.Operand, 10, 32)
			switch {
			case err == nil:
				next.number = int32(number)
			case notation.IsName(test.Operand):
				next.other = test.Operand
			default:
				return nil, fmt.Errorf("want a whole number or a flag to compare %q with, found %q", test.Name, test.Operand)
			}
			parsed[i] = append(parsed[i], next)
		}
	}
	return parsed, nil
}
