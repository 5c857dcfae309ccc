// Package ship builds what players get: archives of programs, and a web page.
// The same source and Go release give the same bytes, in any folder and at any time.
package ship

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const licensesName = "LICENSES.txt"

// A platform is a GOOS and a GOARCH, as in "linux/amd64".
type platform string

func (p platform) isWindows() bool { return strings.HasPrefix(string(p), "windows/") }

// goTool runs the go command for the platform, and returns its output.
func (p platform) goTool(ctx context.Context, args ...string) ([]byte, error) {
	system, processor, _ := strings.Cut(string(p), "/")
	cmd := exec.CommandContext(ctx, "go", args...)
	// The oldest processors are named, so that the builder's own settings do not shut a player out.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1", "GOARM64=v8.0")
	var problems bytes.Buffer
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s for %s: %w\n%s", args[0], p, err, bytes.TrimSpace(problems.Bytes()))
	}
	return out, nil
}

func (p platform) goRoot(ctx context.Context) (string, error) {
	out, err := p.goTool(ctx, "env", "GOROOT")
	return string(bytes.TrimSpace(out)), err
}

// compile returns the programs of main packages. No flag for the linker may hold a space.
func (p platform) compile(ctx context.Context, packages []string, linkerFlags ...string) ([]file, error) {
	return p.compileWith(ctx, packages, nil, linkerFlags)
}

// compileWith is [platform.compile] with more flags for "go build".
func (p platform) compileWith(ctx context.Context, packages, buildFlags, linkerFlags []string) ([]file, error) {
	dir, err := os.MkdirTemp("", "sortie-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	ldflags := "-ldflags=-s -w " + strings.Join(linkerFlags, " ")
	flags := []string{"build", "-trimpath", "-buildvcs=false", ldflags, "-o", dir + string(os.PathSeparator)}
	if _, err := p.goTool(ctx, slices.Concat(flags, buildFlags, []string{"--"}, packages)...); err != nil {
		return nil, err
	}
	built, err := listTree(dir, "")
	if err != nil {
		return nil, err
	}
	programs, err := readSources(built)
	if err != nil {
		return nil, err
	}
	for i := range programs {
		programs[i].executable = true
	}
	return programs, nil
}
