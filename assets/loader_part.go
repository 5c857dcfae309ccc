package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/spelling"
)

type stagedPart struct {
	entry *entry
	value any
}

// Provide adds v as a part of the resource that ctx is loading, as a sheet does
// with each frame. The part is named "file#part", is visible once the load
// succeeds, keeps its ID through reloads, and lives as long as its whole.
// With [RegisterParts], loading that name loads the whole.
//
// Without a manager the result is [ErrNoManager].
func Provide[T any](ctx *Context, part string, v *T) (ID[T], error) {
	if v == nil || part == "" {
		panic("assets: Provide needs a value and a name for the part")
	}
	b := ctx.build
	if b == nil {
		return 0, ErrNoManager
	}
	m, whole := b.manager, b.entry
	m.mu.Lock()
	defer m.unlock()
	if whole.destroyed {
		return 0, errDestroyed
	}
	name := ""
	if whole.name != "" {
		name = partName(whole.name, part)
	}
	e := m.names.find(kindOf[T](), name)
	if e == nil {
		var err error
		if e, err = m.newEntry(kindOf[T](), name, whole); err != nil {
			return 0, err
		}
	}
	if e.whole != whole || e.load == b {
		return 0, fmt.Errorf("part %q: %w", part, ErrExists)
	}
	e.load = b
	b.parts = append(b.parts, stagedPart{e, v})
	return ID[T](e.id), nil
}

// commitParts publishes the new parts. Of those that the file no longer has,
// the ones in use keep their last value.
func (b *build) commitParts() {
	m, whole := b.manager, b.entry
	old := whole.parts
	whole.parts = nil
	for _, e := range old {
		if e.load == b {
			continue
		}
		if e.held() {
			whole.parts = append(whole.parts, e)
		} else {
			m.destroy(e)
		}
	}
	for _, part := range b.parts {
		part.entry.load = nil
		whole.parts = append(whole.parts, part.entry)
		m.publish(part.entry, part.value)
	}
}

func (b *build) rollBackParts() {
	for _, part := range b.parts {
		part.entry.load = nil
		if part.entry.value == nil {
			b.manager.destroy(part.entry)
		}
	}
	b.parts = nil
}

// loadPart loads the whole, and gives h only the part.
func (m *Manager) loadPart(h holder, kind Ref, file, part string) (version, error) {
	wholeKind := m.loaders.wholeOf(kind, file)
	if wholeKind == nil {
		return version{}, named(partName(file, part), fmt.Errorf("a file like this has no parts of type %s", kind.Type().Name()))
	}
	picker := &partPicker{holder: h, manager: m, kind: kind, part: part}
	_, err := m.obtain(picker, wholeKind, file, recipe{m.loaders.mustFind(wholeKind), File(file)}, Reuse)
	return picker.picked, err
}

// partPicker is a holder that, given a whole, holds one part of it.
type partPicker struct {
	holder
	manager *Manager
	kind    Ref
	part    string
	picked  version
}

func (p *partPicker) hold(whole *entry) (err error) {
	e := p.manager.names.find(p.kind, partName(whole.name, p.part))
	if e == nil || e.value == nil {
		if e, err = p.search(whole); err != nil {
			return err
		}
	}
	p.picked, err = handOver(p.holder, e)
	return err
}

// search finds the only part whose name differs by letter case.
func (p *partPicker) search(whole *entry) (*entry, error) {
	var names []string
	var matches []*entry
	for _, e := range whole.parts {
		if e.kind == p.kind {
			name := strings.TrimPrefix(e.name, whole.name+partMark)
			names = append(names, name)
			if strings.EqualFold(name, p.part) {
				matches = append(matches, e)
			}
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	hint := spelling.Hint(p.part, names)
	slices.Sort(names)
	if len(names) > 12 {
		names = append(names[:12], "...")
	}
	return nil, fmt.Errorf("no %s; it has %q%s", describe(p.kind, p.part), names, hint)
}
