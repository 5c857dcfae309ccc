package locale

import (
	"context"
	"os/exec"
	"strings"
	"time"
)

// systemLanguages lists the player's languages, best first. A program that the Finder starts has no LANG.
func systemLanguages() []string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	// It prints a list such as ("pt-BR", en).
	list, _ := exec.CommandContext(ctx, "/usr/bin/defaults", "read", "-g", "AppleLanguages").Output() // Without it, the environment decides.
	names := strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune("(), \"\n", r) })
	return append(names, environmentLanguages()...)
}
