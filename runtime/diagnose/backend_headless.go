//go:build headless

package diagnose

import "github.com/sortie/sortie/runtime/driver"

// With this tag no windowed backend is linked.
const windowedBackend = ""

func describeWindowedBackend() []driver.Fact { return nil }
