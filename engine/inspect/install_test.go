package inspect_test

import (
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/runtime/input"
)

func TestFindsARegistryMadeAfterInstall(t *testing.T) {
	r := newRig(t)
	equal(t, "error", scene.Register[Velocity](scene.NewRegistry(r.rt.Assets()), "Speed"), nil)
	r.show(r.w.Spawn(Velocity{}))
	equal(t, "named by the later registry", r.shows("Speed"), true)
}

func TestShowsAHiddenCursorWhileOpen(t *testing.T) {
	r := newRig(t)
	r.rt.SetCursorVisible(false)
	r.key(input.KeyF1)
	r.rt.SetCursorVisible(false)
	equal(t, "hidden while open", r.Window().CursorHidden, false)
	r.key(input.KeyF1)
	equal(t, "hidden after", r.Window().CursorHidden, true)
	r.key(input.KeyF1)
	r.rt.SetCursorVisible(true)
	r.key(input.KeyF1)
	equal(t, "hidden after the game showed it", r.Window().CursorHidden, false)
}

func TestInstancesFollowTheirPrefab(t *testing.T) {
	const name = "prefabs/drone.json"
	r := newRig(t)
	loaded, err := r.registry.Parse(r.w, "a.json", []byte(`{"entities": [{"prefab": "`+name+`"}]}`))
	equal(t, "error", err, nil)
	r.frames(1)
	r.files[name].Data = []byte(`{"Pilot": {"Lives": 9}}`)
	r.rt.Assets().Touch(name)
	r.frames(1)
	equal(t, "lives", ecs.Get[Pilot](r.w, loaded.Entities[0]).Lives, 9)
	r.SetOpen(true)
	r.SetPaused(true)
	r.key(input.KeyF6)
	equal(t, "tick after rewinding", r.e.Ticks(), 1)
	equal(t, "lives after rewinding", ecs.Get[Pilot](r.w, loaded.Entities[0]).Lives, 9)
}
