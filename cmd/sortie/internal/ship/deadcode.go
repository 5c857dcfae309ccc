package ship

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A template may call any exported method by its name, so with text/template in a program the
// linker keeps them all, and everything that they use. Ebitengine brings that package into every
// game, which makes it a quarter larger. Where no template calls a method, the build uses a
// text/template that cannot, and the linker drops what the game never calls.

//go:embed toolexec/main.go
var toolexecSource []byte

// callsNoMethods matches "package@version" of the importers of text/template whose templates are
// known to call no method. Ebitengine's fill in its shaders from constants. Package locale, the
// one importer of go-i18n that is known, runs no template at all.
var callsNoMethods = regexp.MustCompile(
	`^github.com/hajimehoshi/ebiten/v2/internal/(builtinshader|colormshader)@v2\.10\.` +
		`|^github.com/nicksnyder/go-i18n/v2/` +
		`|^github.com/sortie/sortie/engine/locale@`)

// runsTemplates matches the packages through which an importer can run a template.
var runsTemplates = regexp.MustCompile(`^text/template$|^github.com/nicksnyder/go-i18n/`)

// deadCodeFlags returns the flags of "go build" that let the linker drop unused methods, or none
// if a template of the program might call one. They name a tool that it builds in dir.
func (p platform) deadCodeFlags(ctx context.Context, packages []string, dir string) ([]string, error) {
	needed, err := p.templatesMayCallMethods(ctx, packages)
	if needed || err != nil {
		return nil, err
	}
	source := file{name: "toolexec.go", data: toolexecSource}
	if err := source.save(dir); err != nil {
		return nil, err
	}
	tool := filepath.Join(dir, "toolexec.exe") // Windows needs the extension, and the others ignore it.
	host := platform(runtime.GOOS + "/" + runtime.GOARCH)
	if _, err := host.goTool(ctx, "build", "-trimpath", "-o", tool, filepath.Join(dir, source.name)); err != nil {
		return nil, err
	}
	return []string{
		`-toolexec="` + tool + `"`,
		// The flag is part of the key in Go's build cache, which so keeps this package apart from the usual one.
		fmt.Sprintf("-gcflags=text/template=-sortie-no-methods=%.8x", sha256.Sum256(toolexecSource)),
	}, nil
}

// templatesMayCallMethods reports whether any linked package, beyond those that are known, can run a template.
func (p platform) templatesMayCallMethods(ctx context.Context, packages []string) (bool, error) {
	const format = `{{.ImportPath}}@{{with .Module}}{{.Version}}{{end}} {{join .Imports " "}}`
	listing, err := p.goTool(ctx, append([]string{"list", "-deps", "-f", format, "--"}, packages...)...)
	if err != nil {
		return false, err
	}
	for line := range strings.Lines(string(listing)) {
		importer, imports, _ := strings.Cut(line, " ")
		for imported := range strings.FieldsSeq(imports) {
			if runsTemplates.MatchString(imported) && !callsNoMethods.MatchString(importer) {
				return true, nil
			}
		}
	}
	return false, nil
}
