package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// renewingTLS returns settings with the certificate in a pair of files. It reads them
// again when either changes, so that a renewal needs no restart, which would end the rooms.
func renewingTLS(certificateFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	loadedAt := modTimes(certificateFile, keyFile)
	first, err := tls.LoadX509KeyPair(certificateFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("the certificate in %s and %s: %w", certificateFile, keyFile, err)
	}
	current := &first
	var mu sync.Mutex
	get := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		changedAt := modTimes(certificateFile, keyFile)
		if changedAt == loadedAt {
			return current, nil
		}
		loadedAt = changedAt
		renewed, err := tls.LoadX509KeyPair(certificateFile, keyFile)
		if err != nil {
			// One of the two files may be new already, and the other not yet.
			log.Warn("keeping the previous certificate", "error", err)
			return current, nil
		}
		current = &renewed
		return current, nil
	}
	return &tls.Config{GetCertificate: get}, nil
}

// modTimes returns when each of two files was last changed, or the zero time for one that cannot be read.
func modTimes(first, second string) (times [2]time.Time) {
	for i, name := range []string{first, second} {
		if info, err := os.Stat(name); err == nil {
			times[i] = info.ModTime().UTC()
		}
	}
	return times
}
