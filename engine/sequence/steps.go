package sequence

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/internal/spelling"
)

// stepKind is one sort of step in a file.
type stepKind struct {
	// name is the key that makes a step one of this kind, and keys are the others that it takes, besides "if".
	name, keys string
	// compile adds at least one step.
	compile func(*compiler, object)
}

// stepKinds lists the kinds. One whose name is also a key of another comes after that other.
func stepKinds() []stepKind {
	return []stepKind{
		{"choose", "say key args speaker mood for", (*compiler).speech},
		{"say", "key args speaker mood for", (*compiler).speech},
		{"move", "to by for speed ease wait", (*compiler).move},
		{"play", "actor wait", (*compiler).play},
		{"sound", "volume", (*compiler).sound},
		{"music", "fade loop", (*compiler).music},
		{"set", "to by", (*compiler).set},
		{"call", "args", (*compiler).call},
		{"wait", "", (*compiler).wait},
		{"until", "", (*compiler).until},
		{"then", "else", (*compiler).branch},
		{"label", "", (*compiler).label},
		{"goto", "", (*compiler).jump},
		{"end", "", (*compiler).end},
	}
}

func (c *compiler) speech(o object) {
	line := &speech{text: c.text(o, "say"), speaker: c.string(o.get("speaker")), mood: c.string(o.get("mood"))}
	s := step{op: opSay, line: line}
	if v := o.get("for"); v != nil {
		s.ticks = max(c.ticks(v), 1)
	}
	index := c.emit(s)
	choices := c.list(o.get("choose"))
	if o.has("choose") && len(choices) == 0 {
		c.fail(o.get("choose"), "the list of choices is empty")
	}
	var exits []int
	for i := range choices {
		line.options = append(line.options, c.option(&choices[i]))
		exits = append(exits, c.emit(step{op: opJump, offset: choices[i].StartOffset}))
	}
	for _, exit := range exits {
		c.script.steps[exit].target = c.next()
	}
	c.script.steps[index].target = c.next()
}

func (c *compiler) option(v *hujson.Value) option {
	o := c.object(v, `a choice, such as {"text": "Yes", "goto": "agreed"}`)
	c.allow(o, "a choice", []string{"text", "key", "args", "if", "then", "goto"})
	if !o.has("text") {
		c.fail(v, `a choice needs "text"`)
	}
	choice := option{text: c.text(o, "text"), offset: v.StartOffset, guard: c.condition(o.get("if")), target: c.next()}
	c.block(o.get("then"))
	if o.has("goto") {
		c.jump(o)
	}
	return choice
}

// text reads the words under sourceKey, with their "key" and "args".
func (c *compiler) text(o object, sourceKey string) Text {
	source := c.name(o.get(sourceKey))
	text := Text{Key: cmp.Or(c.name(o.get("key")), source), Source: source}
	args := c.list(o.get("args"))
	for i := range args {
		text.Args = append(text.Args, c.flag(&args[i]))
	}
	return text
}

func (c *compiler) move(o object) {
	c.exclusive(o, "for", "speed")
	m := &movement{}
	s := step{op: opMove, actor: c.name(o.get("move")), move: m, waits: c.boolean(o.get("wait"), true)}
	to, by := o.get("to"), o.get("by")
	switch {
	case to == nil && by == nil:
		c.fail(o.at, `a move needs "to" or "by"`)
	case to == nil:
		m.relative = true
	case isString(to):
		m.toActor = c.name(to)
	default:
		m.to = c.vector(to)
	}
	if by != nil {
		m.to = m.to.Add(c.vector(by))
	}
	if v := o.get("for"); v != nil {
		s.ticks = c.ticks(v)
	}
	if v := o.get("speed"); v != nil {
		m.speed = float32(c.number(v, 1e-3, 1e9, "a speed above 0, in pixels a tick"))
	}
	if v := o.get("ease"); v != nil {
		m.ease = c.ease(v)
	}
	c.emit(s)
}

func (c *compiler) ease(v *hujson.Value) tween.Ease {
	name, names := c.string(v), tween.Linear.EnumNames()
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if i < 0 {
		c.fail(v, "no easing curve %q%s", name, spelling.Hint(name, names))
	}
	return tween.Ease(max(i, 0))
}

func (c *compiler) play(o object) {
	actor := cmp.Or(c.name(o.get("actor")), selfName)
	c.emit(step{op: opPlay, name: c.string(o.get("play")), actor: actor, waits: c.boolean(o.get("wait"), false)})
}

func (c *compiler) sound(o object) {
	s := step{op: opSound, volume: 1}
	s.sound, s.name = acquire[assets.Sound](c, o.get("sound"))
	if v := o.get("volume"); v != nil {
		s.volume = float32(c.number(v, 0, 16, "a volume from 0 to 16"))
	}
	c.emit(s)
}

func (c *compiler) music(o object) {
	s := step{op: opMusic, loop: c.boolean(o.get("loop"), true)}
	if v := o.get("music"); v.Value.Kind() != 'n' {
		s.music, s.name = acquire[assets.Music](c, v)
	}
	if v := o.get("fade"); v != nil {
		s.ticks = c.ticks(v)
	}
	c.emit(s)
}

func (c *compiler) set(o object) {
	c.exclusive(o, "to", "by")
	s := step{op: opSet, name: c.flag(o.get("set")), value: 1, relative: o.has("by")}
	switch v := cmp.Or(o.get("to"), o.get("by")); {
	case v == nil || v.Value.Kind() == 't':
	case v.Value.Kind() == 'f':
		s.value = 0
	default:
		s.value = c.whole(v, math.MinInt32, "a whole number, true or false")
	}
	c.emit(s)
}

func (c *compiler) call(o object) {
	s := step{op: opCall, name: c.name(o.get("call"))}
	args := c.list(o.get("args"))
	for i := range args {
		s.args = append(s.args, c.argument(&args[i]))
	}
	c.emit(s)
}

func (c *compiler) argument(v *hujson.Value) argument {
	switch v.Value.Kind() {
	case '"':
		return argument{text: c.string(v)}
	case 't':
		return argument{text: "true", number: 1}
	case 'f':
		return argument{text: "false"}
	}
	literal, _ := v.Value.(hujson.Literal)
	number := c.number(v, -math.MaxFloat32, math.MaxFloat32, "text, a number, true or false")
	return argument{text: string(literal), number: number}
}

func (c *compiler) wait(o object) {
	c.emit(step{op: opWait, ticks: c.ticks(o.get("wait"))})
}

func (c *compiler) until(o object) {
	c.emit(step{op: opUntil, name: c.string(o.get("until")), until: c.condition(o.get("until"))})
}

// branch compiles "then" and "else". The test is a jump to the next step, with the file's "if" as its guard.
func (c *compiler) branch(o object) {
	if !o.has("if") {
		c.fail(o.at, `"then" needs an "if"`)
	}
	test := c.emit(step{op: opJump, name: c.string(o.get("if")), target: c.next() + 1})
	c.block(o.get("then"))
	exit := c.emit(step{op: opJump, offset: o.at.StartOffset})
	c.block(o.get("else"))
	c.script.steps[test].otherwise = exit + 1
	c.script.steps[exit].target = c.next()
}

func (c *compiler) label(o object) {
	name := c.name(o.get("label"))
	if _, taken := c.script.labels[name]; taken {
		c.fail(o.get("label"), "the label %q is used twice", name)
	}
	if o.has("if") {
		c.fail(o.get("if"), `a label takes no "if"`)
	}
	c.script.labels[name] = c.emit(step{op: opLabel, name: name})
}

func (c *compiler) jump(o object) {
	v := o.get("goto")
	index := c.emit(step{op: opJump, name: c.name(v), offset: o.at.StartOffset})
	c.gotos = append(c.gotos, pendingJump{index, v})
}

func (c *compiler) end(o object) {
	if !c.boolean(o.get("end"), true) {
		c.want(o.get("end"), "true")
	}
	c.emit(step{op: opEnd})
}
