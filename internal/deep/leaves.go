package deep

// floatPair stands in Type.hashed for two neighbouring float32, such as those of a vector.
var floatPair = &Type{Size: 8, Plain: true, kind: kindFloatPair}

// listLeaves fills in the lists that walks go by, once t's own parts are described.
// No leaf gets a narrower scope than own.
func (t *Type) listLeaves(own scope) {
	parts, opened := t.parts()
	if !opened {
		self := []field{{Type: t, scope: own}}
		t.leaves = self
		if own == scopeState {
			t.listSelf(self)
		}
		return
	}
	for _, part := range parts {
		part.scope = max(part.scope, own)
		t.leaves = appendWithin(t.leaves, part, part.leaves)
		if part.scope == scopeState {
			t.watched = appendWithin(t.watched, part, part.watched)
		}
	}
	if own == scopeState {
		t.listHashed(parts)
	}
	if t.guarded() {
		t.watched = []field{{Type: t}}
	}
}

// parts returns the fields of a struct or the items of a short array.
func (t *Type) parts() (parts []field, opened bool) {
	if t.kind == kindArray && t.length <= maxOpened {
		for i := range t.length {
			parts = append(parts, field{Type: t.elem, offset: uintptr(i) * t.elem.Size})
		}
		return parts, true
	}
	return t.fields, t.kind == kindStruct
}

func (t *Type) listSelf(self []field) {
	if t.kind != kindIgnored {
		t.hashed = self
	}
	if t.holds[scopeState]&(holdsReference|holdsHidden) != 0 {
		t.watched = self
	}
}

// listHashed joins only parts that are declared side by side, as they are
// neighbours in memory on every platform.
func (t *Type) listHashed(parts []field) {
	isFloat32 := func(i int) bool {
		return i < len(parts) && parts[i].scope == scopeState &&
			parts[i].kind == kindFloat && parts[i].Size == 4 && len(parts[i].hashed) == 1
	}
	for i := 0; i < len(parts); i++ {
		switch part := parts[i]; {
		case isFloat32(i) && isFloat32(i+1) && parts[i+1].offset == part.offset+4:
			t.hashed = append(t.hashed, field{Type: floatPair, offset: part.offset})
			i++
		case part.scope == scopeState:
			t.hashed = appendWithin(t.hashed, part, part.hashed)
		}
	}
}

// guarded reports whether t keeps references beside a lock, which says that
// other goroutines use them.
func (t *Type) guarded() bool {
	const both = holdsLock | holdsReference
	return t.holds[scopeState]&both == both
}

// appendWithin adds the leaves of a part to those of the whole.
func appendWithin(list []field, part field, leaves []field) []field {
	for _, leaf := range leaves {
		list = append(list, field{Type: leaf.Type, offset: part.offset + leaf.offset, scope: max(part.scope, leaf.scope)})
	}
	return list
}
