//go:build !js && !windows

package locale

import (
	"cmp"
	"os"
	"strings"
)

// environmentLanguages reads the variables that gettext does, in its order.
func environmentLanguages() []string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return append(strings.Split(os.Getenv("LANGUAGE"), ":"), locale)
}
