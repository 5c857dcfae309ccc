package sequence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/internal/notation"
	"github.com/sortie/sortie/internal/spelling"
	"github.com/sortie/sortie/internal/textfile"
)

// Register lets m load a [Script]. [Install] and the registry of package components both call it.
func Register(m *assets.Manager) { assets.Register(m.Loaders(), loadScript) }

// compiler turns a file's nested steps into a flat list.
type compiler struct {
	reader
	ctx   *assets.Context
	flags map[string]bool
	// gotos are the jumps whose labels may come later in the file.
	gotos []pendingJump
}

type pendingJump struct {
	step  int
	label *hujson.Value
}

func loadScript(ctx *assets.Context) (*Script, error) {
	text, err := ctx.Text()
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("it has %d bytes of text, and a script may have %d; split it into several", len(text), MaxFileSize)
	}
	tree, err := textfile.Parse(ctx.Name(), text)
	if err != nil {
		return nil, err
	}
	script := &Script{name: ctx.Name(), text: text, labels: map[string]int{}}
	c := &compiler{reader: reader{script: script}, ctx: ctx, flags: map[string]bool{}}
	c.file(&tree)
	if c.err != nil {
		return nil, c.err
	}
	if err := script.checkLoops(); err != nil {
		return nil, err
	}
	script.markPlaces()
	return script, nil
}

func (c *compiler) file(tree *hujson.Value) {
	file := c.object(tree, `an object with "steps"`)
	if v := file.get("version"); v != nil && c.whole(v, 1, "a version from 1") > fileVersion {
		c.fail(v, "the file is of a later version than %d, which is the newest that this program reads", fileVersion)
	}
	c.allow(file, "a script", []string{"version", "flags", "steps"})
	if !file.has("steps") {
		c.fail(tree, `a script needs "steps"`)
	}
	declared := c.list(file.get("flags"))
	for i := range declared {
		name := c.string(&declared[i])
		if !notation.IsName(name) {
			c.want(&declared[i], `a flag's name: a letter or "_", then those, digits, "." and "-"`)
		}
		c.flags[name] = true
	}
	c.block(file.get("steps"))
	c.emit(step{op: opEnd, offset: tree.StartOffset})

	for _, jump := range c.gotos {
		label := c.string(jump.label)
		target, ok := c.script.labels[label]
		if !ok {
			c.fail(jump.label, "no label %q%s", label, spelling.Hint(label, c.script.Labels()))
			return
		}
		c.script.steps[jump.step].target = target
	}
}

// emit adds a step, and returns its index.
func (c *compiler) emit(s step) int {
	c.script.steps = append(c.script.steps, s)
	return c.next() - 1
}

// next returns the index of the step that will be added next.
func (c *compiler) next() int { return len(c.script.steps) }

// block compiles a list of steps, or nothing if v is nil.
func (c *compiler) block(v *hujson.Value) {
	items := c.list(v)
	for i := 0; i < len(items) && c.err == nil; i++ {
		c.step(&items[i])
	}
}

func (c *compiler) step(v *hujson.Value) {
	o := c.object(v, `a step, such as {"say": "Hello"}`)
	kind, ok := c.kindOf(o)
	if !ok {
		return
	}
	keys := append([]string{kind.name, "if"}, strings.Fields(kind.keys)...)
	c.allow(o, fmt.Sprintf("a %q step", kind.name), keys)
	first := c.next()
	guard := c.condition(o.get("if"))
	kind.compile(c, o)
	s := &c.script.steps[first]
	s.offset = v.StartOffset
	s.guard = guard
	if s.otherwise == 0 {
		s.otherwise = c.next()
	}
}

// kindOf returns the first kind whose name is a key of o.
func (c *compiler) kindOf(o object) (stepKind, bool) {
	var names []string
	for _, kind := range stepKinds() {
		if o.has(kind.name) {
			return kind, true
		}
		names = append(names, kind.name)
	}
	hint := ""
	for _, key := range o.keys {
		if hint == "" {
			hint = spelling.Hint(key, names)
		}
	}
	c.fail(o.at, "a step needs one of the keys %s%s", strings.Join(names, ", "), hint)
	return stepKind{}, false
}

// condition reads a test of flags. It is empty if v is nil.
func (c *compiler) condition(v *hujson.Value) condition {
	if v == nil {
		return nil
	}
	parsed, err := parseCondition(c.string(v))
	if err != nil {
		c.fail(v, "%w", err)
	}
	for _, test := range slices.Concat(parsed...) {
		c.checkFlag(v, test.flag)
		if test.other != "" {
			c.checkFlag(v, test.other)
		}
	}
	return parsed
}

func (c *compiler) flag(v *hujson.Value) string {
	name := c.name(v)
	c.checkFlag(v, name)
	return name
}

func (c *compiler) checkFlag(at *hujson.Value, name string) {
	if !c.flags[name] && c.err == nil {
		c.fail(at, `%q is not among the file's "flags"%s`, name, spelling.Hint(name, slices.Collect(maps.Keys(c.flags))))
	}
}

// acquire loads a resource that a step names.
func acquire[T any](c *compiler, v *hujson.Value) (assets.ID[T], string) {
	name := c.name(v)
	if c.err != nil {
		return 0, ""
	}
	id, _, err := assets.Acquire[T](c.ctx, name)
	if err != nil {
		c.fail(v, "%w", err)
	}
	return id, name
}
