//go:build !linux || android

package ebiten

import "github.com/sortie/sortie/runtime/driver"

// describeGPU returns nothing, as Ebitengine does not name the GPU. Package diagnose asks these systems for theirs.
func describeGPU() []driver.Fact { return nil }
