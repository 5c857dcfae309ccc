package ship

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/placeholder"
)

const downloadPackage = "github.com/sortie/sortie/assets/download"

// embeddingPackage is what the go command says of a package that may call download.Later.
type embeddingPackage struct {
	mainPackage
	Imports, EmbedFiles []string
}

// findLaterParts returns the paths of the files in each part that a program's calls of download.Later name.
func findLaterParts(ctx context.Context, pkg string) (parts [][]string, err error) {
	listing, err := browser.goTool(ctx, "list", "-deps", "-json=ImportPath,Dir,GoFiles,Imports,EmbedFiles", "--", pkg)
	if err != nil {
		return nil, err
	}
	moduleCache, err := browser.goTool(ctx, "env", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	var linked []embeddingPackage
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var next embeddingPackage
		if err := decoder.Decode(&next); err != nil {
			return nil, err
		}
		linked = append(linked, next)
	}
	return partsOfProgram(linked, string(bytes.TrimSpace(moduleCache)))
}

// partsOfProgram returns the parts that the linked packages name. A file is in the first part that has it, and in no other.
func partsOfProgram(linked []embeddingPackage, moduleCache string) (parts [][]string, err error) {
	taken := embeddedTwice(linked)
	for _, pkg := range linked {
		// The go command replaces no file in its module cache, so those stay in the program.
		isCached := strings.HasPrefix(pkg.Dir, filepath.Clean(moduleCache)+string(filepath.Separator))
		if isCached || !slices.Contains(pkg.Imports, downloadPackage) {
			continue
		}
		named, err := pkg.laterParts()
		if err != nil {
			return nil, err
		}
		for _, paths := range named {
			var part []string
			for _, path := range paths {
				if !taken[path] {
					taken[path] = true
					part = append(part, path)
				}
			}
			if part != nil {
				parts = append(parts, part)
			}
		}
	}
	return parts, nil
}

// embeddedTwice tells, by path, which files several packages embed. Those stay in the program, as each would get the placeholder.
func embeddedTwice(linked []embeddingPackage) map[string]bool {
	twice := map[string]bool{}
	for _, pkg := range linked {
		for _, name := range pkg.EmbedFiles {
			path := filepath.Join(pkg.Dir, name)
			_, seen := twice[path]
			twice[path] = seen
		}
	}
	return twice
}

// laterParts returns the paths that each argument of the package's calls names.
func (pkg embeddingPackage) laterParts() (parts [][]string, err error) {
	code, err := pkg.parse()
	if err != nil {
		return nil, err
	}
	for _, file := range code.files {
		later := importedAs(file, downloadPackage) + ".Later"
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || types.ExprString(call.Fun) != later || len(call.Args) == 0 {
				continue
			}
			own, err := pkg.partsOfCall(code, call)
			if err != nil {
				return nil, fmt.Errorf("%s: download.Later: %w", code.positions.Position(call.Pos()), err)
			}
			parts = append(parts, own...)
		}
	}
	return parts, nil
}

func (pkg embeddingPackage) partsOfCall(code *mainSource, call *ast.CallExpr) (parts [][]string, err error) {
	variable := types.ExprString(call.Args[0])
	embeds := code.embedPatterns()
	if embeds[variable] == nil {
		return nil, fmt.Errorf("%s must be a go:embed variable of this package", variable)
	}
	embedded := matching(pkg.EmbedFiles, embeds[variable]...)
	// A file that another variable embeds too stays in the program, as that one would get the placeholder.
	shared := map[string]bool{}
	for other, patterns := range embeds {
		for _, name := range matching(embedded, patterns...) {
			shared[name] = shared[name] || other != variable
		}
	}
	for _, argument := range call.Args[1:] {
		patterns := strings.Fields(code.stringValue(argument))
		if len(patterns) == 0 {
			return nil, fmt.Errorf("%s must be a constant string of patterns", types.ExprString(argument))
		}
		names, err := selectFiles(embedded, patterns)
		if err != nil {
			return nil, err
		}
		var part []string
		for _, name := range names {
			if !shared[name] {
				part = append(part, filepath.Join(pkg.Dir, name))
			}
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// stringValue returns the value of a constant expression, or "". The arguments of
// a function that is not loaded go unchecked, so it is worked out by itself.
func (s *mainSource) stringValue(expression ast.Expr) string {
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if types.CheckExpr(s.positions, s.checked, expression.Pos(), expression, &info) != nil {
		return ""
	}
	return stringOf(info.Types[expression].Value)
}

// embedWord matches one pattern of a go:embed line, which may be quoted.
var embedWord = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\S+")

// embedPatterns returns the patterns of each go:embed variable.
func (s *mainSource) embedPatterns() map[string][]string {
	patterns := map[string][]string{}
	for _, file := range s.files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				line, isEmbed := strings.CutPrefix(comment.Text, "//go:embed ")
				if !isEmbed {
					continue
				}
				variable := variableAfter(file, comment.End())
				for _, word := range embedWord.FindAllString(line, -1) {
					if unquoted, err := strconv.Unquote(word); err == nil {
						word = unquoted
					}
					patterns[variable] = append(patterns[variable], strings.TrimPrefix(word, "all:"))
				}
			}
		}
	}
	return patterns
}

// variableAfter returns the name of the first variable that is declared after a position.
func variableAfter(file *ast.File, position token.Pos) string {
	for node := range ast.Preorder(file) {
		if variable, ok := node.(*ast.ValueSpec); ok && variable.Pos() > position {
			return variable.Names[0].Name
		}
	}
	return ""
}

// selectFiles returns the names that a part's patterns match, less those that one with a "!" matches.
func selectFiles(names, patterns []string) ([]string, error) {
	var wanted []string
	unwanted := map[string]bool{}
	for _, word := range patterns {
		pattern, excludes := strings.CutPrefix(word, "!")
		found := matching(names, pattern)
		switch {
		case len(found) == 0:
			return nil, fmt.Errorf("%q matches no embedded file; write it as for go:embed, from the package's folder", pattern)
		case excludes:
			for _, name := range found {
				unwanted[name] = true
			}
		default:
			wanted = append(wanted, found...)
		}
	}
	return slices.DeleteFunc(wanted, func(name string) bool { return unwanted[name] }), nil
}

// matching returns the names that a pattern matches, itself or by one of the folders that hold it.
func matching(names []string, patterns ...string) (found []string) {
	for _, name := range names {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return covers(pattern, name) }) {
			found = append(found, name)
		}
	}
	return found
}

func covers(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if matched, _ := path.Match(pattern, name); matched { // A bad pattern matches nothing.
			return true
		}
	}
	return false
}

// packParts joins the files of each part. It writes their placeholders into dir,
// and returns the flag that has the go command embed those in place of the files.
func packParts(parts [][]string, dir string) (packed [][]byte, overlayFlag string, err error) {
	replacements := map[string]string{}
	for part, paths := range parts {
		// The loader tells by the first byte whether a download is still compressed.
		joined := []byte{0}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, "", err
			}
			place := placeholder.Place{Part: part, Offset: len(joined), Size: len(data)}
			joined = append(joined, data...)
			standIn := filepath.Join(dir, strconv.Itoa(len(replacements)))
			replacements[path] = standIn
			if err := os.WriteFile(standIn, place.Encode(), 0o600); err != nil {
				return nil, "", err
			}
		}
		packed = append(packed, joined)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replacements})
	if err != nil {
		return nil, "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return packed, "-overlay=" + name, os.WriteFile(name, overlay, 0o600)
}
