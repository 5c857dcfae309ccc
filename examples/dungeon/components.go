package main

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

type prefabID = assets.ID[scene.Prefab]

// Hero is a player's lamplighter. Its times are the ticks at which things end.
type Hero struct {
	Player                      int
	Cloak                       runtime.Color
	Facing                      geom.Vec
	SwingEnd, RollEnd, ThrowEnd uint64
}

// Monster is counted by the rooms, and walks where its script and its NavAgent say.
type Monster struct {
	Aim  geom.Vec
	Boss bool
}

// Health is what can be hurt. A hero's points are half hearts.
type Health struct {
	Points int
	// Recovery is for how many ticks it is safe after a blow, and shows the Flash.
	Recovery, SafeUntil uint64
	Flash               runtime.Tint
	// Recoil is the share of a blow's Push that it takes.
	Recoil float32
	// Hurt and Death are the effects of a blow. Death also leaves the Loot, by its chance.
	Hurt, Death, Loot prefabID
	LootChance        float32
}

// Harm hurts what its Collider hits. If it is Brittle, the first thing that it hits is its end.
type Harm struct {
	Damage  int
	Push    float32
	Brittle bool
}

// Clang is the effect of a body's running into something.
type Clang struct{ Effect prefabID }

// Room is where the heroes enter a map. Its Name is the map's, and the key of its title.
type Room struct {
	Name string
	// Entered is the tick at which they came.
	Entered uint64
}
