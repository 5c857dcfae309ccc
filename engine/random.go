package engine

import (
	"fmt"
	"math/bits"

	"github.com/sortie/sortie/geom"
)

// Random is a generator of random numbers (SplitMix64) whose whole state is one
// number, so that it is saved, rewound and compared with the world. Any State is
// a good seed. It is a math/rand/v2 Source, and not for secrets.
type Random struct{ State uint64 }

// Uint64 returns 64 random bits.
func (r *Random) Uint64() uint64 {
	r.State += 0x9e3779b97f4a7c15
	z := r.State
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 to n-1.
func (r *Random) IntN(n int) int {
	if n <= 0 {
		panic(fmt.Sprintf("engine: Random.IntN(%d): give a positive number of choices", n))
	}
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float32 returns a number from 0 up to, but not including, 1.
func (r *Random) Float32() float32 { return geom.Mul(float32(r.Uint64()>>40), 1.0/(1<<24)) }

// Range returns a number between lo and hi.
func (r *Random) Range(lo, hi float32) float32 { return geom.Lerp(lo, hi, r.Float32()) }

// Chance returns true with the given probability.
func (r *Random) Chance(probability float32) bool { return r.Float32() < probability }
