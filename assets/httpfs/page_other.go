//go:build !js

package httpfs

import "net/url"

// resolve has no page for u to be relative to.
func resolve(u *url.URL) *url.URL { return u }
