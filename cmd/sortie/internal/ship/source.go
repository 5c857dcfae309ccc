package ship

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// mainSource is the code of a main package, with the values of the constants that need no other package.
type mainSource struct {
	files     []*ast.File
	positions *token.FileSet
	info      types.Info
	checked   *types.Package
}

func (pkg mainPackage) parse() (*mainSource, error) {
	code := &mainSource{info: types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	code.positions = token.NewFileSet()
	for _, name := range pkg.GoFiles {
		parsed, err := parser.ParseFile(code.positions, filepath.Join(pkg.Dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		code.files = append(code.files, parsed)
	}
	// Imports are not loaded, so there are errors. The checker works out the constants all the same.
	checker := types.Config{Error: func(error) {}}
	code.checked, _ = checker.Check(pkg.ImportPath, code.positions, code.files, &code.info)
	return code, nil
}

// constant returns the value of a string constant at the top level, or "".
func (s *mainSource) constant(name string) string {
	declared, ok := s.checked.Scope().Lookup(name).(*types.Const)
	if !ok {
		return ""
	}
	return stringOf(declared.Val())
}

// configTitle returns the first constant Title of a runtime.Config, or "".
func (s *mainSource) configTitle() string {
	for _, file := range s.files {
		config := importedAs(file, runtimePackage) + ".Config"
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.CompositeLit)
			if !ok || literal.Type == nil || types.ExprString(literal.Type) != config {
				continue
			}
			for _, element := range literal.Elts {
				field, ok := element.(*ast.KeyValueExpr)
				if !ok || types.ExprString(field.Key) != "Title" {
					continue
				}
				if title := stringOf(s.info.Types[field.Value].Value); title != "" {
					return title
				}
			}
		}
	}
	return ""
}

func (s *mainSource) hasComment(text string) bool {
	for _, file := range s.files {
		for _, group := range file.Comments {
			if slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.TrimSpace(c.Text) == text }) {
				return true
			}
		}
	}
	return false
}

// importedAs returns the name by which a file would know a package.
func importedAs(file *ast.File, importPath string) string {
	for _, imported := range file.Imports {
		if imported.Name != nil && imported.Path.Value == strconv.Quote(importPath) {
			return imported.Name.Name
		}
	}
	return path.Base(importPath)
}

func stringOf(value constant.Value) string {
	if value == nil || value.Kind() != constant.String {
		return ""
	}
	return constant.StringVal(value)
}
