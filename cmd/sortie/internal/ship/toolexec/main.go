// Toolexec stands between the go command and its tools, as "go build -toolexec" allows.
// Package ship builds it from this file alone, so it imports only the standard library.
//
// It runs each tool unchanged, except a compiler that is given the flag -sortie-no-methods.
// That one compiles a copy of text/template in which a template cannot call a method.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	flagPrefix = "-sortie-no-methods="
	sourceName = "exec.go"
	// With a constant name, the linker knows which methods can be found: here, none.
	anyMethod = "ptr.MethodByName(fieldName)"
	noMethod  = `ptr.MethodByName("")`
)

func main() {
	err := run(os.Args[1], os.Args[2:])
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(failed.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(tool string, args []string) error {
	flag := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, flagPrefix) })
	if flag >= 0 {
		args = slices.Delete(args, flag, flag+1)
		if err := replaceSource(args); err != nil {
			return err
		}
	}
	cmd := exec.Command(tool, args...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// replaceSource writes the changed source beside the compiler's output, and names it in args.
// The compiler leaves that folder's name out of the program, so builds stay reproducible.
func replaceSource(args []string) error {
	source := slices.IndexFunc(args, func(arg string) bool { return filepath.Base(arg) == sourceName })
	output := slices.Index(args, "-o")
	if source < 0 || output < 0 {
		return nil // This release of Go is laid out differently. The program will only be larger.
	}
	text, err := os.ReadFile(args[source])
	if err != nil {
		return err
	}
	args[source] = filepath.Join(filepath.Dir(args[output+1]), sourceName)
	return os.WriteFile(args[source], bytes.Replace(text, []byte(anyMethod), []byte(noMethod), 1), 0o600)
}
