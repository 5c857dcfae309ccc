//go:build !js

package speaker

import "github.com/ebitengine/oto/v3"

// await returns when the device is ready, or has failed.
func await(_ *oto.Context, ready <-chan struct{}) { <-ready }
