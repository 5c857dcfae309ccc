package assets_test

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/assets"
)

func TestEachWarningIsLoggedOnce(t *testing.T) {
	var log strings.Builder
	m := assets.NewManager(nil)
	m.SetLog(slog.New(slog.NewTextHandler(&log, nil)))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			m.Warn(nil)
			for i := range 3 {
				m.Warn(fmt.Errorf("mistake %d", i))
			}
		})
	}
	workers.Wait()
	if got := fmt.Sprint(m.Warnings()); got != "[mistake 0 mistake 1 mistake 2]" {
		t.Errorf("the warnings are %s", got)
	}
	if got := strings.Count(log.String(), "level=WARN"); got != 3 {
		t.Errorf("logged %d warnings:\n%s", got, &log)
	}
}

func TestWarningsAreBounded(t *testing.T) {
	m := assets.NewManager(nil)
	m.SetLog(slog.New(slog.DiscardHandler))
	for i := range 3000 {
		m.Warn(fmt.Errorf("mistake %d", i))
	}
	list := m.Warnings()
	if len(list) != 1001 || !strings.Contains(list[1000].Error(), "the rest are left out") {
		t.Errorf("there are %d warnings, ending with %q", len(list), list[len(list)-1])
	}
}
