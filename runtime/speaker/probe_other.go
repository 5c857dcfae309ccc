//go:build !linux || android

package speaker

// probe leaves it to oto to find a device.
func probe() error { return nil }
