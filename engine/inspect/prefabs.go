package inspect

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

type prefabList struct {
	search     search
	all, shown []string
	fresh      bool
}

// findPrefabs lists those that are loaded, and the files that are named as prefabs or lie in a folder of them.
func findPrefabs(manager *assets.Manager) (names []string, err error) {
	for _, r := range manager.Resources() {
		if _, ok := r.ID.(assets.ID[scene.Prefab]); ok && r.Name != "" {
			names = append(names, r.Name)
		}
	}
	err = fs.WalkDir(manager.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		lower := strings.ToLower(name)
		if ext := path.Ext(lower); err == nil && !entry.IsDir() && (ext == ".json" || ext == ".xml") &&
			(strings.HasSuffix(lower, ".prefab"+ext) || strings.Contains("/"+lower, "/prefabs/")) {
			names = append(names, name)
		}
		return err
	})
	slices.Sort(names)
	return slices.Compact(names), err
}

func (in *Inspector) prefabPanel(area geom.Rect) {
	u, l := in.ui, &in.prefabs
	changed := !l.fresh
	if changed {
		var err error
		if l.all, err = findPrefabs(in.editor.manager); err != nil {
			in.notice.show(err.Error(), true)
		}
		l.fresh = true
	}
	u.BeginPanel(in.fit(area, 2+len(l.all)))
	if in.searchField(&l.search, "Search") || changed {
		l.shown = slices.DeleteFunc(slices.Clone(l.all), func(name string) bool { return !l.search.matches(name) })
	}
	if len(l.all) == 0 {
		u.Note("No *.prefab.json, no prefabs/")
	} else {
		u.Note("Click to spawn, or drag out")
	}
	first, end := u.BeginList("prefabs", u.Rest(), len(l.shown), -1)
	for _, name := range l.shown[first:end] {
		u.PushName(name)
		switch clicked := u.Item(stem(name), "", false); {
		case clicked:
			in.spawnPrefab(name, in.viewCenter())
		case u.Last().Held && in.rt.MouseWentUp(input.MouseLeft) && in.overStage():
			in.spawnPrefab(name, in.pointerInWorld().Round())
		case u.Last().Held && !u.Last().Hovered:
			in.stage.carried = stem(name)
		}
		u.Tip(name)
		u.Pop()
	}
	u.EndScroll()
	u.EndPanel()
}

func (in *Inspector) spawnPrefab(name string, at geom.Vec) {
	in.do(func() error {
		id, err := assets.Load[scene.Prefab](in.editor.manager, name)
		if err != nil {
			return err
		}
		e := in.spawner.Place(id)
		if transform := ecs.Get[geom.Transform](in.world, e); transform != nil {
			transform.Position = at
			in.editor.hierarchy.Tick()
		}
		in.Select(in.editor.spawned("spawning "+stem(name), e))
		return nil
	})
}
