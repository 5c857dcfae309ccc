//go:build !js

package httpfs

import "net/url"

// resolve returns u as it is: outside a browser there is no page that it could be relative to.
func resolve(u *url.URL) *url.URL { return u }
