package sequence

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/spelling"
)

// reader takes typed values from a script's JSON. It keeps the first error, and
// gives zero values after one, so that its callers need check only at the end.
type reader struct {
	script *Script
	err    error
}

func (r *reader) fail(at *hujson.Value, format string, args ...any) {
	if r.err == nil {
		r.err = r.script.errorAt(at.StartOffset, format, args...)
	}
}

func (r *reader) want(v *hujson.Value, what string) {
	if r.err != nil {
		return
	}
	found := "an object"
	switch value := v.Value.(type) {
	case hujson.Literal:
		found = string(value)
	case *hujson.Array:
		found = "a list"
	}
	r.fail(v, "want %s, found %.60s", what, found)
}

// object is the members of a JSON object. Keys match in any letter case.
type object struct {
	at      *hujson.Value
	members []hujson.ObjectMember
	// keys holds the key of each member, in lower case.
	keys []string
}

// get returns the value of a key, or nil.
func (o object) get(key string) *hujson.Value {
	if i := slices.Index(o.keys, key); i >= 0 {
		return &o.members[i].Value
	}
	return nil
}

func (o object) has(key string) bool { return o.get(key) != nil }

func (r *reader) object(v *hujson.Value, what string) object {
	o := object{at: v}
	value, ok := v.Value.(*hujson.Object)
	if !ok {
		r.want(v, what)
		return o
	}
	o.members = value.Members
	for i := range o.members {
		o.keys = append(o.keys, strings.ToLower(r.string(&o.members[i].Name)))
	}
	return o
}

// allow refuses a key of o that is repeated or not in the list. Owner names o in the message.
func (r *reader) allow(o object, owner string, keys []string) {
	for i, key := range o.keys {
		name := &o.members[i].Name
		switch {
		case r.err != nil:
			return
		case !slices.Contains(keys, key):
			r.fail(name, "unknown key %q; %s takes %s%s", r.string(name), owner, strings.Join(keys, ", "), spelling.Hint(key, keys))
		case slices.Contains(o.keys[:i], key):
			r.fail(name, "the key %q is repeated", key)
		}
	}
}

// exclusive refuses an object that has more than one of the keys.
func (r *reader) exclusive(o object, keys ...string) {
	first := ""
	for _, key := range keys {
		switch {
		case !o.has(key):
		case first == "":
			first = key
		default:
			r.fail(o.get(key), "%q and %q cannot go together", first, key)
		}
	}
}

// list returns the items of v, or none if v is nil.
func (r *reader) list(v *hujson.Value) []hujson.Value {
	if v == nil {
		return nil
	}
	array, ok := v.Value.(*hujson.Array)
	if !ok {
		r.want(v, "a list")
		return nil
	}
	return array.Elements
}

func isString(v *hujson.Value) bool { return v.Value.Kind() == '"' }

// string returns the text of v, or "" if v is nil.
func (r *reader) string(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	if !isString(v) {
		r.want(v, "text in quotes")
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

// name is string for text that must not be empty.
func (r *reader) name(v *hujson.Value) string {
	text := r.string(v)
	if v != nil && text == "" {
		r.want(v, "some text")
	}
	return text
}

func (r *reader) boolean(v *hujson.Value, ifAbsent bool) bool {
	if v == nil {
		return ifAbsent
	}
	kind := v.Value.Kind()
	if kind != 't' && kind != 'f' {
		r.want(v, "true or false")
	}
	return kind == 't'
}

// number returns a number from least to most. What describes such a number in the message.
func (r *reader) number(v *hujson.Value, least, most float64, what string) float64 {
	literal, _ := v.Value.(hujson.Literal)
	number, err := strconv.ParseFloat(string(literal), 64)
	if err != nil || number < least || number > most {
		r.want(v, what)
		return 0
	}
	return number
}

func (r *reader) whole(v *hujson.Value, least float64, what string) int32 {
	number := r.number(v, least, math.MaxInt32, what)
	if number != math.Trunc(number) {
		r.want(v, what)
	}
	return int32(number)
}

// ticks reads a number of ticks, or a duration such as "1.5s". A duration that is not 0 lasts at least a tick.
func (r *reader) ticks(v *hujson.Value) int32 {
	const what = `a whole number of ticks, or a time such as "1.5s"`
	if !isString(v) {
		return r.whole(v, 0, what)
	}
	const longest = math.MaxInt32 / engine.TickRate * time.Second
	duration, err := time.ParseDuration(r.string(v))
	if err != nil || duration < 0 || duration > longest {
		r.want(v, what)
		return 0
	}
	ticks := int32((duration*engine.TickRate + time.Second/2) / time.Second)
	if duration > 0 {
		return max(ticks, 1)
	}
	return 0
}

func (r *reader) vector(v *hujson.Value) geom.Vec {
	const farthest, what = 1e9, "a number of pixels"
	array, ok := v.Value.(*hujson.Array)
	if !ok || len(array.Elements) != 2 {
		r.want(v, "[x, y]")
		return geom.Vec{}
	}
	x := r.number(&array.Elements[0], -farthest, farthest, what)
	y := r.number(&array.Elements[1], -farthest, farthest, what)
	return geom.V(float32(x), float32(y))
}
