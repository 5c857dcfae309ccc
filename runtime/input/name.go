package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func name[T ~uint8](names []string, value T) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "#" + strconv.Itoa(int(value))
}

func parse[T ~uint8](names []string, what string, text []byte, value *T) error {
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, string(text)) })
	if i < 0 {
		return fmt.Errorf("no %s is called %q", what, text)
	}
	*value = T(i)
	return nil
}
