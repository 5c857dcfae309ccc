// Package fuse has one case in each method of cases. One with a "want" comment must have
// a fused instruction when it is compiled for arm64, and any other must have none.
package fuse

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

type speed float32

type body struct{ at, velocity geom.Vec }

type cases struct {
	a, b, c float32
	wide    float64
	n       int
	speed   speed
	list    []float32
	body    *body
	bodies  *ecs.Query1[body]
}

//sortie:tick
func (x *cases) Plain() { x.c = x.a*x.b + x.c } // want "this multiply-add may fuse"

//sortie:tick
func (x *cases) Subtract() { x.c -= x.a * x.b } // want "write float32(x.a * x.b)"

//sortie:tick
func (x *cases) Negated() { x.c = -(x.a * x.b) + x.c } // want "fuse"

//sortie:tick
func (x *cases) Wide() { x.wide += x.wide * float64(x.a) } // want "write float64(x.wide * float64(x.a))"

//sortie:tick
func (x *cases) Named() { x.speed += x.speed * 0.1 } // want "write speed(x.speed * 0.1)"

//sortie:tick
func (x *cases) Nested() { x.c = (x.a*x.b+x.c)*x.a + x.b } // want "fuse" "fuse"

//sortie:tick
func (x *cases) InsideAConversion() { x.wide += float64(x.a*x.b + x.c) } // want "write float32(x.a * x.b)"

//sortie:tick
func (x *cases) Doubled() { x.c = 2 * (x.a * x.b) } // want "fuse"

//sortie:tick
func (x *cases) Halved() { x.c += x.a / 2 } // want "fuse"

//sortie:tick
func (x *cases) AcrossStatements() {
	step := x.a * x.b // want "with the sum at line"
	x.n++
	x.c += step
}

//sortie:tick
func (x *cases) ThroughMemory() {
	x.a *= x.b + 1 // want "write x.a = float32(x.a * (x.b + 1))"
	x.c += x.a
}

//sortie:tick
func (x *cases) ThroughAnElement(i int) {
	list := x.list
	list[i] *= 0.9 // want "fuse"
	x.c += list[i]
}

//sortie:tick
func (x *cases) ThroughAStruct() {
	v := geom.Vec{X: x.a * x.b, Y: x.b} // want "fuse"
	x.c += v.X
}

//sortie:tick
func (x *cases) IntoACall() { x.body.at = x.body.at.Add(geom.V(x.a*x.b, 0)) } // want "the sum at vec.go"

func drag(v float32) float32 { return v * 0.9 } // want "fuse"

//sortie:tick
func (x *cases) OutOfACall() { x.c += drag(x.a) } // fuses

func both(a, b float32) (sum, product float32) { return a + b, a * b } // want "fuse"

//sortie:tick
func (x *cases) OutOfATuple() {
	_, product := both(x.a, x.b)
	x.c += product // fuses
}

func (b *body) damp() { b.velocity.X *= 0.9 } // want "fuse"

//sortie:tick
func (x *cases) WrittenByACall() {
	b := x.body
	b.damp()
	b.at.X += b.velocity.X // fuses
}

func boosted(v float32, boost bool) float32 {
	if boost {
		return v * 1.5 // want "fuse"
	}
	return v
}

//sortie:tick
func (x *cases) ConstantBranch() { x.c += boosted(x.a, true) } // fuses

//sortie:tick
func (x *cases) IntoAClosure() {
	step := x.a * x.b // want "fuse"
	move := func() { x.c += step }
	move()
}

//sortie:tick
func (x *cases) IntoALoop() {
	step := x.a * x.b // want "fuse"
	for _, row := range x.bodies.All() {
		row.Get().at.X += step
	}
}

//sortie:tick
func (x *cases) PastAGet() {
	for _, row := range x.bodies.All() {
		row.Get().velocity.X *= 0.9 // want "fuse"
		b := row.Get()
		b.at.X += b.velocity.X
	}
}

//sortie:tick
func (x *cases) IntoALoopThatOnlyReads() (sum float32) {
	x.a *= x.b // want "fuse"
	for range x.n {
		sum += x.a
	}
	return sum
}

func scaled[T ~float32 | ~float64](a, b, c T) T { return a*b + c } // want "write T(a * b)"

//sortie:tick
func (x *cases) Generic() { x.c = scaled(x.a, x.b, x.c) } // fuses

func rounded[T ~float32 | ~float64](a, b, c T) T { return T(a*b) + c }

//sortie:tick
func (x *cases) GenericRounded() { x.c = rounded(x.a, x.b, x.c) }

//sortie:tick
func (x *cases) Rounded() { x.c += float32(x.a*x.b) + geom.Mul(x.a, x.c) }

//sortie:tick
func (x *cases) RoundedLater() {
	step := x.a * x.b
	x.c += float32(step)
}

//sortie:tick
func (x *cases) Widened() { x.wide += float64(x.a * x.b) }

//sortie:tick
func (x *cases) Whole() { x.n += x.n * 3 }

//sortie:tick
func (x *cases) Divided() { x.c += x.a/x.b + x.a/3 }

//sortie:tick
func (x *cases) SumFirst() { x.c = (x.a + x.b) * x.c }

//sortie:tick
func (x *cases) Constants() {
	gravity, seconds := float32(9.8), float32(1.0/60)
	x.c += gravity * seconds
}

//sortie:tick
func (x *cases) Limited() { x.c += min(x.a*x.b, 5) + float32(math.Abs(x.wide*3)) }

//sortie:tick
func (x *cases) OtherField() {
	v := geom.Vec{X: x.a * x.b, Y: x.b}
	x.a = v.X
	x.c += v.Y
}

//sortie:tick
func (x *cases) Overwritten() {
	x.a *= x.b
	if x.n > 0 {
		x.a = 0
	}
	x.c += x.a
}

//sortie:tick
func (x *cases) OnOnePath() {
	step := x.a
	if x.n > 0 {
		step *= 1.5
	}
	x.c += step
}

//go:noinline
func apart(v float32) float32 { return v * 0.9 }

//sortie:tick
func (x *cases) NotInlined() { x.c += apart(x.a) }

//sortie:tick
func (x *cases) Vectors() { x.body.at = x.body.at.Add(x.body.velocity.Scale(x.a * x.b)) }
