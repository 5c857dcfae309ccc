package particle_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/geom"
)

func ExamplePool() {
	sparks := particle.Pool{Style: particle.Style{Gravity: geom.V(0, 0.5)}}
	sparks.Emit(rand.New(rand.NewPCG(1, 2)), geom.V(100, 0), particle.Spray{Count: 1, MinSpeed: 2, MinLife: 3})
	for len(sparks.Particles) > 0 {
		fmt.Println(sparks.Particles[0].Position)
		sparks.Tick()
	}
	// Output:
	// {100 0}
	// {102 0.5}
	// {104 1.5}
}
