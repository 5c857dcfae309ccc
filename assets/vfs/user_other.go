//go:build !js

package vfs

import (
	"os"
	"path/filepath"
)

func userMount(game string) (*Mount, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	return Dir(filepath.Join(config, game)), nil
}
