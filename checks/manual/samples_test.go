package manual

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/disktest"
)

const (
	root = "../../"
	// packages lists what a fragment may use.
	packages = "./geom ./ecs ./igxi/... ./assets/... ./runtime/... ./engine/... " +
		"bytes context embed errors fmt image image/color image/png io io/fs log log/slog math net/http os slices strconv strings testing time"
	usualNames = "rt runtime.IRuntime, e *engine.Engine, world *ecs.World, t *testing.T, err error"
)

var (
	fence   = regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```")
	program = regexp.MustCompile(`(?m)^package \w+$`)
	include = regexp.MustCompile(`(?m)^//include (.*)$`)
	// declaration finds what cannot, or should not, be inside a function.
	declaration = regexp.MustCompile(`(?m)^(func|type|const|//go:embed.*\nvar) (.*[{(]( *//.*)?\n(?s:.*?)^[})]|.*)$`)
	unused      = regexp.MustCompile(`declared and not used|imported( as \w+)? and not used`)
)

type checker struct {
	files    *token.FileSet
	importer types.Importer
	// imports brings every public package into a file.
	imports string
}

func newChecker(t *testing.T) *checker {
	disktest.DependOnTree(t, root)
	c, exports := &checker{files: token.NewFileSet()}, map[string]string{}
	list := func(patterns ...string) (paths []string) {
		cmd := exec.Command("go", append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, patterns...)...)
		cmd.Dir, cmd.Stderr = root, t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go list: %v", err)
		}
		for line := range strings.Lines(string(out)) {
			path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
			exports[path], paths = file, append(paths, path)
		}
		return paths
	}
	for _, path := range list(strings.Fields(packages)...) {
		if !strings.Contains(path, "/internal/") {
			c.imports += fmt.Sprintf("import %q\n", path)
		}
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) {
		if exports[path] == "" {
			list(path)
		}
		return os.Open(exports[path])
	})
	return c
}

// check returns the errors in a package made of the sources.
func (c *checker) check(fragments bool, sources ...string) (problems []error) {
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(c.files, "", source, 0)
		if err != nil {
			return []error{err}
		}
		file.Name.Name, files = "main", append(files, file)
	}
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if !fragments || !unused.MatchString(err.Error()) {
			problems = append(problems, err)
		}
	}}
	_, _ = config.Check("main", c.files, files, nil) // Error has had them all
	return problems
}

// page returns the errors in a page's samples, and how many it has. Each
// fragment's statements are nested in those of the one before.
func (c *checker) page(name, text string, context ...string) (problems []error, samples int) {
	var declarations, statements strings.Builder
	depth := 0
	for _, match := range fence.FindAllStringSubmatchIndex(text, -1) {
		samples++
		code := text[match[2]:match[3]]
		from := func(offset int) string {
			return fmt.Sprintf("\n//line %s:%d\n", name, 1+strings.Count(text[:match[2]+offset], "\n"))
		}
		if program.MatchString(code) {
			problems = append(problems, c.check(false, from(0)+code)...)
			continue
		}
		statements.WriteString("{")
		depth++
		done := 0
		for _, span := range declaration.FindAllStringIndex(code, -1) {
			statements.WriteString(from(done) + code[done:span[0]])
			declarations.WriteString(from(span[0]) + code[span[0]:span[1]] + "\n")
			done = span[1]
		}
		statements.WriteString(from(done) + code[done:])
	}
	source := fmt.Sprintf("package main\n%s%s\nfunc _(%s) error {%s%s\nreturn nil\n}",
		c.imports, &declarations, usualNames, &statements, strings.Repeat("}", depth))
	return append(problems, c.check(true, append(context, source)...)...), samples
}

// context returns the sources that declare what a page takes for granted.
func (c *checker) context(t *testing.T, page string) []string {
	file := filepath.Join("testdata", strings.TrimSuffix(filepath.Base(page), ".md")+".txt")
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	text := read(t, file)
	sources := []string{"package main\n" + c.imports + "//line " + file + ":1\n" + text}
	for _, match := range include.FindAllStringSubmatch(text, -1) {
		for _, file := range glob(t, root+match[1]+"/*.go") {
			sources = append(sources, "//line "+file+":1\n"+read(t, file))
		}
	}
	return sources
}

func read(t *testing.T, file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func glob(t *testing.T, pattern string) []string {
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return files
}

func pages(t *testing.T) []string {
	manual := append(glob(t, root+"docs/*.md"), glob(t, root+"docs/game/*.md")...)
	return append(manual, root+"README.md", root+"examples/README.md")
}

func TestEverySampleCompiles(t *testing.T) {
	c, total := newChecker(t), 0
	for _, page := range pages(t) {
		problems, samples := c.page(strings.TrimPrefix(page, root), read(t, page), c.context(t, page)...)
		for _, problem := range problems {
			t.Errorf("%v (see checks/manual/doc.go)", problem)
		}
		total += samples
	}
	t.Log(total, "samples")
	if total == 0 {
		t.Error("found no samples")
	}

	for code, want := range map[string]string{
		"x := 1\nrt.DrawSprit()":                   "page.md:4: rt.DrawSprit undefined",
		"func f() {\n\tgeom.V(1)\n}":               "page.md:4: not enough arguments",
		"type T int\nrt.SetTitle(T(1))":            "page.md:4: cannot use",
		"rt.SetTitle(title)":                       "page.md:3: undefined: title",
		"for { ... }":                              "page.md:3: expected",
		"package main\nimport \"os\"\nfunc main()": `"os" imported and not used`,
	} {
		if problems, _ := c.page("page.md", "Text\n```go\n"+code+"\n```\n"); !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("the broken sample %q gives %v, want %q", code, problems, want)
		}
	}
}
