package igxi

import (
	"errors"
	"fmt"
)

// Errors of loading. Test for them with [errors.Is].
var (
	ErrHeader   = errors.New("invalid header")
	ErrRead     = errors.New("unreadable file")
	ErrSize     = errors.New("wrong size")
	ErrNoFormat = errors.New("no matching format")
	ErrRange    = errors.New("invalid range")
	ErrNoData   = errors.New("no pixel data")
)

// Errors of saving, which can also fail with [ErrHeader].
var (
	ErrWrite       = errors.New("unwritable file")
	ErrFormatCount = errors.New("wrong number of formats")
	ErrMipCount    = errors.New("wrong number of mips")
	ErrDataSize    = errors.New("wrong data size")
)

func failf(kind error, format string, args ...any) error {
	return fmt.Errorf("%w: %w", kind, fmt.Errorf(format, args...))
}
