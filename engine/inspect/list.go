package inspect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// entitiesPerFrame is how many entities the list looks at in a frame. A larger world takes several frames to go through.
const entitiesPerFrame = 8192

// entityList holds the entities that match the search, by index, so that rows keep their places as the game runs.
type entityList struct {
	search search
	shown  []ecs.Entity
	// While a pass is under way, pending is what it has still to look at, and found what it has kept.
	byIndex, pending, found []ecs.Entity
	// wait is the frames until the next pass.
	wait         int
	reveal, find bool
	// having says, for each word of the search and by component ID, whether the component's name has the word.
	having [][]bool
}

func (in *Inspector) refreshList() {
	l := &in.list
	if len(l.pending) == 0 {
		l.wait--
		if l.wait >= 0 {
			return
		}
		l.byIndex = l.byIndex[:cap(l.byIndex)]
		clear(l.byIndex)
		for e := range in.world.All() {
			l.byIndex = resize.AtLeast(l.byIndex, e.Index()+1)
			l.byIndex[e.Index()] = e
		}
		l.pending = l.byIndex
		l.found = l.found[:0]
		l.wait = len(l.byIndex) / entitiesPerFrame
	}
	batch := len(l.pending)
	if len(l.search.words) > 0 {
		batch = min(batch, entitiesPerFrame)
	}
	for _, e := range l.pending[:batch] {
		if !e.IsZero() && (len(l.search.words) == 0 || in.listed(e)) {
			l.found = append(l.found, e)
		}
	}
	l.pending = l.pending[batch:]
	if len(l.pending) == 0 {
		l.shown, l.found = l.found, l.shown
	}
}

// listed reports whether each word is in e's title, is in the name of one of its components, or is its number.
func (in *Inspector) listed(e ecs.Entity) bool {
	ids := in.world.Components(e)
	name, detail := in.titles.of(e)
	for i, word := range in.list.search.words {
		if !in.hasComponent(ids, i) && !has(name, word) && !has(detail, word) && !isNumber(word, e.Index()) {
			return false
		}
	}
	return true
}

func (in *Inspector) hasComponent(ids []ecs.ID, word int) bool {
	having := &in.list.having[word]
	for _, id := range ids {
		for int(id) >= len(*having) {
			*having = append(*having, has(nameOf(in.titles.typeOf(ecs.ID(len(*having)))), in.list.search.words[word]))
		}
		if (*having)[id] {
			return true
		}
	}
	return false
}

func isNumber(word string, n int) bool {
	var digits [20]byte
	word = strings.TrimPrefix(word, "#")
	return word == "" || word[0] <= '9' && word == string(strconv.AppendInt(digits[:0], int64(n), 10))
}

func (in *Inspector) entityPanel(area geom.Rect) {
	u, l := in.ui, &in.list
	in.refreshList()
	// The height goes up in steps, so that it does not flicker as a game spawns.
	u.BeginPanel(in.fit(area, 3+(len(l.shown)/4+1)*4))
	if l.find {
		u.FocusNext()
	}
	l.find = false
	if in.searchField(&l.search, "Name, component or number") {
		l.pending = nil
		l.wait = 0
		l.having = make([][]bool, len(l.search.words))
	}
	u.Row(0, 0)
	if u.Tab("World", in.selection.world) {
		in.selection = selection{world: !in.selection.world}
	}
	u.Tip("The world's resources")
	disabled := u.Disabled
	u.Disabled = disabled || in.engine.Shared()
	if u.Button("New entity") {
		in.spawnEmpty()
	}
	u.Disabled = disabled
	count := u.Int(in.world.Len())
	if len(l.search.words) > 0 {
		count = u.Join(u.Int(len(l.shown)), " of ", count)
	}
	in.fact("Entities", count)

	show := -1
	if l.reveal {
		byIndex := func(e ecs.Entity, index int) int { return cmp.Compare(e.Index(), index) }
		if i, ok := slices.BinarySearchFunc(l.shown, in.selection.entity.Index(), byIndex); ok {
			show = i
		}
	}
	l.reveal = false
	first, end := u.BeginList("entities", u.Rest(), len(l.shown), show)
	for _, e := range l.shown[first:end] {
		u.Push(e.Index())
		if u.Item(in.title(e), in.number(e), e == in.selection.entity) || u.Last().Focused && u.FocusMoved() && in.form.pick == nil {
			in.choose(e)
		}
		u.Pop()
	}
	u.EndScroll()
	u.EndPanel()
}

// choose selects an entity, or gives it to the field that is waiting for one.
func (in *Inspector) choose(e ecs.Entity) {
	pick := in.form.pick
	in.form.pick = nil
	if pick == nil {
		in.Select(e)
	} else if !e.IsZero() {
		pick(e)
	}
}

func (in *Inspector) spawnEmpty() {
	in.do(func() error {
		in.Select(in.editor.spawned("new entity", in.world.Spawn(geom.AtPoint(in.viewCenter()))))
		return nil
	})
}
