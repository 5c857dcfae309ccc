//go:build !unix

package vfs

import "os"

const readFlags = os.O_RDONLY
