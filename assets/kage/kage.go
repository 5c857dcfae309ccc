package kage

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// maxUniformLen is the most values in one uniform, which is more than any GPU takes.
const maxUniformLen = 1 << 16

// Uniform is a variable that a shader takes from the game.
type Uniform struct {
	Name string
	// Len counts its values: 1 for a float, 12 for a [3]vec4.
	Len int
	// Whole is true for int, ivec and bool types.
	Whole bool
}

var typeLens = map[string]int{
	"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4, "mat3": 9, "mat4": 16,
	"bool": 1, "int": 1, "ivec2": 2, "ivec3": 3, "ivec4": 4,
}

// Uniforms returns a shader's uniforms in the order of their declaration. It
// checks the syntax, and that the shader measures in pixels. An error names the
// file and line.
func Uniforms(file, source string) ([]Uniform, error) {
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file, source, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(tree.Comments, hasPixelUnit) {
		return nil, fmt.Errorf("%s:1: add the line //kage:unit pixels at the top", file)
	}
	var uniforms []Uniform
	constants := map[string]int{}
	for _, declaration := range tree.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST && group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, name := range spec.Names {
				if group.Tok == token.CONST {
					if i < len(spec.Values) {
						constants[name.Name] = count(spec.Values[i], constants)
					}
					continue
				}
				u := describe(spec.Type, constants)
				u.Name = name.Name
				if u.Len <= 0 {
					return nil, fmt.Errorf("%v: uniform %s needs a type such as float, vec2 or [4]vec3, of at most %d values",
						positions.Position(name.Pos()), u.Name, maxUniformLen)
				}
				uniforms = append(uniforms, u)
			}
		}
	}
	return uniforms, nil
}

func hasPixelUnit(group *ast.CommentGroup) bool {
	return slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
		return slices.Equal(strings.Fields(c.Text), []string{"//kage:unit", "pixels"})
	})
}

// describe leaves Len 0 for a type that a uniform cannot have.
func describe(t ast.Expr, constants map[string]int) Uniform {
	length := 1
	if array, ok := t.(*ast.ArrayType); ok {
		t = array.Elt
		length = count(array.Len, constants)
	}
	name, ok := t.(*ast.Ident)
	if !ok {
		return Uniform{}
	}
	return Uniform{Len: bounded(int64(length) * int64(typeLens[name.Name])), Whole: name.Name == "bool" || name.Name[0] == 'i'}
}

// count evaluates an array's length, or gives 0 if it cannot.
func count(e ast.Expr, constants map[string]int) int {
	switch e := e.(type) {
	case *ast.BasicLit:
		n, _ := strconv.ParseInt(e.Value, 0, 32)
		return bounded(n)
	case *ast.Ident:
		return constants[e.Name]
	case *ast.ParenExpr:
		return count(e.X, constants)
	case *ast.BinaryExpr:
		x, y := int64(count(e.X, constants)), int64(count(e.Y, constants))
		if x == 0 || y == 0 {
			return 0
		}
		return bounded(map[token.Token]int64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y, token.SHL: x << min(y, 32)}[e.Op])
	}
	return 0
}

func bounded(n int64) int {
	if n < 0 || n > maxUniformLen {
		return 0
	}
	return int(n)
}
