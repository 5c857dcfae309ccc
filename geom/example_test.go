package geom_test

import (
	"fmt"

	"github.com/sortie/sortie/geom"
)

func ExampleVec() {
	ship, target := geom.V(10, 10), geom.V(40, 50)
	way := target.Sub(ship)
	fmt.Println(way.Len(), ship.Add(way.Unit().Scale(10)).Round())
	// Output: 50 {16 18}
}

func ExampleRect() {
	screen := geom.R(0, 0, 320, 180)
	fmt.Println(screen.Contains(geom.V(400, 90)), screen.Grow(-10).Clamp(geom.V(400, 90)))
	// Output: false {310 90}
}

func ExampleTransform_Matrix() {
	ship := geom.At(100, 100).Rotated(geom.Turn / 4).Scaled(2).Matrix()
	muzzle := ship.Apply(geom.V(8, 0))
	toShip, _ := ship.Invert()
	fmt.Println(muzzle.Round(), toShip.Apply(muzzle).Round())
	// Output: {100 116} {8 0}
}
