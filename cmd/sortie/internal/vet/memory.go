package vet

import (
	"go/constant"
	"maps"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// symbol is what is known of a value.
type symbol struct {
	// id is the same for two values that are the same. For a pointer it is an address: a base, then a path.
	id       string
	product  *ssa.BinOp
	constant constant.Value
	// parts holds the fields of a struct, or the elements of an array or tuple, by path.
	parts memory
	// fn and bindings make a function value.
	fn       *ssa.Function
	bindings []symbol
}

// memory holds symbols by address, or by path. Each step of a path is ".field" or ".[index]".
type memory map[string]symbol

// localPrefix starts the address of a variable, which no other function can change unless it is given it.
const localPrefix = "local"

func (m memory) forget(address string) {
	maps.DeleteFunc(m, func(key string, _ symbol) bool { return key == address || strings.HasPrefix(key, address+".") })
}

func (m memory) forgetShared() {
	maps.DeleteFunc(m, func(key string, _ symbol) bool { return !strings.HasPrefix(key, localPrefix) })
}

func (m memory) store(address string, s symbol) {
	m.forget(address)
	for path, part := range s.parts {
		m[address+path] = part
	}
	if s.parts == nil {
		// A loop may change a variable, so a stored constant must not decide a branch.
		s.constant = nil
		m[address] = s
	}
}

func (m memory) load(address string) symbol {
	s, ok := m[address]
	if !ok {
		s = symbol{id: "*(" + address + ")"}
	}
	// Fields may have been stored since the whole was.
	for key, part := range m {
		if path, ok := strings.CutPrefix(key, address); ok && strings.HasPrefix(path, ".") {
			if s.parts == nil {
				s.parts = memory{}
			}
			s.parts[path] = part
		}
	}
	return s
}

// common returns what is the same in all of the memories. Where paths join with different values, nothing fuses.
func common(memories []memory) memory {
	shared := memory{}
	if len(memories) > 0 {
		maps.Copy(shared, memories[0])
	}
	for _, other := range memories {
		maps.DeleteFunc(shared, func(key string, s symbol) bool { return other[key].id != s.id })
	}
	return shared
}

// part returns a field or an element of a value.
func part(of symbol, path string) symbol {
	s := of.parts.load(path)
	if _, isKnown := of.parts[path]; !isKnown {
		s.id = "part(" + of.id + path + ")"
	}
	return s
}
