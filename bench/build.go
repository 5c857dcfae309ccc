package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// program says what to build.
type program struct {
	// checkout is "" for this one.
	checkout  string
	pkg, tags string
}

// onBothBackends returns a package's program on GLFW, and then on Ebitengine.
func onBothBackends(checkout, pkg string) []program {
	return []program{{checkout, pkg, "glfw"}, {checkout, pkg, ""}}
}

// builder builds each program once, when it is first needed.
type builder struct {
	dir   string
	built map[program]string
}

// build returns the programs' files.
func (b *builder) build(programs ...program) (files []string, err error) {
	if b.built == nil {
		b.built = map[program]string{}
	}
	for _, p := range programs {
		if b.built[p] == "" {
			file := filepath.Join(b.dir, fmt.Sprint("program", len(b.built)))
			cmd := exec.Command("go", "build", "-tags", p.tags, "-o", file, p.pkg)
			cmd.Dir = p.checkout
			if out, err := cmd.CombinedOutput(); err != nil {
				return nil, fmt.Errorf("building %s: %w\n%s", filepath.Join(p.checkout, p.pkg), err, out)
			}
			b.built[p] = file
		}
		files = append(files, b.built[p])
	}
	return files, nil
}
