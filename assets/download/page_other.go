//go:build !js

package download

func pageParts() partSource { return nil }
