package ship

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	runtimePackage = "github.com/sortie/sortie/runtime"
	// windowPackage is the backend that opens the window of every program that is built with no C compiler.
	windowPackage = runtimePackage + "/ebiten"
	// consoleDirective is the comment with which a tool that can open a window says that it is no game.
	consoleDirective = "//sortie:console"
	defaultVersion   = "0.0.0"
	// looseFiles is the import path of a package that was named by its files, as in "main.go".
	looseFiles = "command-line-arguments"
)

// identity is how a main package presents itself to a player. All of it comes from the package's folder.
type identity struct {
	importPath string
	// sources name the package to the go command.
	sources []string
	// name is the program's file name, without ".exe".
	name           string
	title, version string
	icon           icon
	// game is whether the program is started by a click and shows a window, as a tool does not.
	game bool
}

// mainPackage is what the go command says of a package.
type mainPackage struct {
	ImportPath, Name, Dir string
	GoFiles, Deps         []string
}

// identify returns the identity that one main package has in a browser.
func identify(ctx context.Context, pkg string) (identity, error) {
	found, err := browser.identify(ctx, []string{pkg})
	if err != nil {
		return identity{}, err
	}
	if len(found) != 1 {
		return identity{}, fmt.Errorf("%s names %d main packages; name one", pkg, len(found))
	}
	return found[0], nil
}

// identify returns the identity of each main package among packages.
func (p platform) identify(ctx context.Context, packages []string) ([]identity, error) {
	listing, err := p.goTool(ctx, append([]string{"list", "-json=ImportPath,Name,Dir,GoFiles,Deps", "--"}, packages...)...)
	if err != nil {
		return nil, err
	}
	var found []identity
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var pkg mainPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		if pkg.Name != "main" {
			continue
		}
		id, err := pkg.identify()
		if err != nil {
			return nil, err
		}
		found = append(found, id)
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no main packages in %s", strings.Join(packages, " "))
	}
	return found, nil
}

func (pkg mainPackage) identify() (identity, error) {
	code, err := pkg.parse()
	if err != nil {
		return identity{}, err
	}
	name := pkg.programName()
	id := identity{
		importPath: pkg.ImportPath,
		sources:    pkg.sources(),
		name:       name,
		title:      cmp.Or(code.configTitle(), name),
		version:    cmp.Or(code.constant("version"), code.constant("Version"), defaultVersion),
		game:       slices.Contains(pkg.Deps, windowPackage) && !code.hasComment(consoleDirective),
	}
	id.icon, err = findIcon(pkg.Dir, id.title)
	return id, err
}

func (pkg mainPackage) sources() []string {
	if pkg.ImportPath != looseFiles {
		return []string{pkg.ImportPath}
	}
	var paths []string
	for _, name := range pkg.GoFiles {
		paths = append(paths, filepath.Join(pkg.Dir, name))
	}
	return paths
}

var majorVersion = regexp.MustCompile(`^v([2-9]|[1-9]\d+)$`)

// programName returns the name that the go command gives the program.
func (pkg mainPackage) programName() string {
	if pkg.ImportPath == looseFiles {
		return strings.TrimSuffix(pkg.GoFiles[0], ".go")
	}
	parent, last := path.Split(pkg.ImportPath)
	if parent != "" && majorVersion.MatchString(last) {
		return path.Base(parent)
	}
	return last
}
