package scene

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// A part of a prefab that has no id is known by its position, as "#2", and that changes when the prefab
// gains or loses a part. So a scene that names such a part also lists the fingerprints of them all.

// kindLength is how many characters of a fingerprint depend only on which components the part has.
const kindLength = 4

// unnamedPart is a part whose path depends on a position.
type unnamedPart struct{ path, fingerprint string }

func isUnnamed(path string) bool { return strings.Contains(path, "#") }

// fingerprintOf digests the text of an entity, without its children. It does not depend on the program.
func fingerprintOf(entity *objectio.Node) string {
	var names, values []string
	for _, c := range entity.Children {
		name := strings.ToLower(c.Name)
		if name == keyChildren {
			continue
		}
		values = append(values, name+c.String())
		if name == keyPrefab {
			name += c.Value
		}
		names = append(names, name)
	}
	return digest(names)[:kindLength] + digest(values)
}

// within returns the fingerprint that a part has inside an instance, so that two instances' parts differ.
func within(instance, part string) string {
	return part[:kindLength] + digest([]string{instance + part})
}

// digest returns eight hexadecimal digits that do not depend on the order of the texts.
func digest(texts []string) string {
	slices.Sort(texts)
	sum := fnv.New32a()
	_, _ = io.WriteString(sum, strings.Join(texts, "\n")) // A hash never fails.
	return fmt.Sprintf("%08x", sum.Sum32())
}

func (p *Prefab) unnamedParts() []unnamedPart {
	var parts []unnamedPart
	for _, t := range p.entities[1:] {
		if isUnnamed(t.path) {
			parts = append(parts, unnamedPart{t.path, t.fingerprint})
		}
	}
	return parts
}

// pathsAsOf returns, for each of p's entities, the path that it had when the unnamed parts were those given.
// A part that is new since gets a path of its own. The parts that p no longer has are returned as gone.
func (p *Prefab) pathsAsOf(earlier []unnamedPart) (paths []string, gone []unnamedPart) {
	m := matching{earlier: slices.Clone(earlier), now: p.unnamedParts(), formerPath: map[string]string{}}
	whole := func(part unnamedPart) string { return part.fingerprint }
	m.pair(whole, true)
	m.pair(func(part unnamedPart) string { return fmt.Sprintf("%.*s", kindLength, part.fingerprint) }, true)
	m.pair(whole, false)
	if len(m.earlier) == len(m.now) {
		m.pair(func(part unnamedPart) string { return part.path }, true)
	}
	taken := map[string]bool{}
	for _, part := range earlier {
		taken[part.path] = true
	}
	for i, part := range m.now {
		path := part.lastingPath()
		for taken[path] {
			path += "-" + strconv.Itoa(i)
		}
		taken[path] = true
		m.formerPath[part.path] = path
	}
	for _, t := range p.entities {
		path, renamed := m.formerPath[t.path]
		if !renamed {
			path = t.path
		}
		paths = append(paths, path)
	}
	return paths, m.earlier
}

// lastingPath names a part that has no position to go by. What a scene keeps for one that is gone applies again if it returns.
func (part unnamedPart) lastingPath() string { return "#" + part.fingerprint }

// matching pairs the parts of two editions of a prefab. The lists hold those that have no partner yet.
type matching struct {
	earlier, now []unnamedPart
	formerPath   map[string]string
}

// pair takes parts with equal keys in order. With sameCount, it leaves those of a key that the editions do not have equally often.
func (m *matching) pair(key func(unnamedPart) string, sameCount bool) {
	candidates, surplus := map[string][]string{}, map[string]int{}
	for _, part := range m.earlier {
		candidates[key(part)] = append(candidates[key(part)], part.path)
		surplus[key(part)]++
	}
	for _, part := range m.now {
		surplus[key(part)]--
	}
	paired := map[string]bool{}
	m.now = slices.DeleteFunc(m.now, func(part unnamedPart) bool {
		k := key(part)
		if len(candidates[k]) == 0 || sameCount && surplus[k] != 0 {
			return false
		}
		m.formerPath[part.path] = candidates[k][0]
		paired[candidates[k][0]] = true
		candidates[k] = candidates[k][1:]
		return true
	})
	m.earlier = slices.DeleteFunc(m.earlier, func(part unnamedPart) bool { return paired[part.path] })
}
