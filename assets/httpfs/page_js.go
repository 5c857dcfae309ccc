package httpfs

import (
	"net/url"
	"syscall/js"
)

// resolve takes u as relative to the page, if there is one.
func resolve(u *url.URL) *url.URL {
	if document := js.Global().Get("document"); document.Truthy() {
		if page, err := url.Parse(document.Get("baseURI").String()); err == nil {
			return page.ResolveReference(u)
		}
	}
	return u
}
